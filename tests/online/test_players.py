"""Names, devices, and a player's own data."""

import re
from pathlib import Path

import pytest
from starlette.websockets import WebSocketDisconnect

from databases import contents_of
from online.people import Person, begin, next_news
from sixsides.errors import SixsidesError
from sixsides.online import accounts
from sixsides.online.names import checked_name


def device_of(person):
    key = re.search("key=(.*)", person.post("/me/link")["link"])[1]
    return Person(person.client, token=Person(person.client).post("/link/use", key=key)["token"])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \t Lee\n", "Ann Lee"),
        ("Zoe\u0308", "Zoë"),
        ("李", "李"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("x" * 40, "x" * 40),
    ],
)
def test_a_name_is_tidied(typed, name):
    assert checked_name(typed) == name


@pytest.mark.parametrize(
    "typed",
    ["", " ", "x" * 41, "a\0b", "a\x1b[2J", "\u202eAnn", "\u200d", "\u3164", "\ud800", "\u0301"],
)
def test_a_name_that_cannot_be_seen_whole_is_refused(typed):
    with pytest.raises(SixsidesError, match="a name"):
        checked_name(typed)


def test_a_name_stays_text(client, bo):
    name = "]<b>\\\"'); DROP TABLE games;--"
    odd = Person(client, name)
    path = begin(odd, bo, "c3 b2", rated=True)
    assert bo.post(f"{path}/resign")["red"]["name"] == name
    assert odd.get("/me/data")["player"]["name"] == name
    assert "PB[\\]<b>\\\\\"'); DROP" in bo.send("GET", f"{path}/sgf").text


def test_the_cookie_is_out_of_scripts_reach_and_a_bearer_token_comes_first(client, ann):
    cookie = client.post("/api/online/players", json={"name": "Cy"}).headers.get_list("set-cookie")[
        0
    ]
    assert {"HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))
    assert client.get("/api/online/me").json()["player"]["name"] == "Cy"
    as_ann = client.get("/api/online/me", headers=ann.headers)
    assert as_ann.json()["player"]["name"] == "Ann"
    assert "set-cookie" not in as_ann.headers
    assert as_ann.headers["cache-control"] == "no-store"


def test_a_private_link_carries_a_player_until_it_is_revoked(client, ann):
    stranger, first_key = Person(client), ann.post("/me/link")["link"].split("key=")[1]
    assert stranger.post("/link/owner", key=first_key)["name"] == "Ann"
    assert Person(client, token=first_key).get("/me")["player"] is None
    assert stranger.refusal("/link/use", key=ann.token)[0] == 404
    phone, tablet = device_of(ann), device_of(ann)
    assert stranger.refusal("/link/use", key=first_key)[0] == 404
    assert (tablet.get("/me")["player"]["id"], tablet.get("/me")["devices"]) == (ann.id, 3)
    with client.websocket_connect("ws://localhost/api/online/news", headers=tablet.headers) as news:
        news.receive_json()
        phone.delete("/me/link")
        with pytest.raises(WebSocketDisconnect):
            next_news(news)
    assert [bool(it.get("/me")["player"]) for it in (ann, phone, tablet)] == [True, True, False]
    assert not ann.get("/me")["has_link"]
    phone.delete("/me/device")
    assert phone.refusal("/games", size=5) == (401, "this token is no player's")


def test_a_players_devices_are_limited(ann, monkeypatch):
    monkeypatch.setattr(accounts, "MAX_DEVICES", 2)
    device_of(ann)
    with pytest.raises(AssertionError, match="has 2 devices"):
        device_of(ann)


def test_history_comes_in_pages_and_the_download_has_all_of_it(ann, bo):
    ids = [
        bo.post(f"{begin(*((ann, bo), (bo, ann))[n % 2], 'c3 b2', rated=True)}/resign")["id"]
        for n in range(23)
    ]
    first = ann.get("/me/history")
    second = ann.get(f"/me/history?before={first[-1]['id']}")
    assert [game["id"] for game in first + second] == ids[::-1]
    running = ann.post("/games", size=5)["id"]
    data = ann.get("/me/data")
    assert [game["id"] for game in data["games"]] == [running, *ids[::-1]]
    assert [point["number"] for point in data["ratings"]] == [*range(1, 24)]


def test_others_see_only_the_games_that_were_in_the_lobby(ann, bo):
    private, public = (begin(ann, bo, "c3 b2", rated=True, listed=it) for it in (False, True))
    assert [f"/games/{game['id']}" for game in bo.get("/lobby")["playing"]] == [public]
    for path in (private, public):
        bo.post(f"{path}/resign")
    for _ in range(21):
        bo.post(f"{begin(ann, bo)}/abort")
    profile = bo.send("GET", f"/players/{ann.id}").text
    assert public.split("/")[-1] in profile
    assert private.split("/")[-1] not in profile


def test_deleting_leaves_no_trace_but_the_opponents_games(client, bo, database_url):
    zed = Person(client, "Zebedee")
    finished, running, fresh = (begin(zed, bo, it, rated=True) for it in ("c3 b2", "c3 b2", "c3"))
    zed.post(f"{finished}/resign")
    own = [zed.post("/games", size=5, **it)["id"] for it in ({"listed": True}, {"level": "easy"})]
    phone = device_of(zed)
    zed.delete("/me")
    assert phone.get("/me")["player"] is None
    assert bo.get(running)["result"] == {"winner": "blue", "reason": "resignation"}
    assert (bo.get(fresh)["status"], bo.get(finished)["red"]) == ("aborted", None)
    assert bo.get("/me")["player"]["rated_games"] == 2
    assert bo.refusal(f"{finished}/rematch", wanted=True)[0] == 409
    stored = repr(contents_of(database_url))
    assert not [trace for trace in ("Zebedee", zed.id, *own) if trace in stored]
    if database_url.startswith("sqlite"):
        files = Path(database_url.removeprefix("sqlite:///")).parent.iterdir()
        assert not [path for path in files if b"Zebedee" in path.read_bytes()]
