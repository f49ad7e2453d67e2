import re

import pytest

from sixsides.lessons.exercises import EXERCISES
from sixsides.solver import Solver
from sixsides.solver.maps import proven_openings
from sixsides.web.learn.chapters import CHAPTERS


def ask(client, path, **body):
    reply = client.post(f"/api/learn/{path}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


@pytest.mark.parametrize("address", CHAPTERS)
def test_a_chapter_holds_the_tasks_that_the_contents_count(client, address):
    page = client.get(f"/learn/{address}").text
    tasks = re.findall(r'<span class="tick" data-tasks="([a-z-]+)"', page)
    assert tasks == CHAPTERS[address].tasks.split()
    assert f'href="/learn/{address}"' in client.get("/learn").text


@pytest.mark.parametrize("address", ["nothing", "book", "parts"])
def test_an_unknown_chapter_leads_to_the_contents(client, address):
    reply = client.get(f"/learn/{address}")
    assert reply.status_code == 404
    assert "no chapter at that address" in reply.text


def test_every_exercise_can_be_opened(client):
    for name, exercise in EXERCISES.items():
        opened = ask(client, "view", exercise=name)
        assert opened["reader"] == str(exercise.reader)
        assert len(opened["view"]["rows"]) == exercise.start.height


def test_a_wrong_move_gets_a_proof_and_an_answer(client):
    answer = ask(client, "answer", exercise="distant-block", moves=["c4"])
    assert answer["proved_winner"] == answer["view"]["stones"][answer["move"]] == "blue"


def test_robo_shows_its_rates_and_only_the_challenge_is_judged(client):
    asked = {"moves": ["b3"], "robo": 800, "seed": 1}
    answer = ask(client, "answer", exercise="bridge-challenge", **asked)
    assert answer == ask(client, "answer", exercise="bridge-challenge", **asked)
    assert answer["proved_winner"] == "red"
    assert answer["rates"][answer["move"]] == max(answer["rates"].values()) > 0.6
    assert ask(client, "answer", exercise="first-game", **asked)["proved_winner"] is None


def test_the_answer_says_when_robo_has_let_its_win_go(client):
    solver, game = Solver(memory=2**23), EXERCISES["bridge-challenge"].game.play("c3")
    verdicts = set()
    for seed in range(8):
        answer = ask(
            client, "answer", exercise="bridge-challenge", moves=["c3"], robo=800, seed=seed
        )
        truth = solver.solve(game.play(answer["move"]).position).winner
        assert (answer["proved_winner"], answer["proved_after"]) == ("blue", str(truth))
        verdicts.add(answer["proved_after"])
    assert "red" in verdicts


def test_the_maps_are_the_solvers_and_unproved_cells_say_so(client, monkeypatch):
    def fewer(size):
        return dict([*proven_openings(size).items()][:1]) if size == 2 else {}

    five = ask(client, "openings")[4]["winners"]
    assert five == {str(cell): str(winner) for cell, winner in proven_openings(5).items()}
    monkeypatch.setattr("sixsides.solver.maps.proven_openings", fewer)
    [partial] = ask(client, "openings")
    assert [*partial["winners"].values()].count(None) == 3


def test_robo_s_rates_come_at_each_doubling_and_name_the_best_cell(client):
    stages = ask(client, "rates", finishes=20, seed=0)
    assert [stage["finishes"] for stage in stages] == [1, 2, 4, 8, 16, 20]
    for stage in stages:
        assert stage["rates"][stage["best"]] == max(stage["rates"].values())


def test_the_matrix_that_draws_the_fixed_point_leaves_it_in_place(client):
    dropped = ask(client, "crumple", size=0.6, degrees=70, crumple=0.9, across=0.2, down=1)
    a, b, c, d, e, f = dropped["facets"][dropped["fixed_facet"]]["matrix"]
    x, y = dropped["fixed_point"]
    assert (a * x + c * y + e, b * x + d * y + f) == pytest.approx((x, y), abs=1e-4)


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("view", {"exercise": "puzzle-0"}, "no exercise 'puzzle-0'"),
        ("view", {"exercise": "centre", "moves": ["b1"]}, "move 1: b1 is already taken"),
        ("answer", {"exercise": "centre", "moves": ["c3", "swap"]}, "swap rule is off"),
        ("answer", {"exercise": "first-3", "moves": ["a1", "b1", "a2", "b2", "a3"]}, "is over"),
        ("answer", {"exercise": "centre", "robo": 10**9}, "robo"),
        ("daily", {"day": "2027-02-30"}, "day"),
        ("paint", {"size": 3, "stones": {"d1": "red"}}, "off the 3x3 board"),
        ("fill", {"size": 20}, "size"),
        ("trace", {"size": 2, "chosen": ["z9"], "cell": "a1"}, "off the 2x2 board"),
        ("crumple", {"size": 1, "degrees": 0, "crumple": 0, "across": 0, "down": 0}, "size"),
        ("count", {"size": 2, "depth": 5}, "1 to 4 moves"),
        ("finish", {"cell": "g1"}, "off the 6x6 board"),
        ("rates", {"finishes": 10**9}, "finishes"),
    ],
)
def test_bad_input_is_refused_with_its_cause(client, path, body, cause):
    reply = client.post(f"/api/learn/{path}", json=body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]
