import json

import pytest

from recorded import SGF_HEAD
from sixsides.players import LEVELS
from sixsides.thinking.engines import ENGINES, SOLVER
from sixsides.web.study import api as study_api

JSON = "application/json"
TREE = (
    f"{SGF_HEAD}SZ[4:3]PB[Zoë]XY[kept]AB[a1]C[<b>root</b>]"
    "(;B[b2](;W[c2]C[main];B[resign])(;W[a2];PL[W]AE[a1]))(;W[pass]))\n"
)


def opened(client, text, **query):
    return client.post("/api/study/open", content=text, params=query).json()


def study(client, moves, size="3"):
    return opened(client, moves, size=size)["study"]


def reports(client, path, body):
    response = client.post(f"/api/study/{path}", json=body)
    assert response.headers["content-type"] == "application/x-ndjson"
    return [json.loads(line) for line in response.text.splitlines()]


@pytest.fixture(scope="module")
def solver():
    ENGINES.load(SOLVER)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_whole_tree_survives_opening_and_export(client, encoding):
    tree = opened(client, TREE.encode(encoding))["study"]
    assert tree["at"] == 3
    assert client.post("/api/study/export", json=tree).json()["sgf"] == TREE


def test_exports_hold_the_line_through_the_reader(client):
    exports = client.post("/api/study/export", json=study(client, "a3 swap b2") | {"at": 2}).json()
    assert exports["hexworld"] == "https://hexworld.org/board/#3c1,a3:s,b2"
    assert exports["moves"] == "a3 swap-pieces b2"
    assert exports["svg"].count("<circle") == 1


def test_a_link_opens_where_it_was_left(client):
    assert study(client, "https://hexworld.org/board/#5,a3:s,b2") == {
        "width": 5,
        "height": 5,
        "swap_rule": True,
        "nodes": [
            {},
            {"colour": "red", "move": "a3"},
            {"colour": "blue", "move": "swap", "properties": {"IP": [""]}},
            {"colour": "red", "move": "b2"},
        ],
        "at": 2,
    }


def test_a_file_of_many_games_is_listed_and_one_is_chosen(client, monkeypatch):
    games = "(;SZ[3]PB[Ann];B[a1])(;SZ[3];B[z9])(;SZ[5];B[a1];W[a2])"
    first, second, third = opened(client, games)["games"]
    assert first == {"red": "Ann", "size": "3×3", "moves": 1}
    assert second["error"].startswith("game 2, move 1")
    assert opened(client, games, game=3)["study"]["width"] == 5 == int(third["size"][0])
    assert opened(client, games, game=4)["detail"] == "there is no game 4: the last is game 3"
    monkeypatch.setattr(study_api, "MAX_LISTED_GAMES", 2)
    assert opened(client, games)["more"]


def test_a_view_numbers_the_stones_across_a_swap(client):
    view = client.post("/api/study/view", json=study(client, "a3 swap b2 resign")).json()
    assert view["numbers"] == {"c1": 2, "b2": 3}
    assert view["board"]["stones"] == {"c1": "blue", "b2": "red"}
    assert "a1" in view["board"]["legal_moves"]


@pytest.mark.parametrize("at", range(7))
def test_a_level_can_play_on_from_any_node(client, at):
    view = client.post("/api/study/view", json=study(client, TREE) | {"at": at}).json()
    assert client.post("/api/hex/view", json=view["game"]).json() == view["board"]
    reply = client.post("/api/hex/move", json={"game": view["game"], "level": "medium"}).json()
    assert reply["move"] in view["board"]["legal_moves"]


def test_a_bad_starting_position_is_refused(client):
    game = {"size": 3, "start": {"height": 2, "red": ["a1"], "blue": ["a1"]}}
    detail = client.post("/api/hex/view", json=game).json()["detail"]
    assert detail == "the starting position: a1 is already taken by red"


@pytest.mark.parametrize("path", ["view", "export", "insight", "analysis", "review", "judge"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"width": 20}, "1 to 19 cells a side, not 20"),
        ({"nodes": []}, "at least 1 item"),
        ({"nodes": [{"colour": "red", "move": "a1"}]}, "the root"),
        ({"nodes": [{}, {"move": "a1"}]}, "both a colour and a move"),
        ({"nodes": [{}, {"colour": "red", "move": "d1"}]}, "move 1: d1 is off the 3x3 board"),
        ({"nodes": [{}, {"colour": "red", "move": "go"}]}, "'go' is not a move"),
        ({"nodes": [{}, {"parent": 1}]}, "node 1 must come after its parent"),
        ({"nodes": [{"setup": {"d4": "red"}}]}, "d4 is off the 3x3 board"),
        ({"at": 1}, "there is no node 1"),
    ],
)
def test_a_bad_study_names_its_cause(client, path, change, cause):
    body = {"width": 3, "height": 3, "nodes": [{}]} | change
    is_bare = path in ("view", "export", "insight")
    response = client.post(f"/api/study/{path}", json=body if is_bare else {"study": body})
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_analysis_ends_in_a_proof(client, solver):
    last = reports(client, "analysis", {"study": study(client, "a1"), "seconds": 60})[-1]
    assert last["standing"] == {"red_win_rate": 0, "proven": "blue", "result": None}
    assert (last["candidates"][0]["move"], last["finished"]) == ("b2", True)


def test_insight_shows_a_bridge_and_the_cells_that_it_needs(client):
    tree = study(client, "(;SZ[7]AB[d3][c5]PL[W])")
    connections = client.post("/api/study/insight", json=tree).json()["connections"]
    [bridge] = [found for found in connections if not found["to_edge"]]
    assert (sorted(bridge["ends"]), sorted(bridge["cells"])) == (["c5", "d3"], ["c4", "d4"])


def test_a_review_streams_to_its_turning_point(client, solver):
    *earlier, last = reports(client, "review", {"study": study(client, "a1 c3 b2"), "seconds": 60})
    assert all(report["progress"] < 1 for report in earlier)
    [mistake] = last["mistakes"]
    assert (last["turning_point"], mistake["move"], mistake["better"]["move"]) == (2, "c3", "b2")


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_on_from_setup_stones_on_a_rectangle(client, level):
    start = {"height": 3, "red": ["a1", "b1", "c1"], "to_move": "blue"}
    asked = {"game": {"size": 4, "start": start}, "level": level, "seconds": 0.01}
    reply = client.post("/api/hex/move", json=asked).json()
    assert reply["view"]["stones"] == dict.fromkeys(start["red"], "red") | {reply["move"]: "blue"}


@pytest.mark.parametrize(("opening", "answer"), [("b2", "swap"), ("a1", "b2")])
def test_a_hint_says_who_is_proven_to_win_after_it(client, opening, answer):
    game = {"size": 3, "swap_rule": True, "moves": [opening]}
    reply = client.post("/api/hex/move", json={"game": game}).json()
    assert (reply["move"], reply["proven"]) == (answer, "blue")


def test_half_a_character_in_a_comment_does_not_stop_an_export(client):
    body = b'{"width": 1, "height": 1, "nodes": [{"comment": "a\\ud83d"}]}'
    reply = client.post("/api/study/export", content=body, headers={"Content-Type": JSON})
    assert "C[a?]" in reply.json()["sgf"]


@pytest.mark.parametrize("is_ready", [True, False])
def test_analysis_says_whether_the_solver_is_compiling(client, request, is_ready):
    request.getfixturevalue("solver" if is_ready else "solver_is_compiling")
    said = reports(client, "analysis", {"study": study(client, "a1"), "seconds": 0.05})
    assert {report["solver_is_compiling"] for report in said} == {not is_ready}


def test_an_export_holds_no_control_characters(client):
    exports = client.post("/api/study/export", json=study(client, "(;SZ[1]C[a\x1b\0])")).json()
    assert "C[a\ufffd\ufffd]" in exports["sgf"]


def test_a_second_try_gets_its_verdict(client, solver):
    asked = {"study": study(client, "a1 c3"), "better": "b2", "seconds": 60}
    (good,), (bad,) = (reports(client, "retry", asked | {"move": move}) for move in ("b2", "c1"))
    assert (good["verdict"], good["passes"], good["played"]["proven"]) == ("best", True, "red")
    assert (bad["verdict"], bad["passes"], bad["best"]["move"]) == ("loses", False, "b2")
    refused = client.post("/api/study/retry", json=asked | {"move": "a1"})
    assert (refused.status_code, refused.json()["detail"]) == (422, "a1 is already taken by red")
