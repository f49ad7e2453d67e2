"""Whole games through the API, on each database."""

import pytest

import sixsides
from online.people import Person, begin, eventually
from sixsides.online import playing
from sixsides.online.clocks import DAY
from sixsides.online.ratings import ANCHORS
from sixsides.players import LEVELS

BLITZ = {"seconds": 60, "increment": 5}


def test_a_game_with_a_swap_is_played_rated_and_saved(ann, bo):
    path = begin(ann, bo, "a2 swap a1 a2", size=2, swap_rule=True, rated=True, clock=BLITZ)
    game = Person(ann.client).get(path)
    assert game["moves"] == ["a2", "swap", "a1", "a2"]
    assert game["result"] == {"winner": "blue", "reason": "connection"}
    assert game["view"]["stones"] == {"b1": "blue", "a1": "red", "a2": "blue"}
    assert game["blue"]["rating"] - 1000 == game["gains"]["blue"] == -game["gains"]["red"] > 0
    assert [player["name"] for player in ann.get("/leaderboard")["players"]] == ["Bo", "Ann"]
    profile = ann.get(f"/players/{bo.id}")
    assert (profile["rank"], profile["ratings"][0]["rating"]) == (1, game["blue"]["rating"])
    [record] = sixsides.read_records(ann.send("GET", f"{path}/sgf").text)
    header = [record.header(name) for name in ("PB", "PW", "TM", "OT", "RE")]
    assert header == ["Ann", "Bo", "60", "5 fischer", "W+"]
    assert [*map(str, record.game().moves)] == game["moves"]


def test_every_request_can_be_sent_again(ann, bo):
    def twice(person, path, **body):
        first, second = person.post(path, **body), person.post(path, **body)
        assert first == second
        return first

    path = f"/games/{twice(ann, '/games', size=5, rated=True, key='k')['id']}"
    twice(bo, f"{path}/join")
    twice(ann, f"{path}/moves", ply=0, move="c3")
    twice(bo, f"{path}/moves", ply=1, move="b2")
    assert ann.post(f"{path}/moves", ply=0, move="C3")["moves"] == ["c3", "b2"]
    twice(bo, f"{path}/takeback", ply=2, act="ask")
    twice(ann, f"{path}/takeback", ply=2, act="refuse")
    twice(ann, f"{path}/phrases", phrase="oops")
    twice(bo, f"{path}/resign")
    twice(bo, f"{path}/rematch", wanted=True)
    twice(ann, f"/games/{twice(ann, f'{path}/rematch', wanted=True)['rematch_id']}/abort")
    assert ann.get("/me")["player"]["rated_games"] == 1
    assert len(ann.get("/me/history")) == 2
    assert bo.post("/games", size=5, key="k")["red"]["name"] == "Bo"


def test_a_move_out_of_place_is_a_conflict(ann, bo):
    moves = f"{begin(ann, bo, 'c3')}/moves"
    assert ann.refusal(moves, ply=0, move="a1") == (409, "ply 0 has been played already, as c3")
    assert bo.refusal(moves, ply=0, move="c3")[0] == 409
    assert ann.refusal(moves, ply=1, move="a1") == (409, "it is not your turn")
    assert bo.refusal(moves, ply=3, move="a1") == (409, "the game is at ply 1, not 3")


def test_the_seats_go_as_the_host_asked(ann, bo):
    assert ann.get(begin(ann, bo, colour="blue"))["red"]["name"] == "Bo"
    firsts = {ann.get(begin(ann, bo, colour="random"))["red"]["name"] for _ in range(30)}
    assert firsts == {"Ann", "Bo"}
    waiting = f"/games/{ann.post('/games', size=5)['id']}"
    assert "your own game" in ann.refusal(f"{waiting}/join")[1]
    assert ann.refusal(f"{waiting}/moves", ply=0, move="a1")[0] == 409


def test_fischers_clock_and_its_flag(wait, ann, bo):
    path = begin(ann, bo, clock=BLITZ, rated=True)
    wait(20)
    assert ann.post(f"{path}/moves", ply=0, move="c3")["seconds_left"] == {"red": 45, "blue": 60}
    wait(59.5)
    assert ann.get(path)["seconds_left"] == {"red": 45, "blue": 0.5}
    bo.post(f"{path}/moves", ply=1, move="b2")
    wait(45)
    late = ann.refusal(f"{path}/moves", ply=2, move="a1")
    assert late == (409, "the game is over: blue won on time")
    game = bo.get(path)
    assert (game["seconds_left"], game["moves"]) == ({"red": 0, "blue": 5.5}, ["c3", "b2"])
    assert game["blue"]["rated_games"] == 1
    assert "RE[W+Time]" in bo.send("GET", f"{path}/sgf").text


def test_days_a_move_begin_anew_and_the_server_ends_the_game_unasked(wait, ann, bo):
    path = begin(ann, bo, clock={"days": 3})
    wait(2.9 * DAY)
    left = ann.post(f"{path}/moves", ply=0, move="c3")["seconds_left"]
    assert left == {"red": 3 * DAY, "blue": 3 * DAY}
    wait(3 * DAY)
    [game] = eventually(lambda: ann.get("/me/history"))
    assert game["result"] == {"winner": "red", "reason": "time"}


def test_what_nobody_takes_up_or_finishes_lapses(wait, ann, bo):
    posted, invitation = (ann.post("/games", size=5, listed=it)["id"] for it in (True, False))
    friendly, rated = (begin(ann, bo, "c3 b2", rated=it) for it in (False, True))
    assert [game["id"] for game in bo.get("/lobby")["open"]] == [posted]
    wait(15 * 60)
    assert bo.refusal(f"/games/{posted}/join") == (409, "the game was called off")
    assert bo.get("/lobby")["open"] == []
    assert bo.get(f"/games/{invitation}")["status"] == "open"
    wait(14 * DAY)
    statuses = [bo.get(path)["status"] for path in (f"/games/{invitation}", friendly, rated)]
    assert statuses == ["aborted", "playing", "finished"]


def test_a_game_counts_only_once_both_have_moved(ann, bo):
    aborted = bo.post(f"{begin(ann, bo, 'c3', rated=True)}/abort")
    assert (aborted["status"], aborted["result"]) == ("aborted", None)
    assert bo.post(f"{begin(ann, bo, 'c3', rated=True)}/resign")["gains"] is None
    assert bo.post(f"{begin(ann, bo, 'c3 b2')}/resign")["gains"] is None
    assert "only resign" in bo.refusal(f"{begin(ann, bo, 'c3 b2')}/abort")[1]
    assert ann.get("/leaderboard")["players"] == []


@pytest.mark.parametrize(("asker", "kept"), [(0, ["a2", "swap"]), (1, ["a2"])])
def test_a_take_back_undoes_the_askers_last_move(wait, ann, bo, asker, kept):
    path, people = begin(ann, bo, "a2 swap c3", swap_rule=True, clock=BLITZ), (ann, bo)
    people[asker].post(f"{path}/takeback", ply=3, act="ask")
    assert people[asker].refusal(f"{path}/takeback", ply=3, act="allow")[0] == 409
    wait(10)
    game = people[1 - asker].post(f"{path}/takeback", ply=3, act="allow")
    assert (game["moves"], game["seconds_left"]["blue"]) == (kept, 55)
    late_copy = {"ply": len(kept), "move": ("c3", "swap")[asker], "takebacks": 0}
    assert "taken back meanwhile" in people[asker].refusal(f"{path}/moves", **late_copy)[1]


def test_nobody_can_be_pestered(ann, bo):
    path = begin(ann, bo, "c3")
    assert "no move" in bo.refusal(f"{path}/takeback", ply=1, act="ask")[1]
    ann.post(f"{path}/takeback", ply=1, act="ask")
    bo.post(f"{path}/takeback", ply=1, act="refuse")
    assert "refused already" in ann.refusal(f"{path}/takeback", ply=1, act="ask")[1]
    for phrase in ["hello", "oops"] * 6:
        ann.post(f"{path}/phrases", phrase=phrase)
    assert ann.refusal(f"{path}/phrases", phrase="hello")[0] == 409
    assert bo.post(f"{path}/phrases", phrase="hello")["phrases"][-1]["colour"] == "blue"


def test_a_rematch_needs_both_and_exchanges_the_colours(ann, bo):
    path = begin(ann, bo, "c3", clock=BLITZ)
    assert ann.refusal(f"{path}/rematch", wanted=True)[0] == 409
    bo.post(f"{path}/resign")
    ann.post(f"{path}/rematch", wanted=True)
    assert bo.post(f"{path}/rematch", wanted=False)["rematch_by"] is None
    assert bo.post(f"{path}/rematch", wanted=True)["rematch_id"] is None
    game = ann.get(f"/games/{ann.post(f'{path}/rematch', wanted=True)['rematch_id']}")
    assert (game["red"]["name"], game["status"]) == ("Bo", "playing")
    assert game["clock"] == BLITZ | {"days": None}


def test_free_stones_stand_from_the_start_and_stay_with_their_player(ann, bo):
    handicap = {"stones": 2, "colour": "blue"}
    for bad in ({"rated": True}, {"swap_rule": True}, {"colour": "random"}, {"size": 3}):
        assert ann.refusal("/games", **{"size": 5, "handicap": handicap} | bad)[0] == 422
    path = begin(ann, bo, "a1 a2 a3", handicap=handicap)
    game = ann.post(f"{path}/resign")
    assert len(game["start"]["blue"]) == 2
    assert sorted(game["view"]["stones"].values()) == ["blue"] * 3 + ["red"] * 2
    assert "AW[" in ann.send("GET", f"{path}/sgf").text
    ann.post(f"{path}/rematch", wanted=True)
    again = ann.get(f"/games/{bo.post(f'{path}/rematch', wanted=True)['rematch_id']}")
    assert (again["blue"]["name"], again["handicap"]) == ("Bo", handicap)


def test_the_computer_answers_by_itself_and_keeps_its_rating(ann):
    assert set(ANCHORS) == set(LEVELS)
    terms = {"size": 7, "level": "hard", "rated": True, "colour": "blue", "clock": BLITZ}
    path = f"/games/{ann.post('/games', **terms)['id']}"
    eventually(lambda: ann.get(path)["moves"])
    ann.post(f"{path}/moves", ply=1, move=ann.get(path)["view"]["legal_moves"][0])
    eventually(lambda: len(ann.get(path)["moves"]) == 3)
    assert ann.refusal(f"{path}/takeback", ply=3, act="ask")[0] == 403
    game = ann.post(f"{path}/resign")
    assert (game["red"]["rating"], game["gains"]["red"]) == (ANCHORS["hard"], 0)
    assert (game["gains"]["blue"] < 0, ann.get("/me")["level"]) == (True, "medium")
    again = ann.get(f"/games/{ann.post(f'{path}/rematch', wanted=True)['rematch_id']}")
    assert again["blue"]["is_computer"]


def test_a_move_that_a_dead_process_owed_is_made(wait, ann, monkeypatch):
    with monkeypatch.context() as crash:
        crash.setattr(ann.client.app.state.steward, "prompt_computer", lambda *_, **__: None)
        game = ann.post("/games", size=5, level="easy", colour="blue", clock={"seconds": 10})
    wait(60)
    eventually(lambda: ann.get("/me")["games"][0]["moves"])
    assert ann.get(f"/games/{game['id']}")["seconds_left"]["blue"] == 10


def test_the_engines_keep_silent_on_a_players_own_running_game(ann, bo):
    moves = ["c3", "b2", "d2"]
    path = begin(ann, bo, " ".join(moves))
    nodes = [{}, *({"colour": ("red", "blue")[i % 2], "move": m} for i, m in enumerate(moves))]
    study = {"width": 5, "height": 5, "nodes": nodes}
    hint = {"game": {"size": 5, "moves": moves}, "level": "easy"}
    for route in ("analysis", "review", "judge"):
        assert bo.refusal(f"/api/study/{route}", study=study)[0] == 403
    assert bo.refusal("/api/study/retry", study=study, move="a1")[0] == 403
    assert bo.refusal("/api/study/insight", **study)[0] == 403
    assert ann.refusal("/api/hex/move", **hint)[0] == 403
    assert ann.refusal("/api/hex/move", game={"size": 5, "moves": [*moves, "a1"]})[0] == 403
    junk = [{"colour": ("blue", "red")[i % 2], "move": f"a{i + 1}"} for i in range(5)]
    assert bo.refusal("/api/study/review", study=study | {"nodes": nodes + junk})[0] == 403
    assert ann.send("GET", f"{path}/sgf").status_code == 409
    ann.post("/api/hex/move", game={"size": 5, "moves": ["c3"]}, level="easy")
    bo.post(f"{path}/resign")
    ann.post("/api/hex/move", **hint)
    begin(ann, bo, "c3", swap_rule=True)
    assert bo.refusal("/api/hex/move", game={"size": 5, "moves": ["c3"]})[0] == 403


def test_a_players_games_are_limited(ann, bo, monkeypatch):
    monkeypatch.setattr(playing, "MAX_UNFINISHED_GAMES", 4)
    for _ in range(3):
        ann.post("/games", size=5, listed=True)
    assert "3 games waiting" in ann.refusal("/games", size=5, listed=True)[1]
    path = begin(bo, ann)
    assert "4 unfinished" in ann.refusal("/games", size=5)[1]
    other = f"/games/{bo.post('/games', size=5)['id']}"
    assert "4 unfinished" in ann.refusal(f"{other}/join")[1]
    ann.post(f"{path}/abort")
    assert ann.post(f"{other}/join")["status"] == "playing"
