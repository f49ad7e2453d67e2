import pytest

from sixsides.players import LEVELS

JSON = {"Content-Type": "application/json"}


def test_a_view_holds_all_that_the_page_draws(client):
    game = {"size": 2, "swap_rule": True, "moves": ["B1", "swap", "a1", "b2"]}
    assert client.post("/api/hex/view", json=game).json() == {
        "rows": [["a1", "b1"], ["a2", "b2"]],
        "edges": {"red": ["a1", "b1", "a2", "b2"], "blue": ["a1", "b1", "a2", "b2"]},
        "stars": [],
        "stones": {"a1": "red", "a2": "blue", "b2": "blue"},
        "history": [
            {"colour": "red", "move": "b1"},
            {"colour": "blue", "move": "swap"},
            {"colour": "red", "move": "a1"},
            {"colour": "blue", "move": "b2"},
        ],
        "last_stone": "b2",
        "to_move": "red",
        "legal_moves": [],
        "winner": "blue",
        "result": {"winner": "blue", "reason": "connection"},
        "winning_chain": ["a2", "b2"],
    }


def test_red_has_the_top_and_bottom_edges(client):
    edges = client.post("/api/hex/view", json={"size": 3}).json()["edges"]
    assert {colour: " ".join(cells) for colour, cells in edges.items()} == {
        "red": "a1 b1 c1 a3 b3 c3",
        "blue": "a1 c1 a2 c2 a3 c3",
    }


def test_a_seed_fixes_the_reply(client):
    asked = {"game": {"size": 5}, "level": "robo-50"}
    first, again, other = (
        client.post("/api/hex/move", json=asked | {"seed": seed}).json() for seed in (0, 0, 1)
    )
    assert first == again != other


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_answers(client, level):
    asked = {"game": {"size": 5, "moves": ["c3"]}, "level": level, "seconds": 0.01}
    reply = client.post("/api/hex/move", json=asked).json()
    assert reply["view"]["stones"] == {"c3": "red", reply["move"]: "blue"}
    assert not level.startswith("robo") or len(reply["win_rates"]) == 24


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"game": {"moves": ["a1", "a1"]}}', "move 2: a1 is already taken by red"),
        (b'{"game": {"size": 20}}', "1 to 19 cells a side, not 20"),
        (b'{"game": {"size": true}}', "game.size: Input should be a valid integer"),
        (b'{"game": {"move": ["a1"]}}', "game.move: Extra inputs"),
        (b'{"game": {"moves": ["\\ud800"]}}', "move"),
        (b'{"game": {"\\ud800": 1}}', "game"),
        (b'{"game": {"resigned": "red"}}', "the game is over: blue has won"),
        (b'{"game": {}, "level": "best"}', "there is no level 'best'"),
        (b'{"game": {}, "seconds": 61}', "seconds: Input should be less than or equal to 60"),
        (b'{"game": {}, "seconds": NaN}', "seconds"),
        (b'{"game": ', "not valid JSON"),
        (b'"\xff"', "not valid JSON"),
        pytest.param(b"[" * 20_000, "not valid JSON", id="deep"),
        pytest.param(b'{"game": {"size": %s}}' % (b"9" * 5000), "not valid JSON", id="digits"),
        (b"null", "the request: Input should be"),
        (b"", "the request: Field required"),
    ],
)
def test_bad_input_names_its_cause(client, body, cause):
    response = client.post("/api/hex/move", content=body, headers=JSON)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_json_must_say_that_it_is_json(client):
    assert "Content-Type" in client.post("/api/hex/view", content=b"{}").json()["detail"]
