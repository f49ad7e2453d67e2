"""A quick opinion of a position, from the stones that each side needs in order to connect."""

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.distances import (
    Workspace,
    measure_both_edges,
    new_workspace,
    stones_needed,
    stones_through,
)
from sixsides.engine.grid import EMPTY, OTHER, OWN, fill_grid, point_at, stones_of, view_point
from sixsides.hex import Cell, Position
from sixsides.runtime.kernels import kernel

WIN = 1000.0
"""The score of a mover who has won or wins at once. No other score comes near it."""

DETOUR_WEIGHT = 0.3
"""What a cell counts for when the route through it is one stone longer than the shortest."""
NARROWNESS_COST = 1.5
"""The stones added to a route for a step that only one cell can make: it is easily blocked."""
SOLID_SHARE = 0.3
"""With bridges, what the solid route still counts for."""


def lead_after(position: Position, cell: Cell) -> float:
    """By how many stones the mover leads after playing `cell`."""
    after = position.play(cell)
    return -assess(stones_of(after), int(after.to_move), True, np.empty(len(after.stones)))


def warm_up() -> None:
    board = Position.empty(3)
    lead_after(board, board.cells[0])
    stones_needed(board, board.to_move)


@kernel
def assess(
    stones: NDArray[np.int8], mover: int, bridges: bool, promise: NDArray[np.float64]
) -> float:
    """By how many stones the mover leads. `promise` [cells] gets how much each cell matters.

    Cells that are not worth trying get 0: occupied ones, and all but a win or a forced block.
    """
    workspace = new_workspace()
    width, height = fill_grid(workspace.grid, stones, mover)
    importance = np.zeros(len(workspace.grid))
    own_needs, own_cost = _route(workspace, width, height, OWN, False, importance)
    if own_needs == 1:
        _keep_last_links(promise, stones, mover, workspace)
        return WIN
    other_needs, other_cost = _route(workspace, width, height, OTHER, False, importance)
    if other_needs == 1:
        _keep_last_links(promise, stones, mover, workspace)
    if own_needs == 0 or other_needs == 0:
        return WIN if own_needs == 0 else -WIN

    lead = other_cost - own_cost
    if bridges:
        for point in range(len(importance)):
            importance[point] *= SOLID_SHARE
        _, own_cost = _route(workspace, width, height, OWN, True, importance)
        _, other_cost = _route(workspace, width, height, OTHER, True, importance)
        lead = SOLID_SHARE * lead + other_cost - own_cost
    if other_needs > 1:
        for cell in range(len(promise)):
            point = view_point(cell, stones.shape[1], mover)
            promise[cell] = importance[point] + 1e-9 if workspace.grid[point] == EMPTY else 0
    return lead


@kernel
def _route(
    workspace: Workspace,
    width: int,
    height: int,
    side: int,
    bridges: bool,
    importance: NDArray[np.float64],
) -> tuple[int, float]:
    """The stones that `side` needs, and that count raised for each narrow step on the way."""
    grid, near, far = workspace.grid, workspace.near, workspace.far
    needed = measure_both_edges(workspace, width, height, side, bridges)
    if needed == 0 or needed > width * height:
        return needed, float(needed)
    choices = np.zeros(needed + 1)  # For the route's first stone, its second, and so on.
    for counting in (True, False):
        for row in range(height):
            for point in range(point_at(0, row), point_at(width, row)):
                detour = stones_through(near, far, grid, point) - needed
                if grid[point] == EMPTY and detour <= 2:
                    step, weight = min(near[point], needed), DETOUR_WEIGHT**detour
                    if counting:
                        choices[step] += weight
                    else:
                        importance[point] += weight / choices[step]
    cost = float(needed)
    for step in range(1, needed + 1):
        cost += NARROWNESS_COST / choices[step]
    return needed, cost


@kernel
def _keep_last_links(
    promise: NDArray[np.float64], stones: NDArray[np.int8], mover: int, workspace: Workspace
) -> None:
    grid, near, far = workspace.grid, workspace.near, workspace.far
    for cell in range(len(promise)):
        point = view_point(cell, stones.shape[1], mover)
        promise[cell] = grid[point] == EMPTY and stones_through(near, far, grid, point) == 1
