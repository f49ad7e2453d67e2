import json

import pytest
from fastapi.testclient import TestClient

import sixsides
from processes import in_process
from sixsides.engine.network import SHIPPED_NETWORK
from sixsides.hex import Action, Cell, Colour, Game, Position
from sixsides.players import Budget, create_player
from sixsides.review.swap_map import shipped_swap_map, worth_swapping
from sixsides.solver.maps import proven_openings
from sixsides.thinking.opening_maps import SHIPPED_SIZES, read_map, shipped_map
from sixsides.web.app import create_app
from sixsides.web.http.pool import EnginePool

BRIEF = Budget(visits=3)


def maps(*arguments):
    return in_process("maps", *arguments, "--jobs", 1)


@pytest.mark.parametrize("size", SHIPPED_SIZES)
def test_a_shipped_map_is_whole_deep_and_sensible(size):
    board = Position.empty(size)
    openings = shipped_map(board).openings
    assert openings.keys() == {*board.cells}
    for cell, image in zip(board.cells, reversed(board.cells), strict=True):
        assert openings[cell].win_rate == openings[image].win_rate
        assert openings[cell].visits >= 1000
        Game.new(size).play(*openings[cell].line)
    # The acute corner is a proven loss on every board.
    assert openings[Cell(0, 0)].win_rate < 0.5 < openings[Cell(size // 2, size // 2)].win_rate


def test_only_an_empty_square_board_with_red_to_move_has_a_map():
    empty = Position.empty(11)
    others = [empty.with_turn(Colour.BLUE), empty.with_stone(Cell(0, 0), Colour.RED)]
    assert not any(map(shipped_map, [*others, Position.empty(11, 10), Position.empty(8)]))


@pytest.mark.parametrize("size", [9, 14, 19])
def test_master_opens_by_the_map_without_a_search(size, rng):
    master, openings = create_player("master"), shipped_map(Position.empty(size)).openings
    rates = [opening.win_rate for opening in openings.values()]
    for swap_rule, best in ((False, max(rates)), (True, min(rates, key=lambda r: abs(r - 0.5)))):
        game = Game.new(size, swap_rule=swap_rule)
        [(move, visits)] = {
            (found.move, found.visits) for found in (master.choose(game, BRIEF, rng) for _ in "abc")
        }
        assert (abs(openings[move].win_rate - 0.5), visits) == (pytest.approx(abs(best - 0.5)), 0)


def swapped_by_master(size, rng):
    master, start = create_player("master"), Game.new(size, swap_rule=True)
    decisions = {c: master.choose(start.play(c), BRIEF, rng) for c in start.position.cells}
    return {cell: found for cell, found in decisions.items() if found.move is Action.SWAP}


def test_master_swaps_just_what_the_swap_map_says(rng):
    swapped = swapped_by_master(11, rng)
    assert sorted(swapped) == worth_swapping(11, 11, shipped_swap_map(Position.empty(11)))
    assert {(found.visits, found.proven) for found in swapped.values()} == {(0, None)}
    assert all(0 < max(found.win_rates.values()) < 0.5 for found in swapped.values())


def test_master_swaps_just_the_proven_wins(rng):
    swapped = swapped_by_master(8, rng)
    assert swapped.keys() == {c for c, winner in proven_openings(8).items() if winner is Colour.RED}
    assert {found.proven for found in swapped.values()} == {Colour.BLUE}


def test_a_network_in_a_match_plays_without_the_maps():
    def openings(player):
        found = sixsides.match(player, player, size=9, games=2, swap=True, visits=2, seed=1)
        return {game.moves[0] for game in found.games}

    by_the_map = create_player("master").choose(Game.new(9, swap_rule=True), BRIEF, None).move
    assert openings("master@batch=2") == {by_the_map}
    assert openings(f"network:{SHIPPED_NETWORK}") != {by_the_map}


def test_the_api_and_the_command_give_the_shipped_map_unless_asked_to_search():
    client = TestClient(create_app(EnginePool()), base_url="http://localhost:6466")
    [line] = client.post("/api/study/swap-map", json={"width": 13, "height": 13}).iter_lines()
    served, asked = json.loads(line), ("analyze", "", "--size", 13, "--map", "--json")
    printed = json.loads(in_process(*asked).stdout)
    assert (served["finished"], len(served["candidates"]), len(served["priors"])) == (
        True,
        169,
        169,
    )
    for field in ("candidates", "visits", "worth_swapping"):
        assert served[field] == printed[field]
    assert json.loads(in_process(*asked, "--visits", 100).stdout)["visits"] < 110


def test_the_command_repeats_exactly_and_keeps_a_deeper_map(tmp_path):
    one, other = tmp_path / "one", tmp_path / "other"
    shown = json.loads(maps(9, "--visits", 6, "--folder", one, "--json").stdout)
    assert (shown["size"], len(shown["candidates"])) == (9, 81)
    assert "e5" in shown["worth_swapping"]
    assert "a1" not in shown["worth_swapping"]

    assert "Worth swapping" in maps(9, "--visits", 2, "--folder", other).stdout
    assert read_map(other / "9.json").visits == 2
    for visits in (6, 3):
        maps(9, "--visits", visits, "--folder", other)
        assert (other / "9.json").read_bytes() == (one / "9.json").read_bytes()


def test_the_command_searches_again_for_another_network(tmp_path):
    maps(9, "--visits", 3, "--folder", tmp_path)
    saved = json.loads((path := tmp_path / "9.json").read_text())
    path.write_text(json.dumps(saved | {"network": "0" * 64}))
    maps(9, "--visits", 3, "--folder", tmp_path)
    assert json.loads(path.read_text()) == saved


@pytest.mark.parametrize("content", ["my notes", "[]", '{"format": 1, "size": 9, "winners": {}}'])
def test_the_command_leaves_a_file_of_another_kind_alone(content, tmp_path):
    (tmp_path / "10.json").write_text(content)
    done = maps(9, 10, "--folder", tmp_path)
    assert (done.returncode, "10.json is not a map of searched openings" in done.stderr) == (
        1,
        True,
    )
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"10.json": content}


@pytest.mark.parametrize(("size", "limit"), [(8, "9"), (20, "19")])
def test_the_command_refuses_other_sizes(size, limit, tmp_path):
    done = maps(size, "--folder", tmp_path)
    assert (done.returncode, limit in done.stderr, [*tmp_path.iterdir()]) == (1, True, [])
