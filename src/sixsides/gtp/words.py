"""GTP's words for colours, moves and numbers."""

import math
import reprlib

from sixsides.hex import Action, Colour, Move, NotationError

COLOUR_NAMES = {Colour.RED: "black", Colour.BLUE: "white", None: "empty"}
_COLOURS = {
    **dict.fromkeys(("b", "black", "red"), Colour.RED),
    **dict.fromkeys(("w", "white", "blue"), Colour.BLUE),
}


def move_name(move: Move) -> str:
    return "swap-pieces" if move is Action.SWAP else str(move)


def parse_colour(text: str) -> Colour:
    if text.lower() not in _COLOURS:
        raise NotationError(f"{reprlib.repr(text)} is not a colour: write black or white")
    return _COLOURS[text.lower()]


def parse_switch(command: str, switch: str, name: str, value: str | None) -> bool:
    """The new value of a command's only parameter."""
    if name != switch or value not in ("0", "1"):
        raise NotationError(f"{command} takes only `{switch} 0` or `{switch} 1`")
    return value == "1"


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise NotationError(f"{reprlib.repr(text)} is not a whole number") from None


def parse_count(text: str) -> int:
    if not 0 <= (count := whole_number(text)) < 2**31:
        raise NotationError(f"{reprlib.repr(text)} is not a count from 0 to 2^31 - 1")
    return count


def ignore_komi(komi: str) -> None:
    """Hex has no points to add it to, but the protocol has an engine accept any number."""
    try:
        float(komi)
    except ValueError:
        raise NotationError(f"{reprlib.repr(komi)} is not a number") from None


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise NotationError(f"{reprlib.repr(text)} is not a number of seconds")
    return seconds
