from hypothesis import given

from boards import diagram, positions
from sixsides.engine.distances import UNREACHABLE, stones_needed
from sixsides.hex import Colour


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
        assert stones_needed(position, colour) == plain_count(position, colour)
        assert (stones_needed(position, colour) == 0) == (position.winner is colour)


def test_bridges_count_as_joined_until_they_are_cut():
    ladder = """
        . . . . .
         . . R . .
          . {} . . .
           . R . . .
            . . . . .
    """
    assert stones_needed(diagram(ladder.format(".")), Colour.RED) == 3
    assert stones_needed(diagram(ladder.format(".")), Colour.RED, bridges=True) == 0
    assert stones_needed(diagram(ladder.format("B")), Colour.RED, bridges=True) == 1
