import json

import pytest

from processes import in_process
from sixsides.cli.output import follow


def run(*arguments):
    done = in_process(*arguments)
    return done.stderr if done.returncode else done.stdout


def test_analyze_proves_what_it_can():
    text = run("analyze", "a1", "--size", 3, "--top", 2, "--seconds", 60)
    assert "Blue to move. Blue wins, proven." in text
    best, second = text.splitlines()[-2:]
    assert best.split()[:4] == ["1", "b2", "proven", "win"]
    assert "proven loss" in second


def test_analyze_estimates_the_rest_at_any_move():
    found = json.loads(run("analyze", "f6 swap c3", "--move", 1, "--visits", 50, "--json"))
    assert (found["to_move"], found["proven"], found["visits"]) == ("blue", None, 50)
    assert "swap" in [candidate["move"] for candidate in found["candidates"]]


def test_analyze_draws_the_swap_map():
    rows = run("analyze", "", "--size", 3, "--map").splitlines()[1:4]
    assert ["".join(row.split()[1:4]) for row in rows] == ["LLW", "WWW", "WLL"]


def test_analyze_a_finished_game():
    assert run("analyze", "a1", "--size", 1, "--map").endswith("Red won by connection.\n")


def test_review_names_the_turning_point_and_keeps_names_as_text(tmp_path):
    (game := tmp_path / "game.sgf").write_text("(;SZ[3]PB[\x1b[2JAnn];B[a1];W[c3];B[b2];W[resign])")
    text = run("review", game, "--seconds", 60)
    assert "\x1b" not in text
    assert "Turning point: move 2, c3, took Blue from a proven win to a loss. Better: b2" in text
    found = json.loads(run("review", game, "--seconds", 60, "--json"))
    assert [move["proven"] for move in found["moves"]] == ["blue", "red", "red", "red"]
    assert (found["turning_point"], found["mistakes"][0]["grade"]) == (2, "blunder")


def test_progress_off_a_terminal_is_a_few_shares(capsys):
    assert follow(iter([0, 0.04, 0.25, 0.26, 1.2]), float, "Reviewing") == 1.2
    assert capsys.readouterr().err == "Reviewing: 25%\nReviewing: 100%\n"


def test_review_a_game_with_no_moves():
    assert run("review", "", "--size", 3).endswith("The game has no moves.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyze", "a1 a1"], "game 1, move 2: a1 is already taken by red"),
        (["analyze", "a1", "--move", 2], "there is no move 2: the game has 1"),
        (["review", "no/such.sgf"], "there is no file"),
        (["review", "a1", "--seconds", 0], "above 0"),
        (["analyze", "a1", "--visits", 10**400], "--visits"),
        (["review", "pass " * 1001], "at most 1,000 moves"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    assert cause in run(*arguments)
