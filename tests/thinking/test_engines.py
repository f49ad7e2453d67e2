import os
import subprocess
import sys
from threading import Event

import pytest

from sixsides import Game
from sixsides.players import Budget, create_player
from sixsides.runtime import compilers
from sixsides.thinking.engines import ENGINES, FULL_SECONDS, MOST_IDLE, SOLVER, Engines

EMPTY = Game.new(9)
FIRST_RUN = """
from numba.core import event
from numpy.random import default_rng

from sixsides import Game, chemhex, review_game
from sixsides.chemhex.best import best_move
from sixsides.players import LEVELS, Budget, create_player
from sixsides.solver.insight import look_into
from sixsides.thinking.engines import ENGINES, EVERYTHING

with event.install_recorder("numba:compile") as compiled:
    ENGINES.load_together(*EVERYTHING)
    for game in (Game.new(5, swap_rule=True), Game.new(12, 11)):
        players = [create_player(level) for level in LEVELS]
        while not game.is_over:
            player = players[len(game.moves) % len(players)]
            game = game.play(player.choose(game, Budget(visits=20), default_rng(0)).move)
        look_into(game.undo(3))
        review_game(game, seconds=0.3)
    best_move(chemhex.Game.new("1"))
print([found.data["dispatcher"].py_func.__name__ for _, found in compiled.buffer])
"""


def test_on_an_empty_cache_other_processes_compile_all_that_play_needs(tmp_path):
    def start():
        environment = os.environ | {"SIXSIDES_CACHE": str(tmp_path)}
        command = [sys.executable, "-c", FIRST_RUN]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        return done.stdout, done.stderr

    assert start() == ("[]\n", "Compiling the engines, which are kept for next time.\n")
    assert start() == ("[]\n", "")


@pytest.mark.parametrize("python", ["missing", "false"])
def test_if_no_other_process_can_compile_this_one_does(monkeypatch, tmp_path, python):
    monkeypatch.setenv("SIXSIDES_CACHE", str(tmp_path))
    monkeypatch.setattr(sys, "executable", python)
    engines, parts = Engines(), ["os:getpid", "os:getcwd", "time:time"]
    engines.load_together(*parts)
    assert engines.has_loaded(*parts)


def test_a_part_is_given_to_the_compilers_once(monkeypatch, tmp_path):
    given, engines = [], Engines()
    monkeypatch.setenv("SIXSIDES_CACHE", str(tmp_path))
    monkeypatch.setattr(compilers, "compile_in_background", lambda parts, _: given.extend(parts))
    engines.load("os:getpid")
    engines.compile_ahead("os:getcwd", "os:getpid", "os:getcwd")
    engines.compile_ahead("time:time", "os:getcwd")
    assert given == ["os:getcwd", "time:time"]


def test_master_plays_while_the_solver_compiles_unless_it_must_replay(solver_is_compiling, rng):
    master, game = create_player("master"), Game.new(5).play("c3")
    assert master.choose(game, Budget(60, visits=3), rng).proven is None

    class Stop(Event):
        def wait(self, seconds):
            """The compiler ends while Master waits."""
            ENGINES._compiling.remove(SOLVER)

    assert master.choose(game, Budget(visits=3, stop=Stop()), rng).proven is game.to_move.opponent


def borrow(engines, game, kind="master", work=lambda: None):
    with engines.lend(kind, game.position, object) as engine:
        work()
        return engine


def test_each_game_gets_its_own_engine_back():
    engines = Engines()
    games = [EMPTY.play("e5", f"{column}1", f"{column}2") for column in "abcdefghi"]
    lent = [borrow(engines, game) for game in games]
    assert len(set(lent)) == len(games)
    assert [borrow(engines, game.play("a9", "b9")) for game in games] == lent
    assert [borrow(engines, game) for game in games] == lent


def test_an_engine_is_never_lent_twice_at_once_or_after_an_error():
    engines = Engines()
    with engines.lend("master", EMPTY.position, object) as first:
        assert borrow(engines, EMPTY) is not first
    assert borrow(engines, EMPTY) is first
    assert first not in (borrow(engines, EMPTY, "analyst"), borrow(engines, Game.new(8)))
    with pytest.raises(ZeroDivisionError):
        borrow(engines, EMPTY, work=lambda: 1 / 0)
    assert borrow(engines, EMPTY) is not first


@pytest.mark.parametrize(("seconds", "kept"), [(0, MOST_IDLE), (10 * FULL_SECONDS, 2)])
def test_few_engines_are_kept_and_fewer_with_large_trees(seconds, kept):
    work = []
    engines = Engines(clock=lambda: sum(work))
    lent = [borrow(engines, EMPTY, kind, lambda: work.append(seconds)) for kind in range(kept + 1)]
    assert borrow(engines, EMPTY, 1) is lent[1]
    assert borrow(engines, EMPTY, 0) is not lent[0]
