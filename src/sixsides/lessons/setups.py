"""Positions that are written as lists of stones."""

from collections.abc import Iterable

from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Position
from sixsides.words import t


def cells(names: str) -> tuple[Cell, ...]:
    """Read names that are apart by spaces."""
    return tuple(Cell.parse(name) for name in names.split())


def names(listed: Iterable[Cell]) -> str:
    return " ".join(map(str, listed))


def set_up(size: int, red: str = "", blue: str = "") -> Position:
    """A square board with these stones, and Red to move."""
    position = Position.empty(size)
    for colour, stones in ((Colour.RED, red), (Colour.BLUE, blue)):
        for cell in cells(stones):
            if position[cell]:
                raise SixsidesError(t("{cell} is given twice", cell=cell))
            position = position.with_stone(cell, colour)
    return position
