import numpy as np
from hypothesis import given

from boards import diagram, positions
from sixsides.engine.distances import QUEUE_LENGTH, UNREACHABLE, measure_from_edge, stones_needed
from sixsides.engine.grid import GRID_LENGTH, OTHER, OWN, fill_grid, stones_of
from sixsides.hex import Colour


def kernel_count(position, colour, bridges=False):
    grid = np.empty(GRID_LENGTH, np.int8)
    size = fill_grid(grid, stones_of(position), int(position.to_move))
    side = OWN if colour is position.to_move else OTHER
    near, far = np.empty((2, GRID_LENGTH), np.int16)
    queue = np.empty(QUEUE_LENGTH, np.int16)
    measure_from_edge(near, grid, *size, side, False, bridges, queue)
    measure_from_edge(far, grid, *size, side, True, bridges, queue)
    return stones_needed(near, far, grid, *size)


def plain_count(position, colour):
    _, neighbours, edges = position.geometry
    near, far = edges[colour]
    costs = {i: int(stone == 0) for i, stone in enumerate(position.stones) if stone in (0, colour)}
    best = {i: costs[i] for i in near if i in costs}
    for _ in costs:
        for i in list(best):
            for j in costs.keys() & neighbours[i]:
                best[j] = min(best.get(j, UNREACHABLE), best[i] + costs[j])
    return min(best.get(i, UNREACHABLE) for i in far)


@given(positions(max_side=7))
def test_the_kernel_agrees_with_the_plain_rules(position):
    for colour in Colour:
        assert kernel_count(position, colour) == plain_count(position, colour)
        assert (kernel_count(position, colour) == 0) == (position.winner is colour)


def test_bridges_count_as_joined_until_they_are_cut():
    ladder = """
        . . . . .
         . . R . .
          . {} . . .
           . R . . .
            . . . . .
    """
    assert kernel_count(diagram(ladder.format(".")), Colour.RED) == 3
    assert kernel_count(diagram(ladder.format(".")), Colour.RED, bridges=True) == 0
    assert kernel_count(diagram(ladder.format("B")), Colour.RED, bridges=True) == 1
