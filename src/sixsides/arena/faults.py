"""The ways in which a player can end a game without a move."""

from sixsides.errors import SixsidesError


class EngineFaultError(SixsidesError):
    """The player crashed, hung, refused a command or answered nonsense.

    The first line names the cause. The player's own words follow it.
    """


class StartError(SixsidesError):
    """The player's program cannot be started, or its function cannot be imported."""

    seat = 0


class Resignation(Exception):  # noqa: N818
    """The player gives up the game, which is no fault."""
