"""The collection over HTTP. The addresses here are only text."""

import gzip
import json

import pytest

from databases import contents_of
from online.people import Person, begin, routes_of, running_app
from processes import in_process
from sixsides.web.collection import uploads
from sixsides.web.http.visitors import Site

API = "/api/collection"
GAME = "(;SZ[4]PB[Secret]PW[Bo];B[b3];W[c1];B[d4];W[b2];B[a1];W[a3])"


@pytest.fixture
def client(database_url):
    with running_app(database_url, Site("0.0.0.0", collection_bytes=2000)) as client:
        yield client


def upload(person, content):
    person.client.cookies.clear()
    return person.client.post(f"{API}/games?name=mine", content=content, headers=person.headers)


def names_in(person, **wanted):
    return [(g["red"], g["blue"]) for g in person.post(f"{API}/search", filter=wanted)["games"]]


def finished(red, blue):
    path = begin(red, blue, "c3 b2 d2")
    blue.post(f"{path}/resign")
    return path


def test_on_a_shared_server_a_collection_is_its_owners_alone(client, database_url):
    in_process("collection", "add", GAME, "--database", database_url)
    ann, bo, stranger = Person(client, "Ann"), Person(client, "Bo"), Person(client)
    assert upload(ann, GAME).json()["added"] == 1
    ann.post(f"{API}/games/1/review")
    before, tried = contents_of(database_url), 0
    for method, route, body in routes_of(client, f"{API}/"):
        path = f"{API}/{route.format(number=1)}"
        body = body and json.loads(json.dumps(body).replace("Ann", "Secret"))
        assert stranger.send(method, path, body).status_code == 401, route
        reply, tried = bo.send(method, path, body), tried + 1
        assert reply.status_code == (404 if "{" in route or route == "attempts" else 200), route
        assert "Secret" not in reply.text
    assert tried > 10
    assert stranger.get(API)["needs_player"]
    assert (bo.get(API)["games"], ann.get(API)["games"]) == (0, 1)
    after = contents_of(database_url)
    assert all(after[table] == before[table] for table in ("collected", "reviews", "cards"))


def test_a_players_data_holds_their_collection_and_goes_with_them(client, database_url):
    ann = Person(client, "Ann")
    upload(ann, GAME)
    assert ann.post(f"{API}/unreviewed", player="secret") == {"count": 1, "numbers": [1]}
    ann.post(f"{API}/games/1/review")
    assert ann.post(f"{API}/unreviewed", player="secret")["count"] == 0
    assert ann.post(f"{API}/report", player="secret")["accuracy"]["moves"] > 0
    card = ann.post(f"{API}/deck", player="secret")["cards"][0]
    ann.post(f"{API}/attempts", game=1, node=card["node"], passed=False)
    [held] = ann.get("/me/data")["collection"]
    assert ("Secret" in held["sgf"], len(held["cards"]), len(held["review"])) == (True, 1, 5)
    ann.post(f"{API}/attempts", game=1, node=card["node"], passed=False, waived=True)
    assert ann.post(f"{API}/deck", player="secret")["learnt"] == 1
    ann.delete("/me")
    left = contents_of(database_url)
    assert not any(left[table] for table in ("collected", "index_blocks", "reviews", "cards"))


def test_online_games_are_in_it_under_todays_names(client, database_url):
    ann, bo, cy = (Person(client, name) for name in ("Ann", "Bo", "Cy"))
    path = finished(ann, bo)
    begin(ann, bo, "a1 b1")
    assert (names_in(ann), names_in(bo), names_in(cy)) == ([("Ann", "Bo")], [("Ann", "Bo")], [])
    assert upload(ann, ann.send("GET", f"{path}/sgf").content).json()["duplicates"] == 1
    finished(ann, bo)
    bo.post("/me/name", name="Bob")
    assert names_in(ann, player="bob", result="lost") == [("Ann", "Bob")] * 2
    assert {"name": "Bob", "games": 2} in ann.get(f"{API}/players")
    assert "Ann - Bob" in in_process("collection", "list", "--database", database_url).stdout
    bo.delete("/me")  # That ends the running game too.
    assert (names_in(ann, player="Bob"), names_in(ann)) == ([], [("Ann", "")] * 3)
    assert "Bo" not in repr(contents_of(database_url)["collected"])
    assert ann.post(f"{API}/remove", numbers=[2]) == {"removed": 1}
    assert len(names_in(ann)) == 2


def test_a_running_game_gets_no_review_by_way_of_the_collection(client):
    ann, bo = Person(client, "Ann"), Person(client, "Bo")
    begin(ann, bo, "c3 b2 d2")
    upload(ann, "(;SZ[5];B[c3];W[b2];B[d2];W[a1])")
    assert ann.refusal(f"{API}/games/1/review")[0] == 403


def test_uploads_keep_to_their_limits(client, monkeypatch):
    ann = Person(client, "Ann")
    many = "".join(GAME.replace("Bo", f"Bo {number}") for number in range(20))
    outcome = upload(ann, gzip.compress(f"(;B[z9]){many}".encode())).json()
    assert outcome["problems"] == ["'mine': game 1, move 1: z9 is off the 11x11 board"]
    assert outcome["is_full"]
    assert 0 < outcome["added"] == ann.get(API)["games"] < 20
    assert ann.get(API)["bytes"] <= 2000
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 100)
    assert upload(ann, many).status_code == 413


def test_alone_the_pages_have_the_commands_collection_and_looking_makes_no_database(tmp_path):
    url = f"sqlite:///{tmp_path}/own.db"
    with running_app(url) as client:
        me, study = Person(client), {"width": 4, "height": 4, "nodes": [{}]}
        assert (me.get(API)["games"], me.get(f"{API}/players"), names_in(me)) == (0, [], [])
        assert me.post(f"{API}/explore", study=study)["moves"] == []
        assert not [*tmp_path.iterdir()]
        in_process("collection", "add", GAME, "--database", url)
        assert me.post(f"{API}/explore", study=study)["moves"][0]["twin"] == "b3"
        assert me.get(f"{API}/games/1?stones=2")["at"] == 2
