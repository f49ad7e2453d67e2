"""Colours, cells and the geometry of an empty board."""

from __future__ import annotations

import re
import reprlib
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from sixsides.errors import SixsidesError
from sixsides.words import Text, t

MIN_SIZE = 1
MAX_SIZE = 19
DEFAULT_SIZE = 11

# (column, row) steps to the six neighbours, in order round the cell.
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

_CELL_NAME = re.compile(r"([a-z])([1-9][0-9]?)")


class BoardSizeError(SixsidesError):
    """A side of the board is too short or too long."""


class NotationError(SixsidesError):
    """Text that should name a cell, a colour or a move does not."""


class Colour(IntEnum):
    """Red moves first and joins top to bottom. Blue joins left to right."""

    RED = 1
    BLUE = 2

    @property
    def opponent(self) -> Colour:
        return Colour.BLUE if self is Colour.RED else Colour.RED

    @property
    def text(self) -> Text:
        """As a side's name, in a message."""
        return t("red") if self is Colour.RED else t("blue")

    def __str__(self) -> str:
        return self.name.lower()


class Cell(NamedTuple):
    """A cell, counted from 0. `a1` is `Cell(0, 0)`, an acute corner."""

    column: int
    row: int

    @classmethod
    def parse(cls, text: str) -> Cell:
        """Read a name such as `c7`, in either case."""
        match = _CELL_NAME.fullmatch(text.strip().lower())
        if not match:
            raise NotationError(
                t(
                    "{text} is not a cell: write a column letter and a row, such as c7",
                    text=reprlib.repr(text),
                )
            )
        return cls(ord(match[1]) - ord("a"), int(match[2]) - 1)

    def mirrored(self) -> Cell:
        """The cell's image in the long diagonal, which exchanges the two colours' edges."""
        return Cell(self.row, self.column)

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"

    def __repr__(self) -> str:
        return f"Cell.parse('{self}')" if 0 <= self.column < MAX_SIZE else f"Cell{tuple(self)}"


class Geometry(NamedTuple):
    """Tables for one board shape. A cell's index is `row * width + column`."""

    cells: tuple[Cell, ...]
    neighbours: tuple[tuple[int, ...], ...]
    edges: dict[Colour, tuple[range, range]]


@cache
def geometry(width: int, height: int) -> Geometry:
    """The tables for a board, or a BoardSizeError if there can be no such board."""
    for side in (width, height):
        if not MIN_SIZE <= side <= MAX_SIZE:
            raise BoardSizeError(
                t(
                    "a board has {least} to {most} cells a side, not {side}",
                    least=MIN_SIZE,
                    most=MAX_SIZE,
                    side=side,
                )
            )
    cells = tuple(Cell(column, row) for row in range(height) for column in range(width))
    neighbours = tuple(
        tuple(
            (row + down) * width + column + across
            for across, down in DIRECTIONS
            if 0 <= column + across < width and 0 <= row + down < height
        )
        for column, row in cells
    )
    count = len(cells)
    edges = {
        Colour.RED: (range(width), range(count - width, count)),
        Colour.BLUE: (range(0, count, width), range(width - 1, count, width)),
    }
    return Geometry(cells, neighbours, edges)
