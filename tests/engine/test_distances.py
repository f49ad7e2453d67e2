from hypothesis import given

from boards import diagram, positions
from sixsides.engine.distances import UNREACHABLE, new_workspace, stones_needed
from sixsides.engine.grid import OWN, fill_grid, point_at, stones_of
from sixsides.engine.two_distances import measure_two_distances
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


def plain_two_distances(position):
    """Of each empty cell from Red's top edge."""
    _, neighbours, edges = position.geometry

    def reach(cell):
        """The cell and the red stones that it touches, and the empty cells around those."""
        group, around = [cell], set()
        for member in group:
            fresh = set(neighbours[member]) - set(group)
            group += [i for i in fresh if position.stones[i] == Colour.RED]
            around |= {i for i in fresh if not position.stones[i]}
        return set(group), around

    reaches = {i: reach(i) for i, stone in enumerate(position.stones) if not stone}
    found = dict.fromkeys(reaches, UNREACHABLE)
    for _ in reaches:
        for cell, (group, around) in reaches.items():
            second = sorted([*(found[i] for i in around), UNREACHABLE, UNREACHABLE])[1]
            on_edge = group & set(edges[Colour.RED][0])
            found[cell] = 1 if on_edge else min(second + 1, UNREACHABLE)
    return found


@given(positions(max_side=7))
def test_two_distances_agree_with_their_definition(position):
    workspace = new_workspace()
    width, height = fill_grid(workspace.grid, stones_of(position), int(Colour.RED))
    measure_two_distances(workspace.near, workspace, width, height, OWN, False)
    plain = plain_two_distances(position)
    assert {i: workspace.near[point_at(*position.cells[i])] for i in plain} == plain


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
