"""How many more stones a side needs to join a cell to one of its edges."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.grid import (
    EMPTY,
    GRID_LENGTH,
    OWN,
    STEPS,
    STRIDE,
    Grid,
    fill_grid,
    point_at,
    stones_of,
)
from sixsides.hex import Colour, Position
from sixsides.kernels import kernel, lean_kernel

Distances = NDArray[np.int16]
"""[GRID_LENGTH] counts of stones. Only the points on the board mean anything."""

UNREACHABLE = 999


class Workspace(NamedTuple):
    """Scratch arrays for measuring, which can serve one position after another."""

    grid: Grid
    near: Distances
    far: Distances
    queue: NDArray[np.int16]


def stones_needed(position: Position, colour: Colour, bridges: bool = False) -> int:
    """How many more stones `colour` needs in order to connect."""
    workspace = new_workspace()
    width, height = fill_grid(workspace.grid, stones_of(position), int(colour))
    return measure_both_edges(workspace, width, height, OWN, bridges)


@kernel
def new_workspace() -> Workspace:
    return Workspace(
        np.empty(GRID_LENGTH, np.int8),
        np.empty(GRID_LENGTH, np.int16),
        np.empty(GRID_LENGTH, np.int16),
        np.empty(2 * GRID_LENGTH, np.int16),
    )


@lean_kernel
def measure_both_edges(
    workspace: Workspace, width: int, height: int, side: int, bridges: bool
) -> int:
    """Fill the workspace's `near` and `far`. Returns the stones that `side` needs to connect."""
    grid, near, far, queue = workspace
    _measure_from_edge(near, grid, width, height, side, False, bridges, queue)
    _measure_from_edge(far, grid, width, height, side, True, bridges, queue)
    fewest = UNREACHABLE
    for row in range(height):
        for column in range(width):
            fewest = min(fewest, stones_through(near, far, grid, point_at(column, row)))
    return fewest


@lean_kernel
def _measure_from_edge(
    distances: Distances,
    grid: Grid,
    width: int,
    height: int,
    side: int,
    far_edge: bool,
    bridges: bool,
    queue: NDArray[np.int16],
) -> None:
    """Count the stones that `side` (OWN or OTHER) must add to join each point to one edge.

    An empty point counts itself. With `bridges`, a chain may leap any bridge whose two cells are
    empty, to the edge too. That is an estimate and no proof, since two bridges may share a cell.
    """
    for point in range(GRID_LENGTH):
        distances[point] = UNREACHABLE
    along, inward, length = (1, STRIDE, width) if side == OWN else (STRIDE, 1, height)
    corner = point_at(0, 0)
    if far_edge:  # The board looks the same after a half turn.
        corner, along, inward = point_at(width - 1, height - 1), -along, -inward

    # A double-ended queue, nearest first. It starts as a line of stones just beyond the edge.
    front = back = GRID_LENGTH
    for offset in range(length):
        queue[back] = corner - inward + offset * along
        distances[queue[back]] = 0
        back += 1

    while front < back:
        point = queue[front]
        front += 1
        for turn in range(6):
            neighbour, next_step = point + STEPS[turn], STEPS[(turn + 1) % 6]
            can_leap = bridges and grid[neighbour] == EMPTY and grid[point + next_step] == EMPTY
            for target in (neighbour, neighbour + next_step if can_leap else neighbour):
                if distances[target] != UNREACHABLE:
                    continue
                if grid[target] == EMPTY:
                    distances[target] = distances[point] + 1
                    queue[back] = target
                    back += 1
                elif grid[target] == side:
                    distances[target] = distances[point]
                    front -= 1
                    queue[front] = target


@lean_kernel
def stones_through(near: Distances, far: Distances, grid: Grid, point: int) -> int:
    """The stones needed for a chain from edge to edge through `point`."""
    counted_twice = 1 if grid[point] == EMPTY else 0
    return int(min(near[point] + far[point] - counted_twice, UNREACHABLE))
