import json
import math
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from exhaustive import perfect_winner
from faulty import faulty
from processes import SIXSIDES, in_process
from sixsides import SixsidesError
from sixsides.arena.entrants import Entrant
from sixsides.arena.match import Match, play_game, play_match
from sixsides.arena.remote import RemoteEngine, launch
from sixsides.arena.score import Score, elo_gap
from sixsides.engine.network import SHIPPED_NETWORK
from sixsides.engine.tuning import Tuning, tuned
from sixsides.players.master import Master
from sixsides.runtime.workers import THIS_PROCESS, start_workers


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crash", "crashed"),
        ("hang", "hung"),
        ("refuse", "refused `genmove"),
        ("a1", "a1 is already taken"),
        ("z9", "z9 is off the 5x5 board"),
        ("swap-pieces", "the swap rule is off"),
        ("soon", "'soon' is not a cell"),
    ],
)
def test_a_fault_is_nobodys_win(fault, cause):
    match = Match(("easy", faulty(fault)), 5, 2, seed=0, timeout=0.3 if fault == "hang" else 60)
    outcome = play_game(match, 0)
    assert cause in outcome.fault[1]
    score = Score.of([outcome])
    assert (score.wins, score.faults) == ((0, 0), (0, 1))


def test_a_resignation_is_a_loss():
    score = Score.of(list(play_match(Match((faulty("resign"), "easy"), 5, 2, seed=0))))
    assert (score.wins, score.faults) == ((0, 2), (0, 0))


def test_a_pass_becomes_a_stone_and_the_engine_is_told_which(monkeypatch):
    asked, ask = [], RemoteEngine.ask
    monkeypatch.setattr(RemoteEngine, "ask", lambda *call: asked.append(call[1]) or ask(*call))
    outcome = play_game(Match(("hard", faulty("pass")), 5, 2, seed=0), 0)
    assert (outcome.fault, outcome.winner) == (None, 0)
    since_cleared = " ".join(asked).split("clear_board")[-2]
    assert re.findall(r"play \w+ (\w+)", since_cleared) == [*map(str, outcome.game.moves[:-2])]


def test_windows_splits_an_engines_command_itself(monkeypatch):
    def refuse(words, **_):
        raise OSError(f"given {words}")

    command = r'"C:\Program Files\MoHex\mohex.exe" --config "C:\a b.cfg"'
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(SixsidesError, match=re.escape(f"given {command}")), launch(command, 1):
        pass


def test_each_opening_is_played_from_both_colours_and_none_repeats():
    match = Match(("easy", "hard"), 11, 400, seed=1)
    openings = [tuple(match.opening(number)) for number in range(400)]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == 200


def test_the_openings_are_near_the_rim():
    match = Match(("easy", "hard"), 11, 40, seed=1)
    for [cell] in map(match.opening, range(40)):
        assert cell.column in (0, 10) or cell.row in (0, 1, 9, 10)


def test_parallel_games_are_the_same_games():
    match = Match(("robo-50", "easy"), 5, 6, seed=3)
    with start_workers(2) as workers:
        together = {outcome.number: outcome.game for outcome in play_match(match, workers)}
    assert {outcome.number: outcome.game for outcome in play_match(match)} == together


def test_the_interval_is_wilsons():
    score = Score((81, 182), (0, 0), (0, 0), (0, 0))
    assert score.share_interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Score((10, 0), (0, 0), (0, 0), (0, 0)).share_interval == pytest.approx(
        (0.7225, 1), abs=1e-4
    )
    assert [elo_gap(share) for share in (0, 0.5, 10 / 11)] == [-math.inf, 0, pytest.approx(400)]


def test_the_command_plays_its_own_gtp_engine_and_saves_the_games(tmp_path):
    engine, record = "gtp:" + shlex.join([*SIXSIDES, "gtp", "--level", "easy"]), tmp_path / "a.sgf"
    record.write_text("(;FF[4])\n")
    done = in_process("match", "hard", engine, "--games", 2, "--jobs", 1, "--sgf", record, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, sum(report["wins"]), report["faults"]) == (0, 2, [0, 0])
    earlier, first, second = record.read_text().splitlines()
    assert earlier == "(;FF[4])"
    assert "PB[hard]" in first
    assert "PW[hard]" in second


def test_the_command_reports_faults_and_fails():
    done = in_process("match", "easy", faulty("crash"), "--games", 2, "--jobs", 1)
    assert done.returncode == 1
    assert "easy 0 - 0" in done.stdout
    assert "Game 2: " in done.stderr
    assert "crashed" in done.stderr
    assert "loading layer 49999\n  \ufffd[31mout of memory\n" in done.stderr
    assert "layer 0" not in done.stderr


def test_each_player_may_have_a_budget_and_a_search_of_its_own(monkeypatch):
    seen, choose = set(), Master.choose

    def spy(master, game, budget, rng):
        seen.add((budget.seconds, budget.visits, master._thinker.tuning.exploration))
        return choose(master, game, budget, rng)

    match = Match(("master@visits=7,exploration=2", "master"), 4, 2, seed=0, seconds=0.01)
    play_game(match, 0)  # Loads the kernels, with budgets of its own.
    monkeypatch.setattr(Master, "choose", spy)
    play_game(match, 0)
    assert seen == {(None, 7, 2), (0.01, None, Tuning().exploration)}


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("master@visits=0", "visits must be a whole number"),
        ("master@visits=2.5", "visits must be a whole number"),
        ("master@seconds=nan", "seconds must be above 0"),
        ("master@seconds=fast", "is not a name and a number"),
        ("master@visits=1,visits=2", "set twice"),
        ("master@speed=1", "no 'speed': choose from exploration"),
        ("master@temperature=0", "temperature must be from 0.1 to 10"),
        ("expert@exploration=1", "takes only seconds and visits"),
        ("mastre@visits=1", "there is no level"),
    ],
)
def test_a_bad_setting_is_named(player, cause):
    with pytest.raises(SixsidesError, match=cause):
        Match((player, "easy"), 5, 2, seed=0)


@pytest.mark.parametrize("name", ["network:a@b/c.onnx", "network:a@b=1/c", "gtp:ssh a@b=1"])
def test_an_at_sign_in_a_path_or_a_command_is_no_setting(name):
    assert Entrant.parse(name) == Entrant(name)


def test_every_constant_of_the_search_can_be_set():
    assert tuned(Tuning()._asdict()) == Tuning()


def test_master_resigns_only_when_asked_to_and_only_when_lost():
    for resigns in (False, True):
        match = Match(("master", "master"), 4, 2, seed=0, visits=50, resigns=resigns)
        game = play_game(match, 0).game
        assert (game.position.winner is None) == resigns
        assert game.winner is perfect_winner(game.position)


def test_a_repeated_game_is_counted_once():
    outcome = play_game(Match(("easy", "easy"), 5, 2, seed=0), 0)
    score = Score.of([outcome, outcome])
    assert (sum(score.wins), score.repeats) == (1, 1)
    from_the_other_seat = Score.of([outcome, replace(outcome, number=1)])
    assert (from_the_other_seat.wins, from_the_other_seat.repeats) == ((1, 1), 0)


def test_a_network_file_is_read_once_before_the_games(tmp_path):
    network = Path(shutil.copy(SHIPPED_NETWORK, tmp_path))
    match = Match((f"network:{network}", "easy"), 3, 2, seed=0, visits=2)
    played = play_match(match, THIS_PROCESS)
    network.unlink()
    assert [outcome.game.is_over for outcome in played] == [True, True]
    with pytest.raises(SixsidesError, match="cannot read the network"):
        play_match(match, THIS_PROCESS)
