"""The rules of Hex, in plain Python."""

from sixsides.hex.board import (
    DEFAULT_SIZE,
    MAX_SIZE,
    MIN_SIZE,
    BoardSizeError,
    Cell,
    Colour,
    NotationError,
)
from sixsides.hex.game import Action, Game, Move, parse_move
from sixsides.hex.position import EMPTY, IllegalMoveError, Position
from sixsides.hex.result import Reason, Result

__all__ = [
    "DEFAULT_SIZE",
    "EMPTY",
    "MAX_SIZE",
    "MIN_SIZE",
    "Action",
    "BoardSizeError",
    "Cell",
    "Colour",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Reason",
    "Result",
    "parse_move",
]
