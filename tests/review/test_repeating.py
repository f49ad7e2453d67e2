"""Under a budget of visits, an analysis depends on nothing but the game and the seed."""

import itertools
import time
from threading import Event

import numpy as np
import pytest

import sixsides
from processes import in_process
from sixsides.engine.features import PLANES, encode_all
from sixsides.errors import SixsidesError
from sixsides.hex import Game
from sixsides.records import read_record
from sixsides.review.analysis import Analyst
from sixsides.review.game_review import review_game, steps_of
from sixsides.review.viewpoint import half_turned
from sixsides.runtime.budget import Budget

MOVES = "b2 d4 c5 d5 e3 c4 b4 c3"
STEPS = steps_of(read_record(MOVES, 8), swap_rule=True)
GAME = Game.new(8).play(*MOVES.split())


def race_the_clocks(monkeypatch):
    """Every look at a clock takes a minute, as on a machine that is hopelessly busy."""
    ticks = itertools.count(time.monotonic(), 60)
    for clock in ("monotonic", "perf_counter"):
        monkeypatch.setattr(time, clock, lambda: next(ticks))


@pytest.mark.parametrize("every_move", [False, True])
def test_an_analysis_needs_no_clock(monkeypatch, every_move):
    def analyses():
        return [*Analyst(seed=3).analyse(GAME, Budget(visits=150), every_move=every_move)]

    idle = analyses()
    race_the_clocks(monkeypatch)
    assert analyses() == idle


def test_a_review_needs_no_clock_and_does_not_depend_on_earlier_games(monkeypatch):
    fresh = [*review_game(STEPS, Analyst(), Budget(visits=30))]
    assert {bool(point.proven) for point in fresh[-1].points} == {False, True}
    assert [so_far.progress for so_far in fresh] == sorted(so_far.progress for so_far in fresh)
    used = Analyst()
    [*review_game(STEPS, used, Budget(visits=60))]
    race_the_clocks(monkeypatch)
    assert [*review_game(STEPS, used, Budget(visits=30))] == fresh


def test_a_review_by_visits_gives_way_and_stops():
    stop, turns = Event(), itertools.count()

    def give_way():
        if next(turns) == 500:
            stop.set()

    reviews = review_game(STEPS, Analyst(), Budget(visits=10**9, stop=stop, give_way=give_way))
    assert max(so_far.progress for so_far in reviews) < 1
    assert next(turns) < 510


def test_each_seed_has_an_opinion_of_its_own():
    game = Game.new(11, 10).play("c2", "f6")
    found = [sixsides.analyze(game, visits=100, seed=seed) for seed in (None, 0, 1, 2, 10**30, 1)]
    assert (found[0], found[2]) == (found[1], found[5])
    rates = {analysis.win_rate for analysis in found}
    assert len(rates) == 4
    assert max(rates) - min(rates) < 0.15


def test_turned_features_are_those_of_the_turned_board(rng):
    boards = rng.choice(np.array([0, 0, 0, 1, 2], np.int8), (20, 6, 8))
    upright, turned = np.zeros((2, 20, 6 * 8, PLANES), np.uint8)
    encode_all(upright, boards)
    encode_all(turned, boards[:, ::-1, ::-1].copy())
    assert (half_turned(upright.reshape(20, 6, 8, -1)).reshape(turned.shape) == turned).all()


@pytest.mark.parametrize("call", [sixsides.analyze, sixsides.review_game])
def test_a_seed_below_zero_is_refused(call):
    with pytest.raises(SixsidesError, match="a seed must be 0 or more"):
        call(GAME, visits=1, seed=-1)


@pytest.mark.parametrize("command", ["analyze", "review"])
def test_the_commands_repeat_or_say_why_not(command, monkeypatch):
    monkeypatch.setattr("sixsides.runtime.cores.core_count", lambda: 2)

    def run(*options):
        return in_process(command, "c2 f6 d7", "--json", *options)

    alone, threaded = (run("--visits", 20, "--seed", 5, "--threads", n) for n in (1, 2))
    assert alone.stdout == threaded.stdout != run("--visits", 20).stdout
    assert "Using one thread" in threaded.stderr
    assert "varies from run to run" in run("--visits", 20, "--threads", 2).stderr
    assert "only with --visits" in run("--seconds", 0.01, "--seed", 5).stderr
