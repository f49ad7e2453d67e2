"""Members, tasks and tournaments through the API, on each database."""

import csv
from collections import Counter

import pytest

from clubs import big_swiss
from clubs.school import School
from databases import contents_of
from online.people import Person, begin, next_news, routes_of, running_app
from sixsides.chemhex import Game
from sixsides.clubs import members
from sixsides.lessons.puzzles import load_puzzles
from sixsides.web.online import allowances

SWISS = {"system": "swiss", "size": 5}


def names_in(school):
    return [member["name"] for member in school.view["members"]]


def test_joining_by_a_code_as_people_type_it(school, monkeypatch):
    stranger, code = Person(school.client), school.view["code"]
    school.enter(f" {code[:3].lower()}-{code[3:]} ", "Di")
    assert "called ANN already" in stranger.refusal("/api/clubs/enter", code=code, name="ANN")[1]
    assert stranger.refusal("/api/clubs/enter", code=code, name="An\u200dn")[0] == 409
    assert stranger.refusal("/api/clubs/enter", code="AAAAAA", name="Ed")[0] == 404
    twice = [stranger.post("/api/clubs/enter", code=code, name="Ed", key="k" * 16) for _ in "12"]
    assert twice[0]["member"] == twice[1]["member"]
    monkeypatch.setattr(members, "MAX_MEMBERS", 5)
    assert "5 members at most" in stranger.refusal("/api/clubs/enter", code=code, name="Flo")[1]
    school.do("changes", is_open=False)
    assert "closed joining" in stranger.refusal("/api/clubs/enter", code=code, name="Flo")[1]
    school.do("changes", new_code=True)
    assert stranger.refusal("/api/clubs/enter", code=code, name="Flo")[0] == 404
    assert names_in(school) == ["Ann", "Bo", "Cy", "Di", "Ed"]


def test_a_members_own_code_gives_their_place_back(school):
    code = school.code_of(ann := school.pupils[0])
    ann.post("/api/clubs/progress", task="bridge")
    school.do("changes", is_open=False)
    school.do(f"members/{ann.id}", name="Anna")
    again = school.enter(code).get("/api/clubs/mine")["membership"]
    assert (again["member"]["id"], again["member"]["name"], again["ticks"]) == (
        ann.id,
        "Anna",
        ["bridge"],
    )
    assert school.teacher.refusal(f"{school.path}/members/{ann.id}", name="bo")[0] == 409
    school.do(f"members/{ann.id}", new_code=True)
    assert ann.get("/api/clubs/mine")["membership"] is None
    assert Person(school.client).refusal("/api/clubs/enter", code=code)[0] == 404
    assert school.enter(school.code_of(ann)).id == ann.id


def test_a_member_hides_the_browsers_own_player_and_does_not_replace_it(client, school):
    code = school.view["code"]
    client.post("/api/online/players", json={"name": "Dad"})
    kid = client.post("/api/clubs/enter", json={"code": code, "name": "Kid"}).json()["member"]
    assert client.get("/api/online/me").json()["player"]["name"] == "Kid"
    client.delete(f"{school.path}/members/{kid['id']}", headers=school.teacher.headers)
    assert client.get("/api/online/me").json()["player"]["name"] == "Dad"
    assert not [name for name in client.cookies if "member" in name]


def test_a_member_on_the_organisers_laptop_is_no_organiser_and_the_last_child_is_out(client):
    twice = [
        Person(client).post("/api/clubs", name="5B", organiser="Li", key="k" * 16) for _ in "12"
    ]
    assert twice[0]["id"] == twice[1]["id"]
    path = f"/api/clubs/{twice[0]['id']}"
    code = client.get(path).json()["code"]
    ann, _ = (
        client.post("/api/clubs/enter", json={"code": code, "name": it}).json() for it in "AB"
    )
    assert (client.get(path).status_code, client.get("/api/clubs/mine").json()["organises"]) == (
        403,
        [],
    )
    client.delete("/api/clubs/mine/device")
    assert client.get(path).status_code == 200
    assert Person(client, token=ann["token"]).get("/me")["player"] is None


def test_the_role_is_shared_by_a_link_that_works_once(school):
    key, stranger = school.do("organisers")["link"].split("key=")[1], Person(school.client)
    assert school.pupils[0].refusal("/api/clubs/organise", key=key)[0] == 403
    second = Person(
        school.client,
        token=stranger.post("/api/clubs/organise", key=key, organiser="Mr Ito")["token"],
    )
    assert stranger.refusal("/api/clubs/organise", key=key, organiser="Eve")[0] == 404
    first_id, second_id = (it["id"] for it in second.get(school.path)["organisers"])
    second.delete(f"{school.path}/organisers/{first_id}")
    assert school.teacher.send("GET", school.path).status_code == 403
    for last in (f"{school.path}/organisers/{second_id}", "/me"):
        assert "needs an organiser" in second.send("DELETE", last).json()["detail"]


def test_the_grid_shows_who_is_done_who_is_stuck_and_the_commonest_mistake(school):
    ann, bo, cy = school.pupils
    one, two, three = map(str, load_puzzles()[2].position.empty_cells()[:3])
    cy.post("/api/clubs/progress", task="puzzle-3", slip={"ply": 0, "move": one})
    school.do("changes", tasks=["puzzle-3", "chapter-first-player"])
    for pupil, moves in ((ann, two), (bo, f"{one} {two.upper()} {two} {three}")):
        for move in moves.split():
            pupil.post("/api/clubs/progress", task="puzzle-3", slip={"ply": 0, "move": move})
    for task in ("puzzle-3", "stealing", "stealing"):
        ann.post("/api/clubs/progress", task=task)
    view = school.view
    grid = [
        [(it["state"], it["parts_done"], it["slips"]) for it in row["standings"]]
        for row in view["members"]
    ]
    assert grid == [
        [("done", 1, 1), ("begun", 1, 0)],
        [("stuck", 0, 3), ("not-begun", 0, 0)],
        [("not-begun", 0, 0)] * 2,
    ]
    assert view["commonest_slips"] == [
        {"part": "puzzle-3", "ply": 0, "move": two, "members": 2},
        None,
    ]
    assert bo.refusal("/api/clubs/progress", task="puzzle-3", member=ann.id)[0] == 409
    assert (
        bo.refusal("/api/clubs/progress", task="puzzle-3", slip={"ply": 0, "move": "s9"})[0] == 422
    )
    assert bo.refusal("/api/clubs/progress", task="homework")[0] == 422
    assert school.teacher.refusal(f"{school.path}/changes", tasks=["puzzle-0"])[0] == 422
    assert ann.get("/me/data")["player"]["clubs"]["progress"]["puzzle-3"]["slips"] == [[0, two]]


def test_a_chemhex_score_is_the_servers_own(school):
    game, moves, ann = Game.new("K7M2QX"), "", school.pupils[0]
    while not game.is_over:
        game, moves = game.play(move := game.legal_moves()[0]), f"{moves}{move}"
    school.do("changes", tasks=["chemhex-k7m2qx"])
    assert ann.refusal("/api/clubs/progress", task="chemhex-K7M2QX", score=999)[0] == 422
    assert ann.refusal("/api/clubs/progress", task="chemhex-K7M2QX", moves=moves[:2] * 2)[0] == 422
    for report in (moves, moves[:2]):
        ann.post("/api/clubs/progress", task="chemhex-K7M2QX", moves=report)
    [standing] = school.view["members"][0]["standings"]
    assert (standing["state"], standing["score"]) == ("done", game.score)


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("fr", ";")])
def test_the_csv_keeps_names_as_text(tmp_path, language, delimiter):
    with running_app(f"{tmp_path}/hex.db", headers={"Accept-Language": language}) as client:
        school = School(client, "=1+1", "007", 'Zoë "Z", Li;', "May 1", "李")
        school.do("changes", tasks=["puzzle-1", "chapter-no-ties"])
        content = school.teacher.send("GET", f"{school.path}/progress.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = [*csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=delimiter)]
    assert [row[0] for row in rows[1:]] == ["'007", "'=1+1", "'May 1", 'Zoë "Z", Li;', "李"]
    assert {len(row) for row in rows} == {6}


def test_a_swiss_with_a_bye_a_latecomer_an_absence_a_ruling_and_a_leaver(client, school):
    with client.websocket_connect(
        "ws://localhost/api/online/news", headers=school.pupils[0].headers
    ) as news:
        news.receive_json()
        for _ in "12":
            school.do("tournaments/1", **SWISS)
        assert next_news(news)["kind"] in ("game", "club")
    game, bye = school.tournament()["boards"]
    assert (bye["blue"], bye["outcome"]) == (None, "red")
    red = next(pupil for pupil in school.pupils if pupil.id == game["red"])
    assert red.get("/api/clubs/mine")["membership"]["game_id"] == game["game_id"]
    assert red.refusal(f"/games/{game['game_id']}/abort")[0] == 403
    assert (
        "no result yet" in school.teacher.refusal(f"{school.path}/tournaments/1/rounds", round=2)[1]
    )
    assert (
        "finish the running" in school.teacher.refusal(f"{school.path}/tournaments/2", **SWISS)[1]
    )
    school.let_red_win()
    school.do("tournaments/1/results", round=1, board=1, outcome="blue")

    school.pupils += [school.enter(school.view["code"], name) for name in ("Di", "Ed")]
    school.do(f"members/{red.id}", is_absent=True)
    for _ in "12":
        school.do("tournaments/1/rounds", round=2)
    top, bottom = school.tournament("?live=true")["boards"]
    assert {top["red"], top["blue"]} == {game["blue"], bye["red"]}
    assert top["view"]["stones"] == {}
    school.teacher.delete(f"{school.path}/members/{top['red']}")
    school.do("tournaments/1/results", round=2, board=2, outcome="red")
    assert school.teacher.get(f"/games/{bottom['game_id']}")["result"]["reason"] == "forfeit"
    school.teacher.delete(f"{school.path}/members/{top['blue']}")
    school.do("tournaments/1/finish")
    final = red.get(f"{school.path}/tournaments/1")
    assert (final["is_finished"], final["rounds"]) == (True, 2)
    points = {place["id"]: (place["points"], place["name"] is None) for place in final["standings"]}
    assert points == {
        top["blue"]: (2, True),
        top["red"]: (1, True),
        bottom["red"]: (1, False),
        bottom["blue"]: (0, False),
        red.id: (0, False),
    }


def test_a_round_robin_ends_when_all_have_met(school):
    school.do("tournaments/1", system="round-robin", size=5)
    for number in (2, 3):
        school.let_red_win()
        school.do("tournaments/1/rounds", round=number)
    school.let_red_win()
    assert (
        "played each other"
        in school.teacher.refusal(f"{school.path}/tournaments/1/rounds", round=4)[1]
    )
    assert [place["points"] for place in school.tournament()["standings"]] == [1, 1, 1]


def test_a_leaver_does_not_upset_a_round_robins_colours(client):
    school, leads = School(client, *"ABCDEF"), Counter()
    school.do("tournaments/1", system="round-robin", size=5)
    leaver = min(school.pupils, key=lambda pupil: pupil.id)
    for number in range(2, 9):
        for board in school.tournament()["boards"]:
            if board["blue"]:
                leads.update([board["red"]])
                leads.subtract([board["blue"]])
        school.let_red_win()
        if number == 3:
            school.teacher.delete(f"{school.path}/members/{leaver.id}")
        if school.teacher.refusal(f"{school.path}/tournaments/1/rounds", round=number)[0] == 409:
            break
    assert max(abs(leads[pupil.id]) for pupil in school.pupils if pupil is not leaver) <= 2


def test_nobody_reads_or_changes_a_club_that_is_not_theirs(client, school, database_url):
    ann, bo, _ = school.pupils
    other, outsider = School(client, "Zed"), Person(client, "Out")
    school.do("tournaments/1", **SWISS)
    friendly = ann.post("/games", size=5)["id"]
    open_to_all = outsider.post("/games", size=5)["id"]
    before, tried = contents_of(database_url), 0
    outsiders = {Person(client): 401, outsider: 403, other.teacher: 403, other.pupils[0]: 403}
    for method, route, body in routes_of(client, "/api/clubs/{club_id}"):
        path = school.path + route.format(member_id=bo.id, number=1, player_id=bo.id)
        is_for_members = (method, route) == ("GET", "/tournaments/{number}")
        for caller, status in (outsiders | {ann: 200 if is_for_members else 403}).items():
            expected = 403 if is_for_members and status == 401 else status
            assert caller.send(method, path, body).status_code == expected, route
            tried += 1
    assert tried > 60
    for caller in outsiders:
        for path in (f"/games/{friendly}", f"/games/{friendly}/link", f"/players/{ann.id}"):
            assert caller.send("GET", path).status_code == 403
        assert caller.refusal(f"/games/{friendly}/join")[0] in (401, 403)
    assert other.teacher.refusal(f"{other.path}/members/{ann.id}", name="X")[0] == 404
    assert ann.refusal(f"/games/{open_to_all}/join")[0] == 403
    for route, body in [
        ("/games", {"size": 5, "listed": True}),
        ("/games", {"size": 5, "rated": True}),
        ("/me/name", {"name": "X"}),
        ("/me/link", {}),
    ]:
        assert ann.refusal(route, **body)[0] == 403
    assert contents_of(database_url) == before
    assert school.code_of(bo) not in ann.send("GET", "/api/clubs/mine").text + str(school.view)

    address = f"ws://localhost/api/online/news?lobby&game={friendly}"
    with client.websocket_connect(address, headers=other.pupils[0].headers) as prying:
        prying.receive_json()
        bo.post(f"/games/{friendly}/join")
        outsider.post("/games", size=5, listed=True)
        assert next_news(prying) == {"kind": "lobby"}


def test_deleting_a_club_leaves_only_its_organiser(school, database_url):
    school.do("changes", tasks=["puzzle-1"])
    school.pupils[0].post("/api/clubs/progress", task="puzzle-1")
    school.do("tournaments/1", **SWISS)
    begin(*school.pupils[:2], "c3")
    school.teacher.delete(school.path)
    left = {table: len(rows) for table, rows in contents_of(database_url).items() if rows}
    assert left == {
        "players": 1,
        "tokens": 1,
        "collections": 1,
    }  # The machine's own.


def test_codes_cannot_be_guessed_for_ever(tmp_path, monkeypatch):
    monkeypatch.setitem(allowances.A_DAY, "wrong codes", 2)
    with running_app(f"{tmp_path}/hex.db", client=("192.0.2.1", 1)) as client:
        School(client, "Ann", "Bo", "Cy")
        tries = [Person(client).refusal("/api/clubs/enter", code="AAAAAA")[0] for _ in range(3)]
    assert tries == [404, 404, 429]


def test_a_simulated_club_plays_its_swiss_to_the_end():
    meeting = big_swiss.measure(big_swiss.parse(["--members=6", "--rounds=2", "--pause=0"]))
    assert sum(place["points"] for place in meeting.standings) == 6
