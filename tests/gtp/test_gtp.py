import io
from threading import Event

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
    assert replies("play b f6", "play w swap-pieces")[1] == (
        "? illegal move: the swap rule is off in this game"
    )
    *_, move, _, refusal = replies(
        "param_game allow_swap 1", "play b e6", "genmove w", "play b e6", "play w f5"
    )
    assert (move, refusal) == ("= swap-pieces", "? illegal move: f5 is already taken by blue")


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


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play w b2", "illegal move"),
        ("play w d1", "illegal move"),
        ("boardsize 25", "unacceptable size"),
        ("rectangular_boardsize 3 0", "unacceptable size"),
        ("clear_board\nundo", "cannot undo"),
        ("final_score", "cannot score"),
        ("loadsgf no-such-game.sgf", "cannot load file"),
        ("play w 22", "syntax error"),
        ("genmove", "syntax error"),
        ("komi much", "syntax error"),
        ("time_settings 60 -1 0", "syntax error"),
        ("time_left b 60 -1", "syntax error"),
        ("kata-analyze green", "syntax error"),
        ("kata-analyze b 10 maxmoves", "syntax error"),
        ("lz-analyze b avoid b a1 1", "syntax error"),
    ],
)
def test_a_refusal_begins_with_the_protocol_s_own_words(command, words):
    assert replies("boardsize 3", "play b b2", command)[-1].startswith(f"? {words}: ")


@pytest.mark.parametrize("size", ["rectangular_boardsize 3 1", "boardsize 3:1"])
def test_a_go_client_sets_up_a_game(size):
    setup = [size, "komi -7.5", "time_settings 300 30 5", "clear_\x00board\x1b", "clear_cache"]
    assert replies(*setup, "all_legal_moves") == ["="] * 5 + ["= a1 b1 c1"]


def test_undo_takes_back_a_stone_across_the_engine_s_pass_but_not_across_the_client_s():
    won = ["boardsize 2", "play b a1", "play b a2"]
    assert replies(*won, "genmove b", "undo", "all_legal_moves")[3::2] == ["= pass", "= b1 a2 b2"]
    assert replies(*won, "play w pass", "undo", "all_legal_moves")[-1] == "= b1 b2"


@pytest.mark.parametrize(("length", "most"), [(0, 258), (100_000, 6)])
def test_a_flood_of_commands_is_left_in_the_pipe(length, most):
    class Flood(io.StringIO):
        read_ahead = 0

        def readline(self, _):
            self.read_ahead += 1
            if self.read_ahead > most:
                overrun.set()
            return "" if overrun.is_set() else "quit".ljust(length) + "\n"

    def handle(*_):
        overrun.wait(0.3)
        return ""

    overrun = Event()
    converse(handle, Flood(), io.StringIO())
    assert not overrun.is_set()


WORDS = "play genmove undo boardsize clear_board play-game param_game allow_swap showboard"
WORDS += " final_score sixsides-win_rates b w 0 1 2 a1 b1 a2 b2 swap swap-pieces pass resign \u0663"
WORDS += " set_position time_left param_mohex max_time max_games all_legal_moves"
WORDS += " time_settings komi rectangular_boardsize"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3), max_size=40))
def test_every_line_gets_one_reply(lines):
    answers = replies("boardsize 2", *map(" ".join, lines), level="robo-50")
    assert [answer[0] in "=?" for answer in answers] == [True] * (len(lines) + 1)


def test_a_client_may_send_any_number_of_commands_before_it_listens():
    assert replies(*["name"] * 1000, "name".ljust(LONGEST_LINE), "") == ["= Sixsides"] * 1001


def test_an_interrupt_is_heard_while_the_solver_compiles(solver_is_compiling):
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
