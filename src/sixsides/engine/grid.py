"""The board as kernels see it: a flat, padded array, turned so that one side, "own", is Red.

The own side always joins top to bottom. Padding lets a kernel step to a neighbour or across a
bridge with no test for the rim, and one fixed stride makes every such step a constant.
"""

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.colours import BLUE, RED, opponent_of
from sixsides.hex import MAX_SIZE, Position
from sixsides.hex.board import DIRECTIONS
from sixsides.runtime.kernels import lean_kernel

Grid = NDArray[np.int8]
"""[GRID_LENGTH] of EMPTY, OWN, OTHER or OUTSIDE. An index into it is called a point."""

EMPTY, OWN, OTHER, OUTSIDE = 0, RED, BLUE, 3

MARGIN = 2
STRIDE = MAX_SIZE + MARGIN
GRID_LENGTH = (MAX_SIZE + 2 * MARGIN + 1) * STRIDE
ORIGIN = MARGIN * STRIDE + MARGIN

STEPS = np.array([down * STRIDE + across for across, down in DIRECTIONS])
"""From a point to its neighbours, in order. Two steps in a row add up to a bridge."""

unsigned = np.uintp
"""Numba tests a signed index for being negative, on every use."""


@lean_kernel
def point_at(column: int, row: int) -> int:
    return ORIGIN + row * STRIDE + column


@lean_kernel
def view_point(cell: int, width: int, own: int) -> int:
    """The point of a cell of the real board, `width` wide, as colour `own` sees it."""
    row, column = divmod(cell, width)
    return point_at(column, row) if own == RED else point_at(row, column)


@lean_kernel
def fill_grid(grid: Grid, stones: NDArray[np.int8], own: int) -> tuple[int, int]:
    """Lay out `stones` [height, width] as colour `own` sees them. Returns that width and height."""
    height, width = stones.shape
    for point in range(GRID_LENGTH):
        grid[point] = OUTSIDE
    for row in range(height):
        for column in range(width):
            stone = stones[row, column]
            if own == RED:
                grid[point_at(column, row)] = stone
            else:
                grid[point_at(row, column)] = opponent_of(stone) if stone else EMPTY
    return (width, height) if own == RED else (height, width)


def stones_of(position: Position) -> NDArray[np.int8]:
    """A position's stones as a fresh [height, width] array."""
    stones = np.frombuffer(position.stones, np.int8)
    return stones.reshape(position.height, position.width).copy()
