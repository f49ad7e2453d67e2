"""What the network is shown: planes of bytes, from the side of the player to move."""

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.colours import RED
from sixsides.engine.distances import (
    UNREACHABLE,
    Workspace,
    fewest_stones,
    measure_both_edges,
    new_workspace,
    stones_through,
)
from sixsides.engine.grid import EMPTY, OTHER, OWN, Grid, fill_grid, point_at, unsigned
from sixsides.engine.two_distances import measure_two_distances
from sixsides.runtime.kernels import kernel, lean_kernel

Features = NDArray[np.uint8]
"""[..., PLANES], cells row by row in the mover's view. FULL stands for 1."""

FULL = 255

# Planes 0 to 2 are one-hot in a cell's content: EMPTY, OWN or OTHER.
_ON_BOARD, _OWN_EDGE, _OTHER_EDGE = 3, 4, 5
_RACE = 6  # Two planes, without and with bridges: who needs fewer stones.
_ROUTES = 8  # Then a group of four for each side, without and with bridges.
_CONTESTED = 24  # And a group for each side by two-distance.
_RAYS = 32  # And a pair, own and other, for each direction along an edge.
_UP, _DOWN, _LEFT, _RIGHT = range(_RAYS, _RAYS + 8, 2)
_FADE = 8
"""What a ray loses with each empty cell. Evenly, so that two rays show whose stone comes first."""
_NEAR, _FAR, _SLACK, _LENGTH = range(4)
_MEASURES = ("near", "far", "slack", "length")
_CLOSENESS = (2 * FULL // (2 + np.arange(UNREACHABLE + 1))).astype(np.uint8)
"""By distance. It is steep near zero, where one stone more or less matters most."""

PLANE_NAMES = (
    *("empty", "own", "other", "board", "own edge", "other edge", "solid race", "bridged race"),
    *(
        f"{side} {chain} {measure}"
        for side in ("own", "other")
        for chain in ("solid", "bridged")
        for measure in _MEASURES
    ),
    *(f"{side} contested {measure}" for side in ("own", "other") for measure in _MEASURES),
    *(f"{side} {way} ray" for way in ("up", "down", "left", "right") for side in ("own", "other")),
)
"""Network files ask for planes by these names, so a name's meaning must never change."""
PLANES = len(PLANE_NAMES)


@lean_kernel
def view_index(cell: int, width: int, height: int, mover: int) -> int:
    """Where a cell of the real board is in the view of `mover`."""
    return cell if mover == RED else cell % width * height + cell // width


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
    if features.shape[1] > _CONTESTED:
        _encode_contested_route(features, workspace, width, height, OWN)
        _encode_contested_route(features, workspace, width, height, OTHER)
    if features.shape[1] > _RAYS:
        _encode_rays(features, grid, width, height)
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
        encode(features[index], boards[index], RED, workspace)


@lean_kernel
def _encode_route(
    features: Features, workspace: Workspace, width: int, height: int, side: int, bridges: bool
) -> int:
    needed = measure_both_edges(workspace, width, height, side, bridges)
    _write_route(features, _route_plane(side, bridges), workspace, width, height, needed)
    return needed


@lean_kernel
def _encode_contested_route(
    features: Features, workspace: Workspace, width: int, height: int, side: int
) -> None:
    measure_two_distances(workspace.near, workspace, width, height, side, False)
    measure_two_distances(workspace.far, workspace, width, height, side, True)
    needed = fewest_stones(workspace, width, height)
    _write_route(features, _CONTESTED + 4 * (side - OWN), workspace, width, height, needed)


@lean_kernel
def _encode_rays(features: Features, grid: Grid, width: int, height: int) -> None:
    """The first stone or edge along each row and column: what a ladder will run into.

    Without these, the network misses an escape that is more than about six cells away.
    """
    for column in range(width):
        _cast(features, _UP, grid, width, column, 0, 0, 1, height, OWN)
        _cast(features, _DOWN, grid, width, column, height - 1, 0, -1, height, OWN)
    for row in range(height):
        _cast(features, _LEFT, grid, width, 0, row, 1, 0, width, OTHER)
        _cast(features, _RIGHT, grid, width, width - 1, row, -1, 0, width, OTHER)


@lean_kernel
def _cast(
    features: Features,
    plane: int,
    grid: Grid,
    width: int,
    column: int,
    row: int,
    across: int,
    down: int,
    length: int,
    edge: int,
) -> None:
    """Walk away from an `edge` of that side, and show each cell what was passed last."""
    seen, brightness = edge, FULL
    for _ in range(length):
        planes = features[unsigned(row * width + column), plane:]
        planes[0], planes[1] = brightness * (seen == OWN), brightness * (seen == OTHER)
        stone = grid[unsigned(point_at(column, row))]
        seen, brightness = (stone, FULL) if stone else (seen, brightness - _FADE)
        column, row = column + across, row + down


@lean_kernel
def _write_route(
    features: Features, plane: int, workspace: Workspace, width: int, height: int, needed: int
) -> None:
    """A group of four planes, from the workspace's distances."""
    grid, near, far = workspace.grid, workspace.near, workspace.far
    for row in range(height):
        for column in range(width):
            planes, point = features[unsigned(row * width + column), plane:], point_at(column, row)
            at = unsigned(point)
            itself = grid[at] == EMPTY
            slack = stones_through(near, far, grid, point) - needed
            planes[_NEAR] = _CLOSENESS[unsigned(near[at] - itself)]
            planes[_FAR] = _CLOSENESS[unsigned(far[at] - itself)]
            planes[_SLACK] = FULL >> min(slack, 8)
            planes[_LENGTH] = _CLOSENESS[needed]


@lean_kernel
def _route_plane(side: int, bridges: bool) -> int:
    return _ROUTES + 8 * (side - OWN) + 4 * bridges


@lean_kernel
def _lead(own_needs: int, other_needs: int) -> int:
    return min(max(128 + 32 * (other_needs - own_needs), 0), FULL)
