import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from processes import sixsides
from sixsides.gtp.engine import Engine
from sixsides.gtp.protocol import LONGEST_LINE, converse
from sixsides.players import Budget


def replies(*commands, level="hard"):
    output = io.StringIO()
    converse(Engine(level, Budget(), 0).handle, io.StringIO("\n".join(commands)), output)
    return [reply.strip() for reply in output.getvalue().split("\n\n")[:-1]]


def test_a_hexgui_conversation():
    *setup, move, legal, _, restored = replies(
        "name",
        "version",
        "hexgui-analyze_commands",
        "boardsize 3 2",
        "clear_board",
        "play white a1",
        "play white B1",
        "play black c2",
        "showboard",
        "genmove white",
        "all_legal_moves",
        "undo",
        "all_legal_moves",
    )
    assert all(reply.startswith("=") for reply in setup)
    assert (move, legal, restored) == ("= c1", "= a2 b2", "= c1 a2 b2")


def test_setup_stones_may_go_on_after_a_connection():
    *plays, score, move = replies(
        "boardsize 2", "play b a1", "play b a2", "play w b1", "final_score", "genmove w"
    )
    assert (plays, score, move) == (["="] * 4, "= B+", "= resign")


def test_the_side_that_has_won_passes():
    assert replies("boardsize 1", "play b a1", "genmove b", "final_score")[2:] == ["= pass", "= B+"]


def test_the_swap_mirrors_the_stone_once_it_is_allowed():
    assert replies("play b f6", "play w swap-pieces")[1] == "? the swap rule is off in this game"
    *_, move, _, refusal = replies(
        "param_game allow_swap 1", "play b e6", "genmove w", "play b e6", "play w f5"
    )
    assert (move, refusal) == ("= swap-pieces", "? f5 is already taken by blue")


def test_a_swap_that_hexgui_replays_as_a_white_stone_is_not_swapped_back():
    assert "swap" not in replies("param_game allow_swap 1", "play white f6", "genmove black")[-1]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play white b2", "b2 is already taken by red"),
        ("play white d1", "d1 is off the 3x3 board"),
        ("play green a1", "'green' is not a colour"),
        ("play white", "missing a required argument: 'move'"),
        ("play-game a1 a1", "a1 is already taken"),
        ("boardsize 20 20", "1 to 19 cells a side, not 20"),
        ("boardsize x", "'x' is not a whole number"),
        ("genmove b w", "too many"),
        ("param_game allow_swap maybe", "allow_swap 0"),
        ("param_mohex max_time nan", "'nan' is not a number of seconds"),
        ("param_mohex ponder 1", "takes only max_time"),
        ("set_position black a1 white a1", "a1 is already taken"),
        ("loadsgf no-such-game.sgf", "cannot load the file"),
        ("play-game" + " pass" * 100_000, "at most 100,000 nodes"),
        ("name" + " " * 3 * LONGEST_LINE + "name", "at most 1,000,000 characters"),
        ("dance", "unknown command: 'dance'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(command, cause):
    *_, before, refusal, after = replies(
        "boardsize 3", "play b b2", "showboard", command, "showboard"
    )
    assert refusal.startswith("? ")
    assert cause in refusal
    assert before == after


WORDS = "play genmove undo boardsize clear_board play-game param_game allow_swap showboard"
WORDS += " final_score sixsides-win_rates b w 0 1 2 a1 b1 a2 b2 swap swap-pieces pass resign \u0663"
WORDS += " set_position time_left param_mohex max_time max_games all_legal_moves"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3), max_size=40))
def test_every_line_gets_one_reply(lines):
    answers = replies("boardsize 2", *map(" ".join, lines), level="robo-50")
    assert [answer[0] in "=?" for answer in answers] == [True] * (len(lines) + 1)


def test_a_client_may_send_any_number_of_commands_before_it_listens():
    assert replies(*["name"] * 1000, "name".ljust(LONGEST_LINE), "") == ["= Sixsides"] * 1001


def test_an_interrupt_is_heard_while_the_solver_compiles(monkeypatch):
    monkeypatch.setattr("sixsides.solver.is_ready", lambda _: False)
    assert replies("dfpn-solve-state black", "# interrupt") == ["= empty"]


def test_robo_reports_a_rate_for_each_cell():
    words = replies("boardsize 2", "play b a1", "sixsides-win_rates w", level="robo-50")[-1].split()
    assert words[1::2] == ["b1", "a2", "b2"]
    assert words[4] == "1.000"


def test_the_command_takes_ids_comments_crlf_and_an_interrupt():
    script = (
        "\ufeff7 name # who\r\n\r\nboardsize 19\r\ngenmove b\r\n# interrupt\r\nquit\r\nname\r\n"
    )
    done = sixsides("gtp", "--seconds", 3600, "--threads", 2, "--seed", 1, stdin=script)
    name, _, move, _, rest = done.stdout.split("\n\n")
    assert (done.returncode, name, move[:2], rest) == (0, "=7 Sixsides", "= ", "")
