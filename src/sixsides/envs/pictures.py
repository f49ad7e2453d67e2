"""Boards as arrays of pixels, for recording episodes."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sixsides.chemhex import Atom, Game
from sixsides.chemhex.atoms import SIDES_IN
from sixsides.chemhex.grid import COORDINATES, RADIUS, SIDES, opposite
from sixsides.hex import Colour, Position
from sixsides.hex.board import DIRECTIONS

Picture = NDArray[np.uint8]  # [height, width, 3]
Stamp = NDArray[np.bool_]  # [_SPAN, _SPAN]: the pixels of a shape, round a cell's centre.

_ACROSS, _DOWN, _SPAN = 32, 28, 40
_CELL, _BOND = "e6dcc3", "333333"
_STONES = {Colour.RED: "d23c32", Colour.BLUE: "2569c8"}
_ELEMENTS = {
    "H": "ffffff",
    "He": "7fe0ec",
    "O": "dc3229",
    "N": "2563d8",
    "C": "454a54",
    "X": "8b3fd1",
    "Q": "f2b616",
    "?": "c9338c",
}

_Y, _X = np.mgrid[:_SPAN, :_SPAN] - (_SPAN - 1) / 2
_ANGLES = [side * math.pi / 3 for side in SIDES]
_TOWARDS = [_X * math.cos(angle) + _Y * math.sin(angle) for angle in _ANGLES]
_ASIDE = [abs(_Y * math.cos(angle) - _X * math.sin(angle)) for angle in _ANGLES]
_REACH = np.max(_TOWARDS, axis=0)
_HEXAGON = _REACH < _ACROSS / 2 - 0.75
_SPOKES = [(_TOWARDS[side] > 0) & (_ASIDE[side] < 2) & (_REACH < _ACROSS / 2 + 1) for side in SIDES]
_RIMS = [(_TOWARDS[side] >= _REACH) & _HEXAGON & (_REACH > _ACROSS / 2 - 6) for side in SIDES]


def paint_hex(position: Position) -> Picture:
    picture = _empty_hex(position.width, position.height).copy()
    for colour, paint in _STONES.items():
        for column, row in position.cells_of(colour):
            _stamp(picture, column + 1, row + 1, _disc(12), paint)
    return picture


def paint_chemhex(game: Game) -> Picture:
    """The held atom is in the top left corner."""
    picture = _blank(2 * RADIUS, 2 * RADIUS)
    atoms = {(0.0, 0): game.held}
    for cell, (across, down) in enumerate(COORDINATES):
        place = across + RADIUS / 2, down + RADIUS
        _stamp(picture, *place, _HEXAGON, _CELL)
        if bonds := game.board.atoms.get(cell):
            atoms[place] = Atom.with_bonds(bonds)
    for place, atom in atoms.items():
        for side in SIDES_IN[atom.bonds]:
            _stamp(picture, *place, _SPOKES[side], _BOND)
        _stamp(picture, *place, _disc(10), _BOND)
        _stamp(picture, *place, _disc(8.5), _ELEMENTS[atom.element.value])
    return picture


@cache
def _empty_hex(width: int, height: int) -> Picture:
    """The edges are the rims that a ring of further cells turns to the board."""
    board = Position.empty(width, height)
    picture = _blank(width + 1 + (height + 1) / 2, height + 1)
    for column, row in board.cells:
        _stamp(picture, column + 1, row + 1, _HEXAGON, _CELL)
        for side, (across, down) in enumerate(DIRECTIONS):
            if not (0 <= column + across < width and 0 <= row + down < height):
                paint = _STONES[Colour.BLUE if 0 <= row + down < height else Colour.RED]
                _stamp(picture, column + across + 1, row + down + 1, _RIMS[opposite(side)], paint)
    return picture


def _blank(last_across: float, last_row: int) -> Picture:
    shape = last_row * _DOWN + _SPAN, round(last_across * _ACROSS) + _SPAN, 3
    return np.full(shape, 255, np.uint8)


@cache
def _disc(radius: float) -> Stamp:
    return np.asarray(np.hypot(_X, _Y) < radius)


def _stamp(picture: Picture, column: float, row: int, shape: Stamp, paint: str) -> None:
    """Each row stands half a cell to the right of the one above."""
    left, top = round((column + row / 2) * _ACROSS), row * _DOWN
    picture[top : top + _SPAN, left : left + _SPAN][shape] = list(bytes.fromhex(paint))
