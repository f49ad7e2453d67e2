"""The board as one colour sees it: empty cells, and which of them its stones bring together.

A vertex is a cell's index, or one of two more for the colour's edges. A group of stones is the
vertex of its lowest cell, unless it touches an edge: then it is part of that edge.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.bits import Bits, BitsArray, bits_from, int_from, lowest, without_lowest
from sixsides.engine.colours import BLUE, RED
from sixsides.engine.set_widths import set_width
from sixsides.hex import Cell, Colour, Position
from sixsides.hex.board import DIRECTIONS, geometry
from sixsides.runtime.kernels import lean_kernel

EDGE_OF_RED, EDGE_OF_BLUE, CORNER = -RED, -BLUE, -3
"""What a ring has where it leaves the board."""


class Board(NamedTuple):
    """Tables for one shape."""

    cells: int
    """The number of cells. This and the next number are the edges' vertices."""
    bit: BitsArray  # [vertices]: the set of that vertex alone.
    everywhere: BitsArray  # [1]: all the cells.
    neighbours: BitsArray  # [cells]
    rims: BitsArray  # [COLOURS, 2]: the cells along each edge.
    rings: NDArray[np.int16]  # [cells, 6]: what lies round each, in order.

    @property
    def set_width(self) -> int:
        return 8 * self.bit.itemsize


@cache
def board_of(width: int, height: int, bits: int = 0) -> Board:
    """By default its sets are as narrow as they can be."""
    cells, neighbours, edges = geometry(width, height)
    bits = bits or set_width(len(cells))
    rims = [(), (), *edges[Colour.RED], *edges[Colour.BLUE]]

    def at(column: int, row: int) -> int:
        if 0 <= column < width:
            return row * width + column if 0 <= row < height else EDGE_OF_RED
        return EDGE_OF_BLUE if 0 <= row < height else CORNER

    rings = [[at(c + across, r + down) for across, down in DIRECTIONS] for c, r in cells]
    return Board(
        len(cells),
        bits_from([1 << vertex for vertex in range(len(cells) + 2)], bits),
        bits_from([(1 << len(cells)) - 1], bits),
        bits_from([sum(1 << cell for cell in around) for around in neighbours], bits),
        bits_from([sum(1 << cell for cell in rim) for rim in rims], bits).reshape(-1, 2),
        np.array(rings, np.int16),
    )


def sets_of(position: Position, bits: int = 0) -> BitsArray:
    sides = [sum(1 << i for i, stone in enumerate(position.stones) if stone == c) for c in Colour]
    return bits_from([0, *sides], bits or set_width(len(position.stones)))


def cells_in(bits: np.void, position: Position) -> list[Cell]:
    members = int_from(bits)
    return [cell for index, cell in enumerate(position.cells) if members >> index & 1]


@lean_kernel
def link(links: BitsArray, board: Board, side: int, own: Bits, empty: Bits) -> tuple[bool, Bits]:
    """Returns whether the edges are already joined, and the inner groups.

    `links` [vertices] gets the empty cells that each touches, directly or through an inner group.
    """
    near, bit, neighbours = board.cells, board.bit, board.neighbours
    groups = empty ^ empty
    cells = empty
    while cells:
        links[lowest(cells)] = neighbours[lowest(cells)] & empty
        cells = without_lowest(cells)
    for edge in range(2):
        links[near + edge] = board.rims[side, edge] & empty

    while own:
        captain = lowest(own)
        group = flood(board, bit[captain], own)
        own &= ~group
        liberties = around(board, group) & empty
        if group & board.rims[side, 0] and group & board.rims[side, 1]:
            return True, groups
        if group & (board.rims[side, 0] | board.rims[side, 1]):
            links[near if group & board.rims[side, 0] else near + 1] |= liberties
            continue
        groups |= bit[captain]
        links[captain] = cells = liberties
        while cells:
            links[lowest(cells)] |= liberties & ~bit[lowest(cells)]
            cells = without_lowest(cells)
    return False, groups


@lean_kernel
def flood(board: Board, start: Bits, within: Bits) -> Bits:
    """`start`, and all of `within` that is joined to it."""
    reached = frontier = start
    while frontier:
        fresh = board.neighbours[lowest(frontier)] & within & ~reached
        frontier, reached = without_lowest(frontier) | fresh, reached | fresh
    return reached


@lean_kernel
def around(board: Board, cells: Bits) -> Bits:
    beside = cells ^ cells
    while cells:
        beside, cells = beside | board.neighbours[lowest(cells)], without_lowest(cells)
    return beside
