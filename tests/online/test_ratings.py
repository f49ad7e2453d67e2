from random import Random

import pytest

from sixsides.online.ratings import ANCHORS, NEWCOMER, Rating, after_game, level_for


def rating_after(games, strength, chance):
    """Of a player who always takes the level that is said to suit them."""
    rating = NEWCOMER
    for _ in range(games):
        level = Rating(ANCHORS[level_for(rating)], 0)
        if chance.random() < 1 / (1 + 10 ** ((level.mean - strength) / 400)):
            rating, _ = after_game(rating, level)
        else:
            _, rating = after_game(level, rating)
    return rating


@pytest.mark.parametrize("games", [5, 20, 60])
def test_the_stated_range_holds_a_lone_players_true_rating(games):
    chance = Random(games)
    strengths = [chance.gauss(*NEWCOMER) for _ in range(200)]
    found = [(rating_after(games, strength, chance), strength) for strength in strengths]
    assert sum(abs(it.mean - strength) < 2 * it.deviation for it, strength in found) >= 180
    assert sorted(it.deviation for it, _ in found)[100] < {5: 310, 20: 135, 60: 95}[games]


@pytest.mark.parametrize("level", ["easy", "hard", "champion"])
def test_twenty_games_find_the_level_that_suits(level):
    found = [rating_after(20, ANCHORS[level], Random(seed)).mean for seed in range(21)]
    assert abs(sorted(found)[10] - ANCHORS[level]) < 200


def test_a_lead_of_400_is_odds_of_ten_to_one():
    strong, weak = Rating(1400, 1), Rating(1000, 1)
    gain, loss = (
        abs(it.mean - 1400) for it in (after_game(strong, weak)[0], after_game(weak, strong)[1])
    )
    assert loss / gain == pytest.approx(10, 0.05)
