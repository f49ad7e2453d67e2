"""Python functions as players, the swap rule and openings, by the command and the library."""

import json
import random
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import sixsides
from faulty import faulty
from processes import SIXSIDES, in_process
from sixsides import Action, Cell, Game, SixsidesError
from sixsides.arena.openings import read_openings
from sixsides.arena.remote import RemoteEngine

AGENTS = f"py:{Path(__file__).with_name('agents.py')}"
SMALL = ("--size", 4, "--games", 2, "--jobs", 1)


def any_move(game):
    return random.choice(game.legal_moves())


def test_a_closure_is_called_in_this_process():
    seen = []

    def agent(game):
        seen.append(game)
        return Cell(*np.array(game.legal_moves()[0]))

    result = sixsides.match(agent, "hard", size=7, games=4, seed=1)
    assert (result.wins, result.share, len(result.games)) == ((0, 4), 0, 4)
    assert seen[0] == result.games[0].undo(len(result.games[0].moves) - 2)
    assert repr(result) == "<Match: agent 0 - 4 hard, Elo -inf (-inf to -7)>"
    assert [r.header("PB") for r in sixsides.read_records(result.sgf())] == ["agent", "hard"] * 2


def test_a_seed_repeats_an_agents_draws_and_leaves_the_callers_alone():
    before = random.getstate()
    one, other = (sixsides.match(any_move, any_move, size=5, games=4, seed=3) for _ in range(2))
    assert (one.games, random.getstate()) == (other.games, before)


def test_a_script_with_no_main_guard_runs_once_and_its_workers_play_the_same_games(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import random, sixsides\n"
        "print('began', flush=True)\n"
        "def pick(game): return random.choice(game.legal_moves())\n"
        "play = lambda jobs: sixsides.match(pick, lambda g: pick(g), 4, 4, seed=1, jobs=jobs)\n"
        "print(play(2).games == play(1).games)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("began\nTrue\n", "")


@pytest.mark.parametrize("players", ["'py:own.py:pick', 'easy'", "pick, pick, jobs=2"])
def test_a_module_that_plays_itself_on_import_is_stopped(players, tmp_path):
    (tmp_path / "own.py").write_text(
        "import os, sixsides\n"
        "os.environ['DEPTH'] = depth = os.environ.get('DEPTH', '') + '+'\n"
        "assert len(depth) < 3\n"
        "def pick(game): return game.legal_moves()[0]\n"
        f"sixsides.match({players}, size=3, games=2)\n"
    )
    command = [sys.executable, "-c", "import own"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert "starts a match when it is imported" in done.stderr


def test_the_library_raises_an_agents_error_or_counts_it():
    def broken(game):
        return 1 / 0

    with pytest.raises(SixsidesError, match=r"(?s)broken crashed: ZeroDiv.*return 1 / 0") as raised:
        sixsides.match(any_move, broken, size=4, openings=["a1"])
    assert (raised.value.game, raised.value.result.faults) == (Game.new(4).play("a1"), (0, 1))
    assert sixsides.match(any_move, broken, 4, 4, stop_at_fault=False).faults == (0, 4)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"games": 3}, "must be even"),
        ({"games": 0}, "games must be a whole number from 1"),
        ({"seed": -1}, "seed must be a whole number from 0"),
        ({"seconds": 0}, "seconds must be above 0"),
        ({"openings": []}, "there are no openings"),
        ({"openings": ["a1", "a1 a1"]}, "opening 2: move 2: a1 is already taken"),
        ({"openings": "missing.txt"}, "cannot load the file 'missing.txt'"),
        ({"openings": [Game.new(3)], "size": 4}, "opening 1: its board is 3x3, not 4x4"),
    ],
)
def test_the_library_names_bad_input(keywords, cause):
    with pytest.raises(SixsidesError, match=cause):
        sixsides.match(any_move, any_move, **keywords)


@pytest.mark.parametrize(
    ("agent", "words"),
    [
        ("raises", ["crashed: KeyError: 'missing'", 'return _weights()["missing"]', "so far: "]),
        ("illegal", ["illegal move: z9 is off the 4x4 board"]),
        ("forgetful", ["it returned None"]),
        ("exits", ["SystemExit: no GPU"]),
        ("dies", ["crashed: it "]),
        ("hangs", ["hung: no answer to move 2 in 0.5 s"]),
    ],
)
def test_an_agents_own_error_is_shown(agent, words):
    timeout = 0.5 if agent == "hangs" else 60
    done = in_process("match", "easy", f"{AGENTS}:{agent}", *SMALL, "--timeout", timeout, "--json")
    assert (done.returncode, json.loads(done.stdout)["faults"]) == (1, [0, 2])
    assert [done.stderr.count(text) > 0 for text in words] == [True] * len(words)
    assert done.stderr.count("Traceback") <= 1
    assert "functions.py" not in done.stderr


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("py:mine.py:play", ["No module named 'absent'", 'mine.py", line 1', "import absent"]),
        ("py:typo:play", ["SyntaxError", "def play(:"]),
        ("py:json:play", ["has no attribute 'play'"]),
        ("py:math:pi", ["pi is not a function"]),
        ("py:other.py:play", ["there is no file 'other.py'"]),
        ("py:mine.py", ["write py:FILE.py:FUNCTION"]),
    ],
)
def test_an_agent_that_cannot_be_loaded_is_refused(player, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("import absent\n")
    Path("typo.py").write_text("def play(:\n")
    done = in_process("match", player, "easy", *SMALL)
    assert (done.returncode, done.stdout) == (1, "")
    assert [text for text in words if text not in done.stderr] == []
    assert "host.py" not in done.stderr


def test_each_agent_has_modules_of_its_own_and_loads_them_once(tmp_path):
    for name, move in (("one", "'resign'"), ("other", "game.legal_moves()[0]")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "agent.py").write_text("from model import play\n")
        (tmp_path / name / "model.py").write_text(f"print('loaded')\nplay = lambda game: {move}\n")
    players = (f"py:{tmp_path / name}/agent.py:play" for name in ("one", "other"))
    done = in_process("match", *players, *SMALL, "--json")
    assert (json.loads(done.stdout)["wins"], done.stderr) == ([0, 2], "loaded\n" * 2)


def test_what_an_agent_prints_goes_to_stderr():
    command = [*SIXSIDES, "match", "py:agents:chatty", "easy", *map(str, SMALL[:4]), "--json"]
    done = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, text=True)
    assert sum(json.loads(done.stdout)["wins"]) == 2
    assert "thinking\nthinking in C\n" in done.stderr


def test_a_gtp_engine_follows_a_swap_and_setup_stones(monkeypatch):
    engine = "gtp:" + shlex.join([*SIXSIDES, "gtp", "--level", "hard"])
    boards, choose = [], RemoteEngine.choose

    def compare(remote, game, *rest):
        decision = choose(remote, game, *rest)
        boards.append((remote.ask("showboard"), game.play(decision.move)))
        return decision

    def swapper(game):
        return Action.SWAP if game.can_swap else game.legal_moves()[0]

    monkeypatch.setattr(RemoteEngine, "choose", compare)
    openings = ["d2", "(;SZ[5]AB[a1][b1]AW[c1]PL[W])"]
    result = sixsides.match(engine, swapper, size=5, swap=True, openings=openings)
    assert [game.moves[1] for game in result.games[:2]] == [Action.SWAP] * 2
    assert boards
    for board, game in boards:
        assert _stones(board) == _stones(str(game))


def _stones(diagram):
    return [mark for mark in diagram if mark in "RB.XO"][-25:]


def test_with_the_swap_rule_the_players_choose_the_first_move(tmp_path):
    players, saved = (f"{AGENTS}:swapper", f"{AGENTS}:first_cell"), tmp_path / "games.sgf"
    assert in_process("match", *players, *SMALL, "--swap", "--sgf", saved).returncode == 0
    assert ";B[a1];W[swap-pieces]" in saved.read_text().splitlines()[1]
    assert sixsides.match(faulty("resign"), any_move, 4, 2, swap=True).wins == (0, 2)


@pytest.mark.parametrize(
    ("text", "openings"),
    [
        ("a3\nb4\nc2\n", ["a3", "b4", "c2"]),
        ("a3 f6\nb4 e5\n", ["a3 f6", "b4 e5"]),
        ("\ufeffA3, F6\r\n\r\nb4\r\na2 swap\r\n", ["a3 f6", "b4", "a2 swap"]),
        ("# not c2\nMy openings\na3  # or a4\nThe rest:\nb4", ["a3", "b4"]),
        ("Openings for 13x13\nm12\na13", ["m12", "a13"]),
        ("1. a3 f6\n2. d7 e5\n", ["a3 f6 d7 e5"]),
        ("1. a3 2. f6\n1. b4\n", ["a3 f6", "b4"]),
        ("https://hexworld.org/board/#11,a3f6\n#11,b4\nc2", ["a3 f6", "b4", "c2"]),
        ("(;SZ[7];B[a3])\n(;SZ[7];B[b4];W[d4])", ["a3", "b4 d4"]),
        ('{"width": 7, "moves": ["a3"]}\n{"width": 7, "moves": ["b4"]}', ["a3", "b4"]),
    ],
)
def test_a_file_of_openings_is_read_as_it_is_meant(text, openings, tmp_path):
    (file := tmp_path / "openings").write_bytes(text.encode())
    games = read_openings(str(file), None, swap=False)
    assert [" ".join(map(str, game.moves)) for game in games] == openings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a1\n\nz9\n", "line 3: move 1: z9 is off"),
        ("a1\nbb\n", "line 2: .*'bb'"),
        ("a1 resign", "line 1: this is a finished game"),
        ("(;SZ[7];B[a3])", "game 1: its board is 7x7, not 4x4"),
        ("# soon\n", "there are no openings"),
    ],
)
def test_a_bad_opening_is_named(text, cause, tmp_path):
    (file := tmp_path / "openings").write_text(text)
    with pytest.raises(SixsidesError, match=cause):
        read_openings(str(file), 4, swap=False)


def test_each_opening_of_a_file_is_played_from_both_colours(tmp_path):
    (file := tmp_path / "openings").write_text("Size: 4\na3\nb4 c2\n")
    saved = tmp_path / "games.sgf"
    in_process("match", "easy", "medium", "--openings", file, "--jobs", 1, "--sgf", saved)
    games = [
        (r.width, r.header("PB"), str(r.game().moves[0])) for r in sixsides.read_records(saved)
    ]
    assert games == [(4, red, move) for move in ("a3", "b4") for red in ("easy", "medium")]
