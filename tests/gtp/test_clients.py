"""The conversations that HexGui and PlayHex's workers hold, and what they make of the replies."""

import os
import re
from contextlib import contextmanager
from threading import Event, Thread

import pytest

from sixsides.gtp.budgets import Budgets
from sixsides.gtp.engine import Engine
from sixsides.gtp.info_lines import InfoRequest, write_kata_info, write_leela_info
from sixsides.gtp.protocol import converse
from sixsides.hex import Cell, Colour, Position
from sixsides.players import Budget
from sixsides.review.snapshot import Candidate, Snapshot

CELL = r"[a-s]\d+"
KATA = re.compile(
    rf"gogui-gfx:\nkata(\ninfo move {CELL} visits \d+ winrate [01]\.\d+ scoreLead 0 order \d+)+"
)


class Client:
    """Sends a command only once the last is answered, and keeps the live output apart."""

    def __init__(self, commands, replies):
        self._commands, self._replies = commands, replies
        self.live = []

    def send(self, line):
        print(line, file=self._commands, flush=True)

    def line(self):
        return self._replies.readline().rstrip("\n")

    def block(self):
        return "".join(iter(self._replies.readline, "\n")).rstrip("\n")

    def reply(self):
        while (block := self.block()).startswith("gogui-gfx:"):
            self.live.append(block)
        assert block.startswith("="), block
        return block[1:].strip()

    def ask(self, *commands):
        for command in commands:
            self.send(command)
            reply = self.reply()
        return reply


@contextmanager
def pipe():
    reading, writing = os.pipe()
    with os.fdopen(reading) as source, os.fdopen(writing, "w") as sink:
        yield source, sink


@pytest.fixture
def client():
    def serve():
        try:
            converse(Engine("master", Budget(visits=50), 0).handle, commands, reply_end)
        finally:  # If the engine fails, the client must not wait for ever.
            print("? gone\n", file=reply_end, flush=True)

    with pipe() as (commands, command_end), pipe() as (replies, reply_end):
        engine = Thread(target=serve, daemon=True)
        engine.start()
        yield Client(command_end, replies)
        command_end.write("# interrupt\n")
        command_end.close()
        engine.join()


def test_hexgui_attaches_plays_swaps_and_undoes(client):
    assert client.ask("name") == "Sixsides"
    client.ask("version", "hexgui-analyze_commands", "boardsize 5 5", "clear_board")
    client.ask("play black a3", "showboard", "clear_board", "play white c1")  # Its swap-pieces
    move = client.ask("genmove black")
    assert {move, "c1"}.isdisjoint(client.ask("all_legal_moves").split())
    assert move in client.ask("undo", "all_legal_moves").split()


def test_each_analyze_command_answers_in_the_form_of_its_type(client):
    forms = {
        "string": r"(?s).+",
        "plist": rf"{CELL}( {CELL})*",
        "var": rf"{CELL}( {CELL})*",
        "pspairs": rf"({CELL} \S+ ?)+",
        "gfx": rf"INFLUENCE ({CELL} (0\.\d+|1\.000) )+TEXT .+",
        "inferior": rf"({CELL} (x|f[dc][bw]) ?)+",
        "vc": rf"((black|white) {CELL} {CELL} full \w+ \[ ({CELL} )+\] \[ \]\n?)+",
        "param": r"(\[(bool|string)\] \w+ \S+\n?)+",
    }
    client.ask("boardsize 4 4", "play black b3", "play white c2", "play white a1")
    for line in client.ask("hexgui-analyze_commands").splitlines():
        kind, _, command = line.split("/")
        assert re.fullmatch(forms[kind], client.ask(re.sub("%[mc]", "black", command))), line
        if kind == "param":  # The dialog sends each line back.
            for setting in client.ask(command).splitlines():
                client.ask(f"{command} {setting.partition(' ')[2]}")


def test_the_analysis_button_shows_moves_until_there_is_a_proof(client):
    client.ask("boardsize 4 4", "clear_board", "play black a1", "param_dfpn use_guifx 1")
    assert client.ask("dfpn-solve-state white") == "white"
    assert KATA.fullmatch(client.live[-1])
    assert re.search(r"winrate 1\.0000 scoreLead 0 order 0\b", client.live[-1])


@pytest.mark.parametrize(
    ("command", "answer"),
    [("dfpn-solve-state black", "empty"), ("gogui-gfx-analyze black", rf"{CELL}, \d+% for black")],
)
def test_live_output_flows_until_the_stop_button(client, command, answer):
    client.ask("boardsize 11 11", "param_dfpn use_guifx 1")
    client.send(command)
    assert all(KATA.fullmatch(client.block()) for _ in range(2))
    assert re.fullmatch(answer, client.ask("# interrupt"))
    client.ask("# interrupt\nboardsize 2")  # A late one spoils nothing.
    assert client.ask("dfpn-solve-state black") == "black"


def test_open_ended_analysis_gives_way_to_the_next_command(client):
    assert "% for white" in client.ask("gogui-gfx-analyze white\nname")
    assert client.reply() == "Sixsides"


def test_the_must_play_region_and_the_connections(client):
    client.ask("boardsize 3 3", "play black c1")
    marked = client.ask("vc-get-mustplay white").split()[::2]
    assert "a1" in marked
    client.ask("boardsize 5 5", "play black c2")
    assert "[ c1 d1 ]" in client.ask("sixsides-connections black")
    assert "c1 fcb d1 fcb" in client.ask("vc-build white")
    assert client.ask("boardsize 3", "dfpn-solver-find-winning b") == "c1 a2 b2 c2 a3"


def test_playhex_asks_mohex_for_a_move(client):
    for setting in ("reuse_subtree 0", "max_time 30", "max_memory 1073741824", "max_games 20"):
        client.ask(f"param_mohex {setting}")
    client.ask("param_game allow_swap 1", "boardsize 3 3", "play-game b2", "showboard")
    assert client.ask("genmove white") == "swap-pieces"
    client.ask("param_game allow_swap 0", "boardsize 3 2", "play-game c2 a1", "play white b1")
    assert client.ask("genmove white") == "c1"
    client.ask("boardsize 9 9", "play black a3", "genmove white")
    assert 0 < int(client.ask("sixsides-visits")) <= 25


def test_playhex_asks_katahex_for_a_move_and_a_policy(client):
    client.ask("boardsize 3 3", "clear_board", "set_position black c1 black c2 white b3 white a3")
    _, win, _, title, *rows, last = client.ask("kata-raw-nn 0").splitlines()
    policy = [[float(share) for share in row.split()] for row in rows]
    assert (win.split()[0], title, last.split()[0]) == ("whiteWin", "policy", "policyPass")
    assert (policy[0][2], sum(map(sum, policy))) == (0, pytest.approx(1, abs=0.01))
    assert client.ask("genmove_debug black") == "c3"


@pytest.mark.parametrize(("moves", "white_leads"), [("c3", False), ("a1 c3", True)])
def test_the_raw_win_rate_is_white_s_whoever_moves(client, moves, white_leads):
    said = client.ask("boardsize 5", f"play-game {moves}", "kata-raw-nn 0")
    assert (float(re.search(r"whiteWin (\S+)", said)[1]) > 0.5) == white_leads


def test_loadsgf_plays_the_moves_that_it_is_asked_for(client, tmp_path):
    path = tmp_path / "a game.sgf"
    path.write_text("(;SZ[2];B[a2];W[swap-pieces];B[a1];W[b2])")
    assert client.ask(f'loadsgf "{path}"', "all_legal_moves black") == "a2"
    assert client.ask("undo", "all_legal_moves") == "a2 b2"
    assert client.ask(f"loadsgf {path} 1", "all_legal_moves") == "a1 b1 b2"


def test_a_client_can_shorten_a_move_but_not_lengthen_it():
    def limits():
        budget = budgets.for_move(Position.empty(10), Event())
        return budget.seconds, budget.visits

    budgets = Budgets(Budget(seconds=2))
    budgets.parameters("max_time", "30")
    budgets.parameters("max_games", "500")
    assert limits() == (2, 500)
    budgets.time_left("black", "30")
    budgets.charge(Colour.RED, 5)
    assert limits() == (1, 500)
    budgets = Budgets(Budget())
    budgets.parameters("max_games", "99999999")
    assert limits() == (10, 99999999)


def infos(line):
    """Each move's fields, as Lizzie and Sabaki cut them out."""
    parts = [part.partition(" pv ") for part in line.split("info ")[1:]]
    return [
        dict(zip(words.split()[::2], words.split()[1::2], strict=True)) | {"pv": pv.split()}
        for words, _, pv in parts
    ]


@pytest.mark.parametrize(
    ("command", "certain"),
    [("kata-analyze b 1 maxmoves 3 ownership true", 1), ("lz-analyze maxmoves 3", 10_000)],
)
def test_a_go_client_s_analysis_flows_until_an_empty_line(client, command, certain):
    client.ask("boardsize 3", "play b b1", "play w a3", "play b b2", "play w c1")
    client.send(f"12 {command}")
    assert client.line() == "=12"
    while float((moves := infos(client.line()))[0]["winrate"]) < certain:
        pass
    assert (moves[0]["move"], moves[0]["pv"], float(moves[0]["lcb"])) == ("b3", ["b3"], certain)
    assert [move["order"] for move in moves] == ["0", "1", "2"][: len(moves)]
    client.send("")
    assert all(line.startswith("info move b3 ") for line in client.block().splitlines())
    assert client.ask("name") == "Sixsides"


def test_a_go_client_s_analysis_gives_way_to_the_next_command(client):
    reply = client.ask("boardsize 9", "kata-analyze w interval 50 rootInfo true\nstop")
    assert re.match(rf"info move {CELL} visits \d+ .* rootInfo visits \d+ winrate 0\.\d+", reply)
    assert client.reply() == ""
    assert client.ask("boardsize 1", "play b a1", "lz-analyze 10\nname") == ""
    assert client.reply() == "Sixsides"


@pytest.mark.parametrize(("write", "certain"), [(write_kata_info, 1), (write_leela_info, 10_000)])
def test_an_estimate_comes_with_its_prior_and_a_lower_bound(write, certain):
    cell = Cell.parse("b2")
    snapshot = Snapshot(Colour.RED, 0.8, None, (Candidate(cell, 0.8, 16),), priors={cell: 0.25})
    [move] = infos(write(snapshot, InfoRequest.parse([])))
    shares = [float(move[name]) / certain for name in ("winrate", "prior", "lcb")]
    assert shares == pytest.approx([0.8, 0.25, 0.8 - 1.96 * 0.1])


def seconds_for_red(budgets):
    return budgets.for_move(Position.empty(10), Event()).seconds


@pytest.mark.parametrize(
    ("settings", "seconds"),
    [("50 0 0", 2), ("0 10 5", 1.6), ("50 10 5", 3.6), ("0 1 0", 100), ("0 0 0", 100)],
)
def test_time_settings_start_both_clocks_for_every_game(settings, seconds):
    budgets = Budgets(Budget(seconds=100))
    budgets.time_settings(*settings.split())
    assert seconds_for_red(budgets) == pytest.approx(seconds)
    budgets.charge(Colour.RED, 9)
    budgets.reset_clocks()
    assert seconds_for_red(budgets) == pytest.approx(seconds)


def test_a_period_is_shared_among_its_stones_and_then_renewed():
    budgets, shares = Budgets(Budget(seconds=100)), []
    budgets.time_left("black", "10", "1")
    assert seconds_for_red(budgets) == 8
    budgets.time_left("black", "10", "40")
    assert seconds_for_red(budgets) == 0.2
    budgets.time_settings("1", "30", "3")
    for spent in (11, 15, 1):
        budgets.charge(Colour.RED, spent)
        shares.append(seconds_for_red(budgets))
    assert shares == pytest.approx([8, 4, 8])
