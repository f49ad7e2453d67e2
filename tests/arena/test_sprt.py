import json
import math
from dataclasses import replace
from functools import cache

import pytest

from processes import in_process
from sixsides import SixsidesError
from sixsides.arena.match import Match, play_match
from sixsides.arena.score import expected_share
from sixsides.arena.sprt import PairTally, Sprt


@pytest.mark.parametrize("decided_by_colour", [0, 0.6])
@pytest.mark.parametrize(("gap", "right"), [(0, False), (100, True)])
def test_it_errs_about_one_time_in_twenty(rng, gap, right, decided_by_colour):
    """Even where most openings go to the same colour whoever plays it."""
    verdict_of = cache(Sprt(0, 100).verdict)
    chance = (expected_share(gap) - decided_by_colour / 2) / (1 - decided_by_colour)
    errors = 0
    for _ in range(300):
        pairs = [0, 0, 0]
        while (verdict := verdict_of(tuple(pairs))) is None:
            pairs[1 if rng.random() < decided_by_colour else rng.binomial(2, chance)] += 1
        errors += verdict is not right
    assert 3 <= errors <= 24


def test_a_clean_sweep_has_the_ratio_of_its_chances():
    ratio = 7 * math.log(expected_share(100) / 0.5)
    assert Sprt(0, 100).log_likelihood_ratio((0, 0, 7)) == pytest.approx(ratio, abs=1e-4)


def test_only_whole_and_new_pairs_count():
    first, second, third, fourth = play_match(Match(("hard", "easy"), 7, 4, seed=0))
    again = [replace(outcome, number=outcome.number + 8) for outcome in (first, second)]
    spoilt = replace(fourth, fault=(0, "hung"))
    assert PairTally([second, third, first, *again, spoilt]).pairs == (0, 0, 1)


@pytest.mark.parametrize(("players", "accepted"), [("hard easy", "high"), ("easy hard", "low")])
def test_the_command_stops_once_it_knows(players, accepted):
    done = in_process("match", *players.split(), "--sprt", 0, 100, "--jobs", 1, "--json")
    report = json.loads(done.stdout)
    assert report["sprt"]["accepted"] == accepted
    assert sum(report["wins"]) < 60


def test_the_command_says_when_the_games_ran_out():
    done = in_process("match", "hard", "easy", "--sprt", -5, 5, "--games", 2, "--jobs", 1)
    assert "the games ran out before it could tell -5 Elo from +5" in done.stdout


@pytest.mark.parametrize("gaps", [(10, 10), (10, 0), (0, math.inf), (math.nan, 1)])
def test_the_gaps_must_be_in_order(gaps):
    with pytest.raises(SixsidesError, match="a lower and a higher"):
        Sprt(*gaps)
