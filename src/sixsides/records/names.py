"""The names of moves and sizes that all the formats share."""

import re
import reprlib
from collections.abc import Sequence
from string import ascii_lowercase

from sixsides.hex import Cell, Colour, Position
from sixsides.records.nodes import MAX_NODES, TOO_MANY_NODES, RecordError, Special
from sixsides.words import t

_CELLS = [Cell(column, row) for column in range(len(ascii_lowercase)) for row in range(99)]

# Tables, because files of many games name millions of moves.
NAMES: dict[Cell | Special, str] = {move: str(move) for move in (*_CELLS, *Special)}
MOVES = {name: move for move, name in NAMES.items()}
_MOVES_IN_JSON = MOVES | {"swap": Special.SWAP_PIECES}

_MOMENT = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})[T ][0-9]{2}:")
_SIZE = re.compile(r"\s*([0-9]{1,9})\s*(?:[x×:]\s*([0-9]{1,9})\s*)?", re.IGNORECASE)


def parse_size(text: str) -> tuple[int, int]:
    """The width and height in `11`, `7x5` or `7:5`."""
    match = _SIZE.fullmatch(text)
    if not match:
        raise RecordError(
            t("{text} is not a board size, such as 11 or 7x5", text=reprlib.repr(text))
        )
    board = Position.empty(int(match[1]), int(match[2] or match[1]))
    return board.width, board.height


def parse_colour(text: object) -> Colour:
    for colour in Colour:
        if text == str(colour):
            return colour
    raise RecordError(t("{text} is not a colour, which is red or blue", text=reprlib.repr(text)))


def parse_moves(words: Sequence[object]) -> list[Cell | Special]:
    if len(words) >= MAX_NODES:
        raise RecordError(TOO_MANY_NODES)
    try:
        return [_MOVES_IN_JSON[str(word).lower()] for word in words]
    except KeyError as error:
        raise not_a_move(error.args[0]) from None


def day_of(date: str) -> str:
    """Without any time of day, for which SGF has no place.

    >>> day_of("2025-12-27T19:12:10.070Z"), day_of("2025-12-27,28")
    ('2025-12-27', '2025-12-27,28')
    """
    return moment[1] if (moment := _MOMENT.match(date)) else date


def size_name(width: int, height: int, by: str = "x") -> str:
    return str(width) if width == height else f"{width}{by}{height}"


def not_a_move(text: str) -> RecordError:
    return RecordError(t("{text} is not a move, such as c7", text=reprlib.repr(text)))
