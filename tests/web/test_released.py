"""What the released version wrote must open whole. The files in `released/` are never edited."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from sixsides.records.outcome import PIN

RELEASED = Path(__file__).parents[1] / "released"
PLAYED, SET_UP, STUDY, CHEMHEX, PUZZLE, DAILY = (
    (RELEASED / "links-93b4737.txt").read_text("utf-8").splitlines()
)
BACKUP = json.loads((RELEASED / "backup-93b4737.json").read_text("utf-8"))["entries"]


def saved_games(kind):
    return [json.loads(text)["game"] for key, text in BACKUP.items() if key.startswith(kind)]


def fields_of(link):
    return dict(parse_qsl(link.partition("#")[2]))


@pytest.mark.parametrize("host", ["", "http://127.0.0.1:6466"])
@pytest.mark.parametrize(
    ("link", "study"),
    [
        (
            PLAYED,
            {
                "width": 11,
                "height": 11,
                "swap_rule": True,
                "nodes": [
                    {"properties": {"RE": ["B+Resign"]}},
                    {"colour": "red", "move": "a3"},
                    {"colour": "blue", "move": "swap"},
                    {"colour": "red", "move": "f6"},
                    {"colour": "blue", "move": "resign"},
                ],
                "at": 4,
            },
        ),
        (
            SET_UP,
            {
                "width": 7,
                "height": 5,
                "nodes": [
                    {"setup": {"a1": "red", "b2": "red", "c3": "blue"}, "turn": "blue"},
                    {"colour": "blue", "move": "d4"},
                ],
                "at": 1,
            },
        ),
        (
            STUDY,
            {
                "width": 7,
                "height": 5,
                "swap_rule": True,
                "nodes": [
                    {
                        "setup": {"a1": "red", "c3": "blue"},
                        "turn": "blue",
                        "properties": {"PB": ["Ann"], "PW": ["Bo"]},
                    },
                    {"colour": "blue", "move": "d4", "properties": {"IP": [""]}},
                    {"colour": "red", "move": "e2"},
                ],
                "at": 1,
            },
        ),
    ],
)
def test_a_link_to_a_game_of_hex_opens_whole(client, host, link, study):
    opened = client.post("/api/study/open", content=host + link).json()["study"]
    opened["nodes"][0].get("properties", {}).pop(PIN, None)
    assert opened == study


@pytest.mark.parametrize(
    ("link", "kind"), [(CHEMHEX, "a game of ChemHex"), (PUZZLE, "a puzzle"), (DAILY, "a puzzle")]
)
def test_another_page_s_link_has_its_page_and_is_not_taken_for_a_record(client, link, kind):
    assert client.get(link.partition("#")[0]).status_code == 200
    assert kind in client.post("/api/study/open", content=link).json()["detail"]


def test_a_link_to_chemhex_replays_to_the_same_score(client):
    game = {name: fields_of(CHEMHEX)[name] for name in ("seed", "moves")}
    assert client.post("/api/chemhex/view", json=game).json()["score"] == 28


def test_a_backup_s_games_of_hex_replay_to_the_same_end(client):
    games = saved_games("hex.game.")
    assert len(games) == 7
    for game in games:
        asked = {name: game[name] for name in ("size", "swap_rule", "moves", "resigned")}
        view = client.post("/api/hex/view", json=asked).json()
        assert [turn["move"] for turn in view["history"]] == game["moves"]
        assert view["winner"] == game["winner"]


def test_a_backup_s_games_of_chemhex_replay_to_the_same_score(client):
    games = saved_games("chemhex.game.")
    assert len(games) == 3
    for game in games:
        asked = {"seed": game["seed"], "moves": game["moves"]}
        view = client.post("/api/chemhex/view", json=asked).json()
        assert (view["score"], view["is_over"]) == (game["score"], game["is_over"])
