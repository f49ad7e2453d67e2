"""The mathematics behind the book's figures."""

import math
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boards import diagram
from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Position
from sixsides.lessons import chains, counting, crumpling, finishes
from sixsides.lessons.coast import chain_followed, walk_coast
from sixsides.lessons.setups import cells

RED, BLUE = Colour


def test_the_walk_finds_a_winning_chain_on_every_small_board_and_on_large_ones():
    boards = [
        Position(width, height, bytes(stones))
        for width, height in [(1, 1), (1, 3), (3, 2), (3, 3)]
        for stones in product(Colour, repeat=width * height)
    ]
    for board in [*boards, *(chains.fill_at_random(11, Random(seed)) for seed in range(20))]:
        strides, winner = walk_coast(board)
        assert len(set(strides)) == len(strides)
        hand = {stride.red if winner is RED else stride.blue for stride in strides}
        kept = bytes(s * (c in hand) for c, s in zip(board.cells, board.stones, strict=True))
        assert Position(board.width, board.height, kept).winner is winner is board.winner
        exit_corner = Cell(-1, board.height) if winner is RED else Cell(board.width, -1)
        assert strides[-1].red == exit_corner


def test_the_lit_chain_is_the_one_that_the_hand_passed_in_that_order():
    boards = [Position(3, 3, bytes(stones)) for stones in product(Colour, repeat=9)]
    boards += (chains.fill_at_random(size, Random(n)) for size in (1, 6, 7) for n in range(100))
    for board in boards:
        strides, winner = walk_coast(board)
        hand = iter(stride.red if winner is RED else stride.blue for stride in strides)
        chain, (near, far) = chain_followed(board), chains.edges_of(board, winner)
        assert all(cell in hand for cell in chain)  # Each search goes on from the last.
        assert len(set(chain)) == len(chain)
        assert chain[0] in near
        assert chain[-1] in far
        assert all(after in board.neighbours(cell) for cell, after in pairwise(chain))


def test_of_two_chains_the_walk_follows_the_nearer_and_not_the_shorter():
    board = diagram("B R B R\nR B B R\nR R B R\nB R B R")
    assert board.winning_chain == cells("d1 d2 d3 d4")
    assert chain_followed(board) == [*cells("b1 a2 a3 b3 b4")]


def test_the_walk_needs_a_full_board():
    with pytest.raises(SixsidesError, match="full board"):
        walk_coast(Position.empty(2))


def test_the_water_crosses_just_when_blue_has_won_and_never_crosses_a_wall():
    def crosses(board):
        return any(cell.column == 6 for wave in chains.flood(board, BLUE) for cell in wave)

    chance = Random(0)
    for _ in range(30):
        board = chains.fill_at_random(7, chance)
        assert crosses(board) == (board.winner is BLUE)
        assert not crosses(chains.wall_at_random(7, chance))


def test_corners_do_not_connect_squares():
    assert chains.winner_on_squares(diagram("R B R\nB R B\nR B R")) is None
    assert chains.winner_on_squares(diagram("B B R\nB R R\nB R B")) is RED
    assert chains.winner_on_squares(diagram("B B R\nR B B\nR R R")) is BLUE


@pytest.mark.parametrize(
    ("chosen", "cell", "finding", "kept"),
    [
        ("", "b2", "off-the-edge", ""),
        ("", "c1", "started", "c1"),
        ("", "b3", "started", "b3"),
        ("c1", "c2", "other-colour", "c1"),
        ("c1", "b2", "joined", "c1 b2"),
        ("c1 b2", "b2", "joined", "c1 b2"),
        ("c1 b2", "b3", "complete", "c1 b2 b3"),
        ("c1", "a1", "started", "a1"),
        ("a1", "b1", "joined", "a1 b1"),
        ("a1 b1", "a2", "joined", "a1 b1 a2"),
        ("a1 b1 a2", "a3", "dead-end", "a1 b1 a2 a3"),
    ],
)
def test_tracing_a_chain(chosen, cell, finding, kept):
    board = diagram("B B R B\nB R B R\nB R R R")
    found = chains.trace(board, cells(chosen), Cell.parse(cell))
    assert (found.finding, found.chosen) == (finding, cells(kept))
    assert bool(found.chain) == (finding == "complete")


def test_a_stone_that_does_not_touch_is_not_added():
    found = chains.trace(diagram("R B B\nR B R\nR B B"), cells("a1"), Cell.parse("c2"))
    assert (found.finding, found.chosen) == ("apart", cells("a1"))


@settings(max_examples=40)
@given(st.floats(0.1, crumpling.LARGEST), st.floats(-180, 180), *[st.floats(0, 1)] * 3)
def test_a_dropped_map_stays_on_its_twin_and_one_point_stays_put(size, degrees, crumple, x, y):
    facets = crumpling.drop_map(size, degrees, crumple, complex(x, y))
    assert all(0 < c.real < 1 and 0 < c.imag < 1 for facet in facets for c in facet.landed)
    _, point = crumpling.fixed_point(facets)
    assert crumpling.landing(facets, point) == pytest.approx(point, abs=1e-9)
    arrows = crumpling.ArrowBoard.of(facets, 4)
    assert {arrows.ways[c] for c in arrows.turnabout} in ({"up", "down"}, {"left", "right"})


def test_a_map_that_is_only_shrunk_keeps_the_point_that_algebra_gives():
    # Against the left margin p = 0.01 + p / 2, and half way down p = 0.25 + p / 2.
    _, point = crumpling.fixed_point(crumpling.drop_map(0.5, 0, 0, 0.5j))
    assert point == pytest.approx(0.02 + 0.5j)


def test_the_counts_that_the_book_quotes():
    ten = counting.count_games(6, 10)
    assert (ten.ways, ten.exact) == (math.perm(36, 10), True)
    assert round(ten.ways, -13) == 920 * 10**12
    assert counting.time_to_look(ten.ways) == counting.Duration(11, "day")
    assert counting.time_to_look(10**9 - 1) == counting.Duration(0, "second")
    assert counting.time_to_look(4 * 10**26).unit == "year"
    assert counting.time_to_look(5 * 10**26) is None
    assert counting.count_games(6, 2).ways == 1260


@pytest.mark.parametrize("depth", range(1, 5))
def test_a_count_is_exact_until_a_game_can_end_early(depth):
    games = [Position.empty(2)]
    for _ in range(depth):
        games = [game.play(c) for game in games if not game.winner for c in game.empty_cells()]
    count = counting.count_games(2, depth)
    assert count.exact == (count.ways == len(games))


def test_a_finish_takes_turns_and_fills_the_board(rng):
    order, end = finishes.one_finish(Position.empty(6), Cell(2, 3), rng)
    assert (order[0], sorted(order)) == (Cell(2, 3), sorted(end.cells))
    assert [end[cell] for cell in order] == [RED, BLUE] * 18


def test_the_noise_is_the_mean_gap_between_twins():
    assert finishes.twin_gap([0.1, 0.5, 0.6, 0.4]) == pytest.approx(0.2)


def test_four_times_the_finishes_halve_the_noise_and_the_middle_is_good(rng):
    def noise(most):
        runs = ([*finishes.settle(board, most, rng)][-1][1] for _ in range(30))
        return sum(map(finishes.twin_gap, runs))

    board = Position.empty(6)
    for fewer, more in pairwise(map(noise, [50, 200, 800])):
        assert fewer / more == pytest.approx(2, rel=0.2)
    done, rates = [*finishes.settle(board, 20_000, rng)][-1]
    assert done == 20_000
    ranked = [cell for _, cell in sorted(zip(rates, board.cells, strict=True))]
    assert set(ranked[:2]) == set(cells("a1 f6"))
    assert set(ranked[-8:]) > set(cells("c4 d3"))
