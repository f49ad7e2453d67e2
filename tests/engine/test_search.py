from itertools import count

import numpy as np
import pytest
from hypothesis import assume, given, settings

from boards import positions
from exhaustive import perfect_winner
from sixsides.engine.features import PLANE_NAMES, PLANES, encode_all
from sixsides.engine.grid import stones_of
from sixsides.engine.network import load_network
from sixsides.engine.search import know_nothing
from sixsides.engine.searcher import Searcher
from sixsides.engine.tree import LOST, WON, bytes_per_node
from sixsides.engine.tuning import Tuning
from sixsides.hex import Cell, Colour, Game, Position
from sixsides.runtime.budget import Budget


def mover_wins(position):
    return perfect_winner(position) is position.to_move


def searched(position, evaluator=know_nothing, first_move=None, **limits):
    searcher = Searcher(evaluator)
    searcher.move_to(position)
    searcher.search(Budget(**limits), first_move)
    return searcher


@settings(max_examples=150)
@given(positions(max_side=4))
def test_proofs_agree_with_exhaustive_search(position):
    assume(not position.winner and len(position.empty_cells()) <= 8)
    searcher = searched(position, visits=200_000)
    assert searcher.value == (WON if mover_wins(position) else LOST)
    assert searcher.candidates()[0].proof == searcher.value
    for candidate in searcher.candidates():
        if candidate.proof:
            assert (candidate.proof == LOST) == mover_wins(position.play(candidate.cell))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_visit_budget_is_met_exactly(threads):
    searcher = searched(Position.empty(7), load_network(), visits=300, threads=threads)
    assert searcher.visits == 300 == 1 + sum(c.visits for c in searcher.candidates())


def test_the_tree_is_kept_across_moves_but_not_across_games():
    start = Position.empty(7)
    searcher = searched(start, load_network(), visits=500)
    best = searcher.candidates()[0]
    searcher.move_to(start.play(best.cell))
    assert (searcher.visits, searcher.value) == (best.visits, -best.value)
    assert searcher.visits == 1 + sum(c.visits for c in searcher.candidates())
    searcher.move_to(start)
    assert searcher.visits == 0


def test_the_tree_is_kept_across_a_move_and_its_reply():
    start = Position.empty(7)
    searcher = searched(start, load_network(), visits=200)
    move, reply = searcher.line(searcher.candidates()[0].cell, 2)
    searcher.move_to(start.play(move).play(reply))
    assert searcher.visits == 1 + sum(c.visits for c in searcher.candidates()) > 1


def test_a_confined_search_tries_nothing_else():
    searcher, cells = searched(Position.empty(5), visits=30), [Cell(1, 1), Cell(4, 4)]
    searcher.confine_to(cells)
    searcher.search(Budget(visits=50))
    assert {c.cell for c in searcher.candidates()} == set(cells)
    assert searcher.priors() == pytest.approx(dict.fromkeys(cells, 0.5))


def test_the_slowest_loss_comes_first():
    searcher = searched(Game.new(3).play("c1").position, visits=200_000)
    assert searcher.proof == LOST
    assert [candidate.plies for candidate in searcher.candidates()] == [7] + [3] * 7


def test_a_full_tree_ends_the_search():
    searcher = Searcher(know_nothing, memory=100 * bytes_per_node(81))
    searcher.move_to(Position.empty(9))
    searcher.search(Budget())
    assert searcher.visits == 100


def test_both_colours_see_the_same_struggle_on_a_rectangle():
    position = Game.new(7, 5).play("c3", "e2").position
    red, blue = (searched(p, load_network(), visits=1) for p in (position, position.mirrored()))
    mirrored = {cell.mirrored(): prior for cell, prior in blue.priors().items()}
    assert mirrored == pytest.approx(red.priors(), rel=1e-4)


@given(positions())
def test_features_turn_with_the_board(position):
    """Training turns boards round, so the far edge's planes must become the near edge's."""
    stones = stones_of(position)
    features = np.empty((2, stones.size, PLANES), np.uint8)
    encode_all(features, np.array([stones, stones[::-1, ::-1]]))
    order = [*range(8), *(plane + step for plane in range(8, 32, 4) for step in (1, 0, 2, 3))]
    order += [plane + step for plane in range(32, PLANES, 4) for step in (2, 3, 0, 1)]
    assert np.array_equal(features[0], features[1, ::-1][:, order])


@given(positions())
def test_a_ray_shows_the_first_stone_or_edge_in_its_way(position):
    stones = stones_of(position)
    features = np.empty((1, stones.size, PLANES), np.uint8)
    encode_all(features, stones[None])
    for cell, planes in zip(position.cells, features[0], strict=True):
        row, column = stones[cell.row].tolist(), stones[:, cell.column].tolist()
        lines = {
            "up": [*column[: cell.row][::-1], Colour.RED],
            "down": [*column[cell.row + 1 :], Colour.RED],
            "left": [*row[: cell.column][::-1], Colour.BLUE],
            "right": [*row[cell.column + 1 :], Colour.BLUE],
        }
        for way, line in lines.items():
            gap, first = next((gap, stone) for gap, stone in enumerate(line) if stone)
            shown = [planes[PLANE_NAMES.index(f"{side} {way} ray")] for side in ("own", "other")]
            assert shown == [(255 - 8 * gap) * (first == colour) for colour in Colour]


def test_first_moves_can_be_searched_alone():
    searcher = searched(Position.empty(5), visits=20, first_move=Cell(0, 0))
    assert [(c.cell, c.visits) for c in searcher.candidates()] == [(Cell(0, 0), 19)]


def test_a_leaf_that_is_shown_upside_down_gets_its_priors_the_right_way_up():
    def loves_company(features):
        """Blue sees the board mirrored, so it wants a cell beside the only stone."""
        stones = features[..., 2].astype(np.float32)
        beside = np.roll(stones, 1, axis=1) + np.roll(stones, -1, axis=1)
        return beside.reshape(len(features), -1), np.zeros(len(features), np.float32)

    for row in range(6):
        searcher = searched(Position.empty(6), loves_company, visits=3, first_move=Cell(1, row))
        assert searcher.line(Cell(1, row), 2)[1] in (Cell(0, row), Cell(2, row))


def test_caution_prefers_a_better_move_that_was_found_late():
    def slow_to_see(features):
        """It expects a1, but whoever holds the centre wins."""
        logits, _ = know_nothing(features)
        logits[:, [0, -1]] = 6
        return logits, (features[:, 2, 2, 1].astype(np.float32) - features[:, 2, 2, 2]) / 280

    def visits_until_it_knows(caution):
        searcher = Searcher(slow_to_see, tuning=Tuning(caution=caution))
        searcher.move_to(Position.empty(5))
        searcher.search(Budget(visits=0))
        while searcher.candidates()[0].cell != Cell(2, 2):
            searcher.search(Budget(visits=1))
        return searcher.visits

    assert visits_until_it_knows(0.6) < visits_until_it_knows(0.0)


def test_pooled_errors_are_those_of_the_nodes_in_the_tree():
    start = Position.empty(6)
    searcher = searched(start, load_network(), visits=400)
    searcher.move_to(start.play(searcher.candidates()[0].cell))
    searcher.search(Budget(visits=100))
    forest = searcher._forest
    nodes = forest.nodes[0, : forest.sizes[0]]
    assert nodes["weight"].sum() > 100
    assert forest.errors[0].sum((0, 1)) == pytest.approx(
        [nodes["error"].sum(), nodes["weight"].sum()], abs=0.01
    )


@pytest.mark.parametrize("threads", [1, 3])
def test_an_interrupted_search_ends_and_the_next_one_works(threads):
    calls = count()

    def interrupted(features):
        if next(calls) == 5:
            raise KeyboardInterrupt
        return know_nothing(features)

    searcher = Searcher(interrupted)
    searcher.move_to(Position.empty(9))
    with pytest.raises(KeyboardInterrupt):
        searcher.search(Budget(threads=threads))
    assert next(calls) < 1000
    searcher.search(Budget(visits=50))
    assert searcher.visits == 50
