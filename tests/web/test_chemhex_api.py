import pytest

from chemhex_game import MOVES, SCORE, SEED
from sixsides.chemhex.lesson import LESSON_SEED
from sixsides.web.chemhex import api as chemhex_api


def view(client, seed, moves=""):
    return client.post("/api/chemhex/view", json={"seed": seed, "moves": moves}).json()


@pytest.mark.parametrize("first_turns", range(6))
def test_the_lesson_leads_to_water_however_the_oxygen_is_turned(client, first_turns):
    moves, shown = "", view(client, LESSON_SEED)
    while cells := shown["lesson"]["cells"]:
        turns = shown["turns"][first_turns:] + shown["turns"]
        moves += next(turn["moves"][cells[0]] for turn in turns if turn["moves"][cells[0]])
        shown = view(client, LESSON_SEED, moves)
    water = {"formula": "H₂O", "name": "Water", "points": 8, "favours": "Chemical X"}
    assert shown["last"]["molecule"] == water
    assert shown["chances"][5] == {"symbol": "X", "name": "Chemical X", "share": 4 / 102}


def test_a_hint_is_legal_until_the_game_is_over(client):
    hint = client.post("/api/chemhex/hint", json={"seed": SEED, "moves": MOVES[:20]}).json()
    assert view(client, SEED, MOVES[:20])["turns"][hint["turns"]]["fits"][hint["cell"]] == "now"
    assert view(client, SEED, MOVES)["score"] == SCORE
    refusal = client.post("/api/chemhex/hint", json={"seed": SEED, "moves": MOVES})
    assert (refusal.status_code, refusal.json()) == (422, {"detail": "the game is over"})


def test_the_server_picks_a_seed_when_given_none(client):
    assert view(client, None)["seed"] != view(client, None)["seed"]


def test_a_long_game_is_replayed_aside_to_the_same_end(client, monkeypatch):
    at_once = view(client, SEED, MOVES)
    monkeypatch.setattr(chemhex_api, "SHORT_GAME", 0)
    assert view(client, SEED, MOVES) == at_once
