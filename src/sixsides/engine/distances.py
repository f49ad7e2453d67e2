"""How many more stones a side needs to join a cell to one of its edges."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.flooding import Lines, flood_from_edge, lay_lines, new_lines
from sixsides.engine.grid import (
    EMPTY,
    GRID_LENGTH,
    OWN,
    Grid,
    fill_grid,
    point_at,
    stones_of,
    unsigned,
)
from sixsides.hex import Colour, Position
from sixsides.runtime.kernels import kernel, lean_kernel

Distances = NDArray[np.int16]
"""[GRID_LENGTH] counts of stones. Only the points on the board mean anything."""

UNREACHABLE = 999


class Workspace(NamedTuple):
    """Scratch arrays for measuring, which can serve one position after another."""

    grid: Grid
    near: Distances
    far: Distances
    lines: Lines
    queue: NDArray[np.int16]
    sources: NDArray[np.int16]  # For two-distances: the first cell that reached each point.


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
        new_lines(),
        np.empty(2 * GRID_LENGTH, np.int16),
        np.empty(GRID_LENGTH, np.int16),
    )


@lean_kernel
def measure_both_edges(
    workspace: Workspace, width: int, height: int, side: int, bridges: bool
) -> int:
    """Fill the workspace's `near` and `far`. Returns the stones that `side` needs to connect.

    An empty point counts itself. With `bridges`, a chain may leap any bridge whose two cells are
    empty, to the edge too. That is an estimate and no proof, since two bridges may share a cell.
    """
    near, far, lines = workspace.near, workspace.far, workspace.lines
    for point in range(GRID_LENGTH):
        near[point] = far[point] = UNREACHABLE
    course = lay_lines(lines, workspace.grid, width, height, side)
    flood_from_edge(near, lines, course, False, bridges)
    flood_from_edge(far, lines, course, True, bridges)
    return fewest_stones(workspace, width, height)


@lean_kernel
def fewest_stones(workspace: Workspace, width: int, height: int) -> int:
    """For a chain from edge to edge, by the workspace's `near` and `far`."""
    grid, near, far, fewest = workspace.grid, workspace.near, workspace.far, UNREACHABLE
    for row in range(height):
        for column in range(width):
            fewest = min(fewest, stones_through(near, far, grid, point_at(column, row)))
    return fewest


@lean_kernel
def stones_through(near: Distances, far: Distances, grid: Grid, point: int) -> int:
    """The stones needed for a chain from edge to edge through `point`."""
    at = unsigned(point)
    counted_twice = 1 if grid[at] == EMPTY else 0
    return int(min(near[at] + far[at] - counted_twice, UNREACHABLE))
