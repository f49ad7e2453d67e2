"""Who may call each route, and what bad input does. The addresses here are only text."""

import asyncio

import pytest
from starlette.websockets import WebSocketDisconnect

from databases import contents_of
from online.people import Person, begin, next_news, routes_of, running_app
from sixsides.store import store
from sixsides.store.connecting import locate
from sixsides.web.http.visitors import Site, origin_of, visitor_of
from sixsides.web.online import allowances, news
from sixsides.web.online.database import Database

NEWS = "ws://localhost:6466/api/online/news"
FOR_ANYONE = {
    "POST /players",
    "GET /me",
    "GET /lobby",
    "GET /leaderboard",
    "GET /players/{player_id}",
    "GET /games/{game_id}",
    "GET /games/{game_id}/link",
    "GET /games/{game_id}/sgf",
}


def test_every_route_refuses_the_wrong_caller_and_shows_no_token(client, ann, bo, database_url):
    game_id = begin(ann, bo, "c3 b2", listed=True).split("/")[-1]
    key = ann.post("/me/link")["link"].split("key=")[1]
    watcher, stranger, forger = Person(client, "Cy"), Person(client), Person(client, token=ann.id)
    before, replies = contents_of(database_url), []
    for method, route, body in routes_of(client, "/api/online"):
        path = route.format(game_id=game_id, player_id=ann.id)
        if f"{method} {route}" in FOR_ANYONE:
            replies += [bo.send(method, path, body)] if method == "GET" else []
            continue
        expected = {stranger: 404 if route.startswith("/link") else 401}
        expected[forger] = expected[stranger]
        if "{game_id}" in route:
            expected[watcher] = 409 if route.endswith("join") else 403
        for caller, status in expected.items():
            replies.append(caller.send(method, path, body))
            assert replies[-1].status_code == status, (route, replies[-1].text)
    assert bo.refusal(f"/games/{game_id}/moves", ply=2, move="a1")[0] == 409
    assert bo.refusal(f"/games/{game_id}/takeback", ply=2, act="allow")[0] == 409
    assert contents_of(database_url) == before
    shown = repr(before) + "".join(f"{reply.headers}{reply.text}" for reply in replies)
    assert len(replies) > 40
    assert not [secret for secret in (ann.token, bo.token, key) if secret in shown]


def test_bad_input_names_its_cause_and_changes_nothing(ann, bo, database_url):
    path, before = begin(ann, bo, "c3 b2"), contents_of(database_url)
    for route, body, cause in [
        ("/players", {"name": "x" * 41}, "40 characters"),
        ("/players", {"name": 7}, "name:"),
        ("/me/name", {"name": " "}, "one letter"),
        ("/games", {"rated": True}, "size: Field required"),
        ("/games", {"size": 20}, "19"),
        ("/games", {"size": -(10**30)}, "19"),
        ("/games", {"size": 5, "colour": "green"}, "colour"),
        ("/games", {"size": 5, "color": "red"}, "color: Extra"),
        ("/games", {"size": 5, "clock": {}}, "give seconds"),
        ("/games", {"size": 5, "clock": {"seconds": 0}}, "clock.seconds"),
        ("/games", {"size": 5, "clock": {"seconds": 9, "increment": -1}}, "clock.increment"),
        ("/games", {"size": 5, "clock": {"seconds": 9, "days": 1}}, "or else days"),
        ("/games", {"size": 5, "level": "god"}, "no level"),
        ("/games", {"size": 5, "level": "master", "rated": True}, "7 or more"),
        ("/games", {"size": 5, "level": "easy", "listed": True}, "lobby"),
        (f"{path}/moves", {"ply": 2, "move": "c3"}, "already taken"),
        (f"{path}/moves", {"ply": 2, "move": "f6"}, "off the 5x5 board"),
        (f"{path}/moves", {"ply": 2, "move": "swap"}, "swap rule is off"),
        (f"{path}/moves", {"ply": 2, "move": "\0"}, "not a cell"),
        (f"{path}/moves", {"ply": -1, "move": "a1"}, "ply"),
        (f"{path}/moves", {"ply": "2", "move": "a1"}, "ply"),
        (f"{path}/phrases", {"phrase": "you stink"}, "phrase"),
    ]:
        status, detail = ann.refusal(route, **body)
        assert (status, cause in detail) == (422, True), (body, detail)
    assert ann.refusal("/players", name="x" * 5000)[0] == 413
    for unknown in ("a" * 20, "%00", "x" * 3000):
        assert ann.refusal(f"/games/{unknown}/join") == (404, "there is no such game")
        assert ann.send("GET", f"/players/{unknown}").status_code == 404
    assert ann.send("GET", "/me/history?before=%00").status_code == 422
    assert contents_of(database_url) == before


def test_a_socket_hears_of_its_players_games_and_of_those_that_it_names(client, ann, bo):
    path = begin(ann, bo)
    with (
        client.websocket_connect(NEWS, headers=bo.headers) as own,
        client.websocket_connect(f"{NEWS}?game={path.split('/')[-1]}") as watching,
        client.websocket_connect(f"{NEWS}?lobby&game={bo.id}") as prying,
    ):
        for socket in (own, watching, prying):
            assert socket.receive_json() == {"kind": "gap"}
        ann.post(f"{path}/moves", ply=0, move="c3")
        for socket in (own, watching):
            assert next_news(socket)["game"]["moves"] == ["c3"]
        ann.post("/games", size=5, listed=True)
        assert next_news(prying) == {"kind": "lobby"}


def test_another_sites_page_gets_no_socket(client):
    for headers in ({"Origin": "http://other.example"}, {"Host": "other.example"}):
        with pytest.raises(WebSocketDisconnect), client.websocket_connect(NEWS, headers=headers):
            pass


def test_one_address_can_add_only_so_much(tmp_path, monkeypatch):
    monkeypatch.setattr(allowances, "A_DAY", {"players": 2, "games": 1})
    monkeypatch.setattr(news, "MAX_SOCKETS", 1)
    with running_app(f"{tmp_path}/hex.db", client=("192.0.2.1", 1)) as client:
        ann, bo = Person(client, "Ann"), Person(client, "Bo")
        refused = ann.send("POST", "/players", {"name": "Cy"})
        assert (refused.status_code, int(refused.headers["Retry-After"]) > 0) == (429, True)
        path = begin(ann, bo, "c3 b2")
        assert "new games today" in bo.refusal("/games", size=5)[1]
        bo.post(f"{path}/resign")
        assert bo.refusal(f"{path}/rematch", wanted=True)[0] == 429
        with client.websocket_connect(NEWS) as first:
            first.receive_json()
            with client.websocket_connect(NEWS) as second:
                assert second.receive()["code"] == 1013


def test_a_flood_of_requests_leaves_the_database_to_others(tmp_path):
    database, order = Database(locate(f"{tmp_path}/hex.db")), []

    async def ask_all():
        await asyncio.gather(
            *(
                database.access_for(visitor).write(lambda _, who=visitor: order.append(who))
                for visitor in ["flood"] * 50 + ["home"]
            )
        )

    asyncio.run(ask_all())
    database.close()
    assert order.index("home") <= 16


def test_the_last_of_the_disk_is_kept_for_running_games(tmp_path, monkeypatch):
    with running_app(f"{tmp_path}/hex.db") as client:
        ann, bo = Person(client, "Ann"), Person(client, "Bo")
        path = begin(ann, bo)
        monkeypatch.setattr(store, "RESERVE_BYTES", 2**62)
        assert ann.refusal("/games", size=5) == (503, "the server's disk is nearly full")
        assert ann.refusal("/players", name="Cy")[0] == 503
        assert ann.post(f"{path}/moves", ply=0, move="c3")["moves"] == ["c3"]


@pytest.mark.parametrize(
    ("client_address", "public", "visitor"),
    [
        ("127.0.0.1", None, None),
        ("::ffff:127.0.0.1", None, None),
        ("127.0.0.1", "https://hex.example", "127.0.0.1"),
        ("::ffff:192.0.2.1", None, "192.0.2.1"),
        ("2001:db8::1:2", None, "2001:db8::/64"),
        ("garbage", "https://hex.example", "unknown"),
    ],
)
def test_whom_a_request_counts_against(client_address, public, visitor):
    assert visitor_of({"client": (client_address, 1)}, Site(public_origin=public)) == visitor


def test_a_public_url_is_spelt_as_browsers_spell_it():
    assert origin_of("HTTPS://Hex.Example:443/") == "https://hex.example"
    assert origin_of("https://bücher.example:8443") == "https://xn--bcher-kva.example:8443"
    for bad in ("hex.example", "ftp://hex.example", "https://hex.example/hex", ""):
        with pytest.raises(ValueError, match="--public-url"):
            origin_of(bad)


def test_solo_play_makes_no_database(tmp_path):
    with running_app(f"{tmp_path}/data/hex.db") as client:
        assert client.get("/").status_code == 200
        for person in (Person(client), Person(client, token="stale")):
            assert person.get("/me")["player"] is None
            person.post("/api/hex/move", game={"size": 3}, level="easy")
    assert [*tmp_path.iterdir()] == []


def test_a_broken_database_holds_up_only_online_play(tmp_path):
    (tmp_path / "hex.db").write_text("Dear diary, " * 100)
    with running_app(f"{tmp_path}/hex.db") as client:
        assert Person(client).refusal("/players", name="Ann") == (503, "the file is not a database")
        Person(client, token="old").post("/api/hex/move", game={"size": 3}, level="easy")
    assert (tmp_path / "hex.db").read_text() == "Dear diary, " * 100
