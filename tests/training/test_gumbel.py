import numpy as np
import pytest

from exhaustive import perfect_winner, random_positions
from sixsides.engine.network import load_network
from sixsides.engine.search import absorb, evaluate, know_nothing, new_leaves
from sixsides.engine.tree import NONE, ROOT, WON, find_child, new_forest, plant
from sixsides.hex import Position
from sixsides.training.gumbel import VALUE_GAIN, conclude, gather_contests, new_contests
from sixsides.training.selfplay import NODES_PER_EFFORT, TUNING

BOARD, CENTRE = Position.empty(5), 12
FALLING = np.linspace(1, 0, 25)
"""Noise that ranks the cells in their order."""


class Contest:
    """One root's, run to its end."""

    def __init__(self, position=BOARD, evaluator=know_nothing, effort=1, noise=0, allowed=True):
        cells, shape = len(position.cells), (position.width, position.height)
        forest = new_forest(1, NODES_PER_EFFORT * effort, *shape, TUNING)
        contests, leaves = new_contests(1, cells), new_leaves(1, cells)
        contests.noise[0], contests.allowed[0] = noise, allowed
        plant(forest, 0, position)
        while gather_contests(forest, contests, leaves, effort):
            absorb(forest, leaves, *evaluate(evaluator, leaves, 1, *shape))
        self.policy, self.move_values = np.empty((2, cells), np.float32)
        self.value = conclude(forest, 0, self.policy, self.move_values)
        nodes = forest.nodes[0]
        children = [find_child(nodes, ROOT, cell) for cell in range(cells)]
        self.visits = [0 if child == NONE else nodes[child]["visits"] for child in children]
        self.winner, self.root = contests.candidates[0, 0], nodes[ROOT]
        self.priors = np.abs(forest.priors[0, ROOT])


@pytest.mark.parametrize("effort", [1, 3])
def test_each_round_halves_the_candidates_and_gives_them_more_visits(effort):
    contest = Contest(effort=effort, noise=FALLING)
    assert contest.visits == [effort * each for each in (6, 6, 3, 3, 1, 1, 1, 1)] + [0] * 17
    assert contest.winner == 0


def test_an_obvious_move_meets_only_its_nearest_rival():
    contest = Contest(noise=FALLING + 7 * (np.arange(25) == CENTRE))
    assert (contest.winner, contest.visits[CENTRE], contest.visits[0]) == (CENTRE, 1, 1)
    assert sum(contest.visits) == 2


def test_noise_chooses_the_move_but_is_not_learnt():
    contest = Contest(noise=FALLING[::-1])
    assert contest.winner == 24
    assert contest.policy == pytest.approx([1 / 25] * 25)


def test_a_move_that_is_ruled_out_gets_no_visit_and_no_share():
    contest = Contest(noise=FALLING, allowed=np.arange(25) >= 22)
    assert contest.visits == [0] * 22 + [4, 4, 1]
    assert contest.policy == pytest.approx([0] * 22 + [1 / 3] * 3)


def test_the_last_candidate_wins_if_the_search_finds_it_best():
    def values_the_centre(features):
        holds = features[:, 2, 2, 1].astype(np.float32) - features[:, 2, 2, 2]
        return know_nothing(features)[0], holds / 280

    noise = np.roll(FALLING, CENTRE - 7)
    contest = Contest(evaluator=values_the_centre, noise=noise)
    assert contest.winner == contest.policy.argmax() == CENTRE
    assert contest.move_values[CENTRE] > 0.4


def test_the_improved_policy_is_the_paper_s(rng):
    """Softmax of the logits plus the scaled values, with the mixed value for unsearched moves."""
    contest = Contest(BOARD, load_network(), noise=rng.gumbel(size=25))
    priors, found, visits = contest.priors, contest.move_values, sum(contest.visits)
    searched = np.array(contest.visits) > 0
    assert np.array_equal(searched, ~np.isnan(found))
    average = np.average(found[searched], weights=priors[searched])
    mixed = (contest.root["estimate"] + visits * average) / (1 + visits)
    shares = priors * np.exp(VALUE_GAIN * np.where(searched, found, mixed))
    assert contest.policy == pytest.approx(shares / shares.sum(), rel=1e-3)
    expected = np.average(found[searched], weights=shares[searched])
    assert contest.value == pytest.approx(expected, abs=1e-4)


def test_with_no_knowledge_it_finds_wins_and_teaches_them():
    deep_wins = 0
    for position in random_positions(200, seed=9, most_empty=8):
        contest, mover = Contest(position, effort=4), position.to_move
        if contest.root["proof"]:
            assert contest.value == (1 if perfect_winner(position) is mover else -1)
        if contest.root["proof"] == WON:
            for index in (contest.winner, contest.policy.argmax()):
                assert perfect_winner(position.play(position.cells[index])) is mover
            deep_wins += contest.root["plies"] > 1
    assert deep_wins >= 10
