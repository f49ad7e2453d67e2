import json
import shutil
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from faulty import faulty
from processes import SIXSIDES, in_process

ANY, FIRST = "py:agents.py:any_cell", "py:agents.py:first_cell"
SMALL = ("--size", "5", "--games", "4", "--jobs", "1", "--progress", "progress")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).with_name("agents.py"), tmp_path)
    monkeypatch.chdir(tmp_path)


def play(*arguments):
    done = in_process("tournament", *SMALL, "--json", *arguments)
    return json.loads(done.stdout), done


def kept_games(file="progress"):
    entries = [json.loads(line) for line in Path(file).read_text().splitlines() if line[-1] == "}"]
    return sorted((e["players"], e["number"], e["moves"]) for e in entries if "moves" in e)


def test_the_report_in_words():
    done = in_process("tournament", "easy", faulty("resign"), *SMALL, "--anchor", "easy")
    lines = [line.replace(faulty("resign"), "quitter").split() for line in done.stdout.splitlines()]
    assert lines[1][:-1] == ["1", "easy", "0", "the", "anchor", "100.0%", "4/4"]
    assert lines[2][:-1] == ["2", "quitter", "-361", "below", "-7", "0.0%", "0/4"]
    assert lines[5:] == [["1", "easy", ".", "4-0"], ["2", "quitter", "0-4", "."]]


def test_more_games_and_a_new_player_extend_it_to_what_one_run_gives():
    first, _ = play("easy", "medium", "--games", 2, "--sgf", "games.sgf")
    report, done = play(ANY, "medium", "easy", "--sgf", "games.sgf")
    assert "holds 2 of the 12 games" in done.stderr
    assert len(Path("games.sgf").read_text().splitlines()) == 12
    whole, _ = play("easy", ANY, "medium", "--seed", first["seed"], "--progress", "whole")
    assert (kept_games(), report["wins"]) == (kept_games("whole"), whole["wins"])
    fewer, done = play("easy", "medium", "--games", 2)
    assert (fewer["wins"], len(kept_games())) == (first["wins"], 12)


def test_with_no_file_named_the_same_settings_go_on_and_others_begin_anew():
    said = [
        in_process("tournament", "easy", "medium", "--games", 2, "--jobs", 1, "--size", size).stderr
        for size in (4, 5, 4)
    ]
    assert ["holds 2 of the 2" in text for text in said] == [False, False, True]


def test_it_goes_on_after_a_kill_and_a_torn_line():
    players, stall = ("easy", "medium", "py:agents.py:stalls"), Path("stall")
    stall.touch()
    with subprocess.Popen([*SIXSIDES, "tournament", *players, *SMALL, "--jobs", "2"]) as running:
        while running.poll() is None and not (agent := stall.read_text()):
            time.sleep(0.05)
        running.kill()
    while _is_alive(int(agent)):
        time.sleep(0.05)
    stall.unlink()
    before = kept_games()
    with Path("progress").open("a") as file:
        file.write('{"players": ["easy", "med')
    report, done = play(*players)
    assert f"holds {len(before)} of the 12" in done.stderr
    play(*players, "--seed", report["seed"], "--progress", "whole")
    assert kept_games() == kept_games("whole")


def _is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("broken", ["py:agents.py:dies", "py:agents.py:absent", "gtp:no-such"])
def test_a_broken_player_costs_the_others_nothing(broken):
    report, done = play("easy", broken, "medium", "--seed", 0)
    assert (done.returncode, report["players"][-1]) == (1, broken)
    assert [row["games"] for row in report["ratings"]] == [4, 4, 0]
    last = report["ratings"][-1]
    assert (last["elo"], last["faults"], last["withdrawn"]) == (None, 3, True)


def test_a_changed_agent_plays_again_and_so_does_one_that_is_asked_to():
    play("easy", "medium", FIRST)
    with Path("agents.py").open("a") as file:
        file.write("first_cell = lambda game: 'resign'\n")
    report, done = play("easy", "medium", FIRST)
    assert f"{FIRST} has changed since 8 games" in done.stderr
    assert (report["players"][-1], report["wins"][-1]) == (FIRST, [0, 0, 0])
    assert "holds 4 of the 12" in play("easy", "medium", FIRST, "--replay", "easy")[1].stderr
    assert "holds 12 of the 12" in play("easy", "medium", FIRST)[1].stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 6", "progress was played with --size 5: use its settings"),
        ("--swap", "without --swap"),
        ("--visits 5", "without --visits"),
        ("--seed 1", "with --seed 0"),
        ("--openings openings", "without --openings"),
        ("--progress agents.py", "agents.py is not a tournament's progress"),
        ("--progress newer", "from another version"),
        ("--sgf progress", "must be two files"),
        ("--anchor hard", "hard is not one of the players"),
        ("--games 3", "must be even"),
        ("easy", "easy is named twice"),
        ("mastre", "there is no level"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(arguments, cause):
    play("easy", "medium", "--seed", 0)
    Path("openings").write_text("a1")
    Path("newer").write_text('{"kind": "sixsides tournament", "format": 2}\n')
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = in_process("tournament", "easy", "medium", *SMALL, *arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
