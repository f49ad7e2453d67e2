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
        np.empty(2 * GRID_LENGTH, np.int16),
        np.empty(GRID_LENGTH, np.int16),
    )


@lean_kernel
def measure_both_edges(
    workspace: Workspace, width: int, height: int, side: int, bridges: bool
) -> int:
    """Fill the workspace's `near` and `far`. Returns the stones that `side` needs to connect."""
    grid, near, far, queue, _ = workspace
    _measure_from_edge(near, grid, width, height, side, False, bridges, queue)
    _measure_from_edge(far, grid, width, height, side, True, bridges, queue)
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
    # A double-ended queue, nearest first.
    front = GRID_LENGTH
    back = front + queue_edge(queue[front:], distances, width, height, side, far_edge)

    while front < back:
        point = int(queue[unsigned(front)])
        front += 1
        distance = distances[unsigned(point)]
        for leaps in range(2):  # Steps, then bridges. With fixed counts, both loops unroll.
            for turn in range(6):
                step, beside = STEPS[turn], STEPS[(turn + 1) % 6]
                target = unsigned(point + step + leaps * beside)
                # No branches, which would be unpredictable: that takes a fifth off.
                known, content = distances[target], grid[target]
                is_new = known == UNREACHABLE
                if leaps:
                    between = grid[unsigned(point + step)] | grid[unsigned(point + beside)]
                    is_new &= between == EMPTY
                is_empty, is_own = is_new & (content == EMPTY), is_new & (content == side)
                distances[target] = distance + is_empty if is_empty | is_own else known
                queue[unsigned(back)] = queue[unsigned(front - 1)] = target  # Kept if an end moves.
                back, front = back + is_empty, front - is_own
            if not bridges:
                break


@lean_kernel
def queue_edge(
    queue: NDArray[np.int16],
    distances: Distances,
    width: int,
    height: int,
    side: int,
    far_edge: bool,
) -> int:
    """Start afresh from a line of stones just beyond an edge. Returns how many those are."""
    for point in range(GRID_LENGTH):
        distances[point] = UNREACHABLE
    along, inward, length = (1, STRIDE, width) if side == OWN else (STRIDE, 1, height)
    corner = point_at(0, 0)
    if far_edge:  # The board looks the same after a half turn.
        corner, along, inward = point_at(width - 1, height - 1), -along, -inward
    for offset in range(length + 1):  # Each cell of the rim touches two of them.
        queue[offset] = corner - inward + offset * along
        distances[queue[offset]] = 0
    return length + 1


@lean_kernel
def stones_through(near: Distances, far: Distances, grid: Grid, point: int) -> int:
    """The stones needed for a chain from edge to edge through `point`."""
    at = unsigned(point)
    counted_twice = 1 if grid[at] == EMPTY else 0
    return int(min(near[at] + far[at] - counted_twice, UNREACHABLE))
