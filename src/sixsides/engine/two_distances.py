"""Distances to an edge when the opponent always takes the best way on (van Rijswijck, 2002).

A cell is one step further than its second nearest neighbour. Unlike a plain distance, that sees
when a chain hangs on a single cell, as it does in a ladder.
"""

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.distances import UNREACHABLE, Distances, Workspace
from sixsides.engine.grid import EMPTY, GRID_LENGTH, OWN, STEPS, STRIDE, point_at, unsigned
from sixsides.runtime.kernels import lean_kernel

_NO_SOURCE = 0


@lean_kernel
def measure_two_distances(
    distances: Distances, workspace: Workspace, width: int, height: int, side: int, far_edge: bool
) -> None:
    """An empty point counts itself. A stone of `side` is as near as its second nearest liberty."""
    grid, queue, sources = workspace.grid, workspace.queue, workspace.sources
    for point in range(GRID_LENGTH):
        sources[point] = _NO_SOURCE
    front, back = 0, _queue_edge(queue, distances, width, height, side, far_edge)
    while front < back:
        source = queue[unsigned(front)]
        distance = distances[unsigned(source)]
        front += 1
        # A source reaches its neighbours, and through groups theirs. Stones wait past the queue.
        queue[GRID_LENGTH], top = source, GRID_LENGTH + 1
        while top > GRID_LENGTH:
            top -= 1
            point = queue[unsigned(top)]
            for turn in range(6):
                target = unsigned(point + STEPS[turn])
                known, content, first = distances[target], grid[target], sources[target]
                is_empty, is_own = content == EMPTY, content == side
                is_new = (known == UNREACHABLE) & (is_empty | is_own) & (first != source)
                is_second = is_new & (first != _NO_SOURCE)
                sources[target] = source if is_new else first
                distances[target] = distance + is_empty if is_second else known
                queue[unsigned(top)] = queue[unsigned(back)] = target
                top, back = top + (is_new & is_own), back + (is_second & is_empty)


@lean_kernel
def _queue_edge(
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
