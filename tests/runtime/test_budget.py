import math
from types import SimpleNamespace

import pytest

from sixsides.runtime.budget import Budget


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100, monotonic=lambda: clock.now)
    monkeypatch.setattr("sixsides.runtime.budget.time", clock)
    return clock


def test_time_runs_from_the_first_start(clock):
    budget = Budget(seconds=5)
    clock.now = 200
    assert not budget.has_ended
    budget = budget.start()
    clock.now = 204
    assert (budget.start().seconds_left, budget.has_ended) == (1, False)
    clock.now = 205
    assert budget.has_ended


def test_a_part_has_a_share_of_the_visits_and_ends_at_a_point_in_the_time(clock):
    whole = Budget(10, 200).start()
    clock.now = 103
    part = whole.part(0.25, until=0.8)
    assert (part.visits, part.deadline) == (50, 108)


def test_a_part_of_no_bound_has_none_unless_it_is_nothing():
    half, nothing = Budget().start().part(0.5, 0.5), Budget().start().part(0, 0)
    assert (half.most_visits, half.deadline) == (math.inf, math.inf)
    assert (nothing.most_visits, nothing.has_ended) == (0, True)


def test_a_tighter_bound_holds_and_a_looser_one_does_not(clock):
    budget = Budget(10, 200).start()
    clock.now = 107
    assert [budget.for_next(seconds).deadline for seconds in (1, 60)] == [108, 110]
    assert [budget.at_most(visits).visits for visits in (50, 500)] == [50, 200]


def test_a_stop_reaches_every_part():
    whole = Budget(3600).start()
    parts = [whole.part(0.5, 0.5), whole.at_most(5), whole.for_next(60)]
    whole.stop.set()
    assert [part.has_ended for part in parts] == [True] * 3


@pytest.mark.parametrize(
    ("seconds", "visits", "or_else", "replays"),
    [(None, None, 9, False), (2, None, 2, False), (None, 0, None, True), (2, 50, 2, False)],
)
def test_only_no_bound_gets_the_default_and_only_visits_replay(seconds, visits, or_else, replays):
    budget = Budget(seconds, visits)
    assert (budget.or_else(9).seconds, budget.replays_exactly) == (or_else, replays)
