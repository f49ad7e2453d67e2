import numpy as np
import pytest

from exhaustive import perfect_winner, random_positions
from sixsides.engine.network import load_network
from sixsides.engine.search import absorb, evaluate, know_nothing, new_leaves
from sixsides.engine.tree import NONE, ROOT, WON, find_child, new_forest, plant
from sixsides.hex import Position
from sixsides.training import gumbel
from sixsides.training.gumbel import conclude, gather_contests, new_contests
from sixsides.training.selfplay import NODES_PER_EFFORT, TUNING

BOARD, CENTRE = Position.empty(5), 12
FALLING = np.linspace(1, 0, 25)
"""Noise that ranks the cells in their order."""


def liking(cell, logit):
    def evaluator(features):
        logits, values = know_nothing(features)
        logits[:, cell] = logit
        return logits, values

    return evaluator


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
        self.winner = contests.candidates[0, 0]
        self.value = conclude(forest, 0, self.winner, self.policy, self.move_values)
        nodes = forest.nodes[0]
        children = [find_child(nodes, ROOT, cell) for cell in range(cells)]
        self.visits = [0 if child == NONE else nodes[child]["visits"] for child in children]
        self.root = nodes[ROOT]
        self.priors = np.abs(forest.priors[0, ROOT])


@pytest.mark.parametrize("effort", [1, 3])
def test_each_round_halves_the_candidates_and_gives_them_more_visits(effort):
    contest = Contest(effort=effort, noise=FALLING)
    assert contest.visits == [effort * n for n in [8, 8, 5] + [3] * 3 + [1] * 6 + [0] * 13]
    assert contest.winner == 0


def test_an_obvious_move_meets_only_its_nearest_rival():
    contest = Contest(evaluator=liking(CENTRE, 7), noise=FALLING)
    assert (contest.winner, contest.visits[CENTRE], contest.visits[0]) == (CENTRE, 1, 1)
    assert sum(contest.visits) == 2


def test_noise_chooses_who_enters_and_nothing_after():
    contest = Contest(noise=FALLING[::-1])
    assert np.flatnonzero(contest.visits).tolist() == [*range(13, 25)]
    assert contest.winner == 13
    assert contest.policy[13:] == pytest.approx([contest.policy[13]] * 12)


def test_a_move_that_is_ruled_out_gets_no_visit_and_no_share():
    contest = Contest(noise=FALLING, allowed=np.arange(25) >= 22)
    assert contest.visits == [0] * 22 + [4, 4, 1]
    assert contest.policy == pytest.approx([0] * 22 + [1 / 3] * 3)


def test_the_last_candidate_wins_if_the_search_finds_it_best():
    def values_the_centre(features):
        holds = features[:, 2, 2, 1].astype(np.float32) - features[:, 2, 2, 2]
        return know_nothing(features)[0], holds / 280

    noise = np.roll(FALLING, CENTRE - 11)
    contest = Contest(evaluator=values_the_centre, noise=noise)
    assert contest.winner == contest.policy.argmax() == CENTRE
    assert contest.move_values[CENTRE] > 0.4


def test_searched_moves_share_what_the_others_give_up(rng):
    contest = Contest(BOARD, load_network(), noise=rng.gumbel(size=25))
    searched = np.array(contest.visits) > 0
    assert np.array_equal(searched, ~np.isnan(contest.move_values))
    kept, found = gumbel.UNSEARCHED_KEEP * contest.priors[~searched], contest.move_values[searched]
    gain = gumbel.VALUE_GAIN / (found.std() + gumbel.LEAST_SPREAD)
    shares = contest.priors[searched] ** gumbel.PRIOR_TRUST * np.exp(gain * found)
    assert contest.policy[~searched] == pytest.approx(kept, rel=1e-3)
    assert contest.policy[searched] == pytest.approx(
        (1 - kept.sum()) * shares / shares.sum(), rel=1e-3
    )
    assert contest.value == contest.move_values[contest.winner]


def test_a_disliked_move_that_is_as_good_gains_on_the_favourite():
    contest = Contest(evaluator=liking(0, 4), noise=FALLING)
    assert contest.policy[1] / contest.policy[0] > 4 * contest.priors[1] / contest.priors[0]


def test_a_forced_move_costs_no_search_and_keeps_the_whole_policy():
    contest = Contest(allowed=np.arange(25) == CENTRE)
    assert (contest.winner, sum(contest.visits)) == (CENTRE, 0)
    assert contest.policy[CENTRE] == pytest.approx(1)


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
