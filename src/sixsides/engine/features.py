"""What the network is shown: planes of bytes, from the side of the player to move."""

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.distances import (
    Workspace,
    measure_both_edges,
    new_workspace,
    stones_through,
)
from sixsides.engine.grid import EMPTY, OTHER, OWN, fill_grid, point_at
from sixsides.hex import Colour
from sixsides.kernels import kernel, lean_kernel

Features = NDArray[np.uint8]
"""[..., PLANES], cells row by row in the mover's view. FULL stands for 1."""

FULL = 255

# Planes 0 to 2 are one-hot in a cell's content: EMPTY, OWN or OTHER.
_ON_BOARD, _OWN_EDGE, _OTHER_EDGE = 3, 4, 5
_RACE = 6  # Two planes, without and with bridges: who needs fewer stones.
_ROUTES = 8  # Then a group of four for each side, without and with bridges.
_NEAR, _FAR, _SLACK, _LENGTH = range(4)
PLANES = 24

_TURNED_PLANES = np.arange(PLANES)
_TURNED_PLANES[_ROUTES + _NEAR :: 4] += _FAR - _NEAR
_TURNED_PLANES[_ROUTES + _FAR :: 4] -= _FAR - _NEAR


def half_turned(features: Features) -> Features:
    """The same positions upside down, where each side's near edge is its far one."""
    return features[:, ::-1, ::-1].take(_TURNED_PLANES, axis=-1)


@lean_kernel
def view_index(cell: int, width: int, height: int, mover: int) -> int:
    """Where a cell of the real board is in the view of `mover`."""
    return cell if mover == Colour.RED.value else cell % width * height + cell // width


@lean_kernel
def encode(
    features: Features, stones: NDArray[np.int8], mover: int, workspace: Workspace
) -> tuple[int, int]:
    """Fill `features` [cells, PLANES]. Returns the stones that the mover and opponent need."""
    grid = workspace.grid
    width, height = fill_grid(grid, stones, mover)
    own_needs = _encode_route(features, workspace, width, height, OWN, False)
    other_needs = _encode_route(features, workspace, width, height, OTHER, False)
    own_bridged = _encode_route(features, workspace, width, height, OWN, True)
    other_bridged = _encode_route(features, workspace, width, height, OTHER, True)
    for row in range(height):
        for column in range(width):
            cell = row * width + column
            for content in (EMPTY, OWN, OTHER):
                features[cell, content] = FULL * (grid[point_at(column, row)] == content)
            features[cell, _ON_BOARD] = FULL
            features[cell, _OWN_EDGE] = FULL * (row == 0 or row == height - 1)
            features[cell, _OTHER_EDGE] = FULL * (column == 0 or column == width - 1)
            features[cell, _RACE] = _lead(own_needs, other_needs)
            features[cell, _RACE + 1] = _lead(own_bridged, other_bridged)
    return own_needs, other_needs


@lean_kernel
def is_on_shortest_route(features: Features, cell: int, side: int) -> bool:
    """Read back from `features` whether a shortest solid chain of `side` runs through `cell`."""
    return bool(features[cell, _route_plane(side, False) + _SLACK] == FULL)


@kernel
def encode_all(features: Features, boards: NDArray[np.int8]) -> None:
    """Encode `boards` [count, height, width], each with Red to move."""
    workspace = new_workspace()
    for index in range(len(boards)):
        encode(features[index], boards[index], Colour.RED.value, workspace)


@lean_kernel
def _encode_route(
    features: Features, workspace: Workspace, width: int, height: int, side: int, bridges: bool
) -> int:
    grid, near, far, _ = workspace
    needed = measure_both_edges(workspace, width, height, side, bridges)
    plane = _route_plane(side, bridges)
    for row in range(height):
        for column in range(width):
            cell, point = row * width + column, point_at(column, row)
            itself = grid[point] == EMPTY
            slack = stones_through(near, far, grid, point) - needed
            features[cell, plane + _NEAR] = _closeness(near[point] - itself)
            features[cell, plane + _FAR] = _closeness(far[point] - itself)
            features[cell, plane + _SLACK] = FULL >> min(slack, 8)
            features[cell, plane + _LENGTH] = _closeness(needed)
    return needed


@lean_kernel
def _route_plane(side: int, bridges: bool) -> int:
    return _ROUTES + 8 * (side - OWN) + 4 * bridges


@lean_kernel
def _closeness(distance: int) -> int:
    """Steep near zero, where one stone more or less matters most."""
    return 2 * FULL // (2 + distance)


@lean_kernel
def _lead(own_needs: int, other_needs: int) -> int:
    return min(max(128 + 32 * (other_needs - own_needs), 0), FULL)
