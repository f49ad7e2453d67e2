import random
from functools import cache

from boards import diagram, with_stones
from exhaustive import perfect_winner, random_positions
from sixsides.hex import Cell, Colour, Position
from sixsides.solver.insight import look_into


def names(cells):
    return " ".join(map(str, cells))


def test_it_shows_bridges_and_the_cells_that_they_need():
    position = diagram(
        """
        . . . . .
         . . R . .
          . . . . .
           . R . . .
            . . . . .
        """,
        Colour.BLUE,
    )
    insight = look_into(position)
    links = {(names(link.cells), link.to_edge) for link in insight.connections}
    assert links == {("c1 d1", True), ("b3 c3", False), ("a5 b5", True)}
    assert insight.must_play == []


def test_a_threat_that_needs_every_empty_cell_still_counts():
    one_cell_left = Position(2, 2, bytes([1, 2, 0, 2]), Colour.BLUE)
    assert look_into(one_cell_left).must_play == [Cell.parse("a2")]


def test_every_move_outside_the_must_play_region_loses():
    checked = 0
    for position in random_positions(200, seed=5, most_empty=10):
        if (region := look_into(position).must_play) is not None:
            for cell in {*position.empty_cells()} - {*region}:
                assert perfect_winner(position.play(cell)) is position.to_move.opponent
                checked += 1
    assert checked > 300


def test_dead_and_captured_cells_are_told_apart_and_may_be_filled():
    dead = captured = 0
    for position in random_positions(150, seed=5):
        insight, filled = look_into(position), position
        for colour, cells in insight.captured.items():
            assert set(cells).isdisjoint(insight.dead)
            filled = with_stones(filled, cells, colour)
            captured += len(cells)
        for colour in Colour:
            assert perfect_winner(with_stones(filled, insight.dead, colour)) is perfect_winner(
                position
            )
        dead += len(insight.dead)
    assert min(dead, captured) > 50


def holds(position, link):
    """The opponent moves first, and the owner may use the link's own empty cells and no others."""
    start, end = link.ends
    rims = [{position.cells[i] for i in rim} for rim in position.geometry.edges[link.colour]]
    goals = [rim for rim in rims if end in rim] if link.to_edge else [{end}]
    around = {cell: {*position.neighbours(cell)} for cell in position.cells}

    def joins(stones):
        reached, frontier = {start}, [start]
        for cell in frontier:
            frontier += (found := (around[cell] & stones) - reached)
            reached |= found
        return any(reached & goal for goal in goals)

    @cache
    def survives(own, free):
        if joins(own) or not joins(own | free):
            return joins(own)
        return all(any(survives(own | {c}, free - {cut, c}) for c in free - {cut}) for cut in free)

    assert position[start] is link.colour
    return survives(frozenset(position.cells_of(link.colour)), frozenset(link.cells))


def sparse_positions(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        width, height = chance.randint(3, 7), chance.randint(3, 7)
        stones = bytes(chance.choices((0, 0, 0, 1, 2), k=width * height))
        yield Position(width, height, stones, chance.choice(list(Colour)))


def test_no_link_that_is_shown_can_be_cut():
    reported = diagram(". R . B\n B . B .\n . . . R\n . . . B")
    checked = 0
    for position in [reported, *random_positions(400, 7, 11), *sparse_positions(400, 8)]:
        for link in look_into(position).connections:
            if len(link.cells) <= 12:
                assert holds(position, link), (position, link)
                checked += 1
    assert checked > 900


def test_a_bridge_to_a_stone_on_the_rim_ends_on_that_stone():
    position = diagram(". . . R .\n . . . . .\n . . R . .\n . . . . .\n . . . . .")
    links = {(names(link.ends), link.to_edge) for link in look_into(position).connections}
    assert ("c3 d1", False) in links
