"""The results that a search can ask for. Importing this loads no database."""

from enum import StrEnum


class Ending(StrEnum):
    RED = "red"
    BLUE = "blue"
    NONE = "none"
    WON = "won"
    """By the search's player."""
    LOST = "lost"
