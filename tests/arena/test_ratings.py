import math
from itertools import combinations

import numpy as np
import pytest

from sixsides.arena.ratings import fit_ratings, middle_player
from sixsides.arena.score import Score, elo_gap, expected_share


@pytest.mark.parametrize("wins", [(81, 182), (1, 1), (20, 0), (0, 2), (9999, 1)])
def test_two_players_get_the_interval_of_their_match(wins):
    _, low, high = fit_ratings([[0, wins[0]], [wins[1], 0]], anchor=1)[0]
    wilsons = map(elo_gap, Score(wins, (0, 0), (0, 0), (0, 0)).share_interval)
    assert [low, high] == pytest.approx([*wilsons], abs=0.5)


def test_ratings_that_explain_the_scores_exactly_are_found():
    truth = [0, 150, -300, 420]
    wins = [[round(1e6 * expected_share(a - b)) * (a != b) for b in truth] for a in truth]
    assert [rating.elo for rating in fit_ratings(wins, 0)] == pytest.approx(truth, abs=0.1)


def test_a_ladder_of_clean_sweeps_is_in_order_and_open_ended():
    wins = [[20 * (a > b) for b in range(5)] for a in range(5)]
    assert middle_player(wins) == 2
    ratings = fit_ratings(wins, 2)
    assert np.diff([rating.elo for rating in ratings]) == pytest.approx([641] * 4, abs=10)
    assert [rating.low for rating in ratings[:2]] == [-math.inf] * 2
    assert all(0 < low < elo < high == math.inf for elo, low, high in ratings[3:])


def test_a_player_with_no_games_has_no_rating():
    wins = [[0, 0, 0], [0, 0, 3], [0, 1, 0]]
    absent, *others = fit_ratings(wins, middle_player(wins))
    assert math.isnan(absent.elo)
    assert [rating.elo for rating in others] == pytest.approx([0, elo_gap(1 / 4)], abs=0.1)


@pytest.mark.parametrize(
    ("truth", "games"),
    [([0, 60, 150, 300], 20), ([0, 400, 800, 1600], 20), ([0, 100, 500], 4)],
    ids=["close", "mostly sweeps", "few games"],
)
def test_the_intervals_hold_the_true_gap_95_times_in_100(truth, games, rng):
    held = []
    for _ in range(200):
        wins = np.zeros((len(truth), len(truth)), int)
        for a, b in combinations(range(len(truth)), 2):
            wins[a, b] = rng.binomial(games, expected_share(truth[a] - truth[b]))
            wins[b, a] = games - wins[a, b]
        anchor = middle_player(wins)
        for player, (_, low, high) in enumerate(fit_ratings(wins, anchor)):
            if player != anchor:
                held.append(low <= truth[player] - truth[anchor] <= high)
    print(f"coverage {np.mean(held):.3f}")
    assert 0.92 < np.mean(held) < 0.99
