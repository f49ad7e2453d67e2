"""A game has one result, and every format and door tells the same one."""

import io
import json

import pytest
from fastapi.testclient import TestClient

import sixsides
from processes import in_process
from sixsides import Colour, Game, IllegalMoveError, Reason, Record, Result
from sixsides.gtp.engine import Engine
from sixsides.gtp.protocol import converse
from sixsides.players import Budget
from sixsides.records import read_record, write_json, write_sgf
from sixsides.web.app import create_app
from sixsides.web.http.pool import EnginePool

# The rest of a game between Ann and Bo, then the winner's colour and name, and the reason.
GAMES = [
    ("RE[B+Resign];B[a1];W[b2]", "red", "Ann", "resignation"),
    ("RE[W+T];B[b2]", "blue", "Bo", "time"),
    ("RE[W+Forfeit];B[b2];W[a1]", "blue", "Bo", "forfeit"),
    ("RE[W+]", "blue", "Bo", "recorded"),
    ("RE[B];B[a1]", "red", "Ann", "recorded"),
    ("RE[B+12.5];B[a1];C[The end]", "red", "Ann", "recorded"),
    (";B[b2];W[a1];B[resign]", "blue", "Bo", "resignation"),
    ("RE[W+Time];B[b2];B[forfeit]", "blue", "Bo", "time"),
    ("RE[B+R];B[b2];W[a1];B[resign]", "blue", "Bo", "resignation"),
    ("RE[B+Time];B[b2];W[swap-sides];W[a1]", "blue", "Ann", "time"),
    ("RE[W+R];B[b2];W[swap-sides];W[a1];B[resign]", "blue", "Bo", "resignation"),
    ("RE[W+R];B[b2];W[swap-pieces];B[a1]", "blue", "Bo", "resignation"),
    ("RE[B+R];B[a1];W[b1];B[a2];W[b2];B[a3];W[resign]", "red", "Ann", "connection"),
]
for_every_game = pytest.mark.parametrize(("rest", "colour", "name", "reason"), GAMES)


def sgf(rest):
    return f"(;SZ[3]PB[Ann]PW[Bo]{rest})"


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app(EnginePool()), base_url="http://localhost:6466")


def opened(client, text):
    return client.post("/api/study/open", content=text).json()["study"]


def ask(client, path, body):
    return json.loads(client.post(f"/api/study/{path}", json=body).text.splitlines()[-1])


@pytest.mark.parametrize("reason", [*Reason][1:])
def test_a_game_ends_off_the_board_once(reason):
    running, result = Game.new(3).play("b2"), Result(Colour.BLUE, reason)
    game = running.end(result)
    assert (game.result, game.winner, game.legal_moves()) == (result, Colour.BLUE, [])
    assert game.reopened() == game.undo(0) == running
    assert read_record(write_sgf(Record.from_game(game))).game() == game
    with pytest.raises(IllegalMoveError, match="the game is over"):
        game.end(result)


def test_only_stones_make_a_connection():
    assert Game.new(1).play("a1").result == Result(Colour.RED, Reason.CONNECTION)
    with pytest.raises(IllegalMoveError, match="red has not connected"):
        Game.new(1).end(Result(Colour.RED, Reason.CONNECTION))


@pytest.mark.parametrize("header", ["Void", "?", "0", "Draw", ""])
def test_some_headers_are_no_result(header):
    assert read_record(sgf(f"RE[{header}];B[a1]")).result() is None


@for_every_game
def test_the_formats(rest, colour, name, reason):
    record = read_record(sgf(rest))
    for copy in (record, read_record(write_sgf(record)), read_record(write_json(record))):
        result = copy.result()
        assert (str(result.winner), result.reason) == (colour, reason)
        assert (copy.players()[result.winner], copy.game().result) == (name, result)
    assert f"{colour.title()} ({name}) won" in sixsides.draw_svg(record)
    assert str(read_record(sixsides.write_hexworld(record)).winner()) == colour


@for_every_game
def test_the_library(rest, colour, name, reason):
    record = read_record(sgf(rest))
    analysis, review = sixsides.analyze(record, visits=20), sixsides.review_game(record)
    assert analysis.result == review.result == review.points[-1].result == record.result()
    assert analysis.win_rate_of(record.winner()) == 1
    assert analysis.proven in (None, record.winner())
    assert review.points[-1].red_win_rate == (colour == "red")


@for_every_game
@pytest.mark.parametrize("command", ["analyze", "review", "solve"])
def test_the_commands(command, rest, colour, name, reason):
    answer = json.loads(in_process(command, sgf(rest), "--json").stdout)
    assert answer["result"] == {"winner": colour, "reason": reason}
    assert answer[f"{colour}_player"] == name
    if (command, reason) != ("solve", "connection"):
        assert f"{colour.title()} ({name}) won" in in_process(command, sgf(rest)).stdout


@for_every_game
def test_the_api(client, rest, colour, name, reason):
    study, result = opened(client, sgf(rest)), {"winner": colour, "reason": reason}
    view = ask(client, "view", study)
    assert view["result"] == view["record"]["result"] == result
    assert view["players"][colour] == view["record"]["players"][colour] == name
    asked = {"study": study, "seconds": 0.05}
    for point in (
        ask(client, "analysis", asked)["standing"],
        ask(client, "review", asked)["points"][-1],
    ):
        assert (point["result"], point["red_win_rate"]) == (result, colour == "red")
    listed, _ = client.post("/api/study/open", content=sgf(rest) * 2).json()["games"]
    assert (listed["result"], listed[colour]) == (result, name)
    assert ask(client, "export", study)["sgf"] == write_sgf(read_record(sgf(rest)))


def test_editing_a_study_does_not_move_its_result(client):
    study = opened(client, sgf("RE[W+Time];B[b2];W[a1]"))
    root, first, last = study["nodes"]
    other, result = {"colour": "red", "move": "c3"}, {"winner": "blue", "reason": "time"}
    for nodes, expected in [
        ([root, first, last, other], [None, None, result, None]),
        ([root, first], [None, None]),
        ([root, first, other, last | {"parent": 1}], [None, None, None, result]),
    ]:
        views = [
            ask(client, "view", study | {"nodes": nodes, "at": at}) for at in range(len(nodes))
        ]
        assert [view["result"] for view in views] == expected
        assert all(view["record"]["result"] == result for view in views)
    longer = read_record(
        ask(client, "export", study | {"nodes": [root, first, last, other]})["sgf"]
    )
    assert longer.result(longer.line([0, 0])) == longer.result() == Result(Colour.BLUE, Reason.TIME)
    assert longer.result(longer.main_line()) is None


def test_the_path_to_a_node_is_enough_to_name_its_players(client):
    study = opened(client, sgf("RE[W+R];B[b2];W[swap-sides];W[a1];B[resign]"))
    path = study | {"nodes": study["nodes"][:3], "at": 2}
    assert ask(client, "view", path)["players"] == {"red": "Ann", "blue": "Bo"}


def test_a_study_s_link_keeps_its_result():
    record = read_record("/study#v=1&size=3&line=Rb2&result=W%2BTime")
    assert record.result() == Result(Colour.BLUE, Reason.TIME)


def test_a_review_counts_mistakes_by_name_across_a_swap_of_sides():
    said = in_process("review", "(;SZ[3]PB[Ann]PW[Bo];B[a1];W[swap-sides])").stdout
    assert "Red (Bo): inaccuracy 0, mistake 0, blunder 1" in said
    assert "Blue (Ann): inaccuracy 0, mistake 0, blunder 0" in said


def test_the_last_move_is_not_blamed_for_the_clock():
    review = sixsides.review_game(read_record(sgf("RE[B+Time];B[a1];W[b2]")), seconds=60)
    assert (review.mistakes, review.turning_point) == ([], None)


def test_gtp_scores_a_resignation_until_it_is_undone(tmp_path):
    (path := tmp_path / "game.sgf").write_text(sgf("RE[W+Time];B[b2]"))
    commands = [f"loadsgf {path}", "final_score", "play w a1", "final_score", "play w resign"]
    commands += ["final_score", "undo", "final_score"]
    output = io.StringIO()
    converse(Engine("easy", Budget(), 0).handle, io.StringIO("\n".join(commands)), output)
    running = "? cannot score: the game is not over"
    assert output.getvalue().split("\n\n")[1::2] == ["= W+Time", running, "= B+Resign", running]


def test_no_export_holds_a_control_character(client):
    text = "a\x1b[2J\x00\x9b\x07b"
    root = {"comment": text, "properties": {"PB": [text], "PW": [text], "RE": [f"B+{text}"]}}
    exports = ask(client, "export", {"width": 3, "height": 3, "nodes": [root]})
    assert all(export.replace("\n", "").isprintable() for export in exports.values())
    record = sgf("").replace("Ann", text.replace("\x00", "")).replace(")", "RE[B+];B[a1])")
    for to in ("sgf", "hexworld", "moves", "svg", "json"):
        assert in_process("convert", record, "--to", to).stdout[:-1].isprintable()
    for command in ("analyze", "review", "solve"):
        assert in_process(command, record).stdout.replace("\n", "").isprintable()
