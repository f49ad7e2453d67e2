import json
import random
from functools import reduce

import pytest

from exhaustive import perfect_winner, random_positions
from processes import sixsides
from sixsides.engine.network import load_network
from sixsides.errors import SixsidesError
from sixsides.hex import Cell, Colour, Game, Position
from sixsides.runtime.budget import Budget
from sixsides.solver import Solver
from sixsides.solver.maps import proven_openings
from sixsides.solver.openings import prove_openings

WINNING_FIRST_MOVES = {
    1: "W",
    2: ".W/W.",
    3: "..W/WWW/W..",
    4: "...W/..W./.W../W...",
    5: "....W/.WWWW/.WWW./WWWW./W....",
    6: ".....W/.WWWWW/WWWWWW/WWWWWW/WWWWW./W.....",
}
SEVEN = "......W/..W.WWW/.WWWWW./WWWWWWW/.WWWWW./WWW.W../W......"
EIGHT = ".......W/......WW/.WWWWWW./.WWWWWWW/WWWWWWW./.WWWWWW./WW....../W......."
"""The published results. These take too long to prove in a test."""


def openings(count, width, height, stones):
    """Crowded boards are mostly settled at a glance. These need search."""
    chance = random.Random(count)
    for _ in range(count):
        board = Position.empty(width, height)
        yield reduce(Position.play, chance.sample(board.cells, stones), board)


def test_it_agrees_with_exhaustive_search():
    solver = Solver(memory=2**20)
    crowded = sorted(random_positions(2000, 0, most_empty=12), key=lambda p: (p.width, p.height))
    for position in [*crowded, *openings(30, 4, 4, stones=2), *openings(30, 5, 4, stones=6)]:
        if position.winner:
            continue
        truth = {cell: perfect_winner(position.play(cell)) for cell in position.empty_cells()}
        solution = solver.solve(position)
        assert solution.winner is perfect_winner(position)
        assert solution.winner is not position.to_move or truth[solution.move] is position.to_move
        assert solver.solve_moves(position) == truth


@pytest.mark.parametrize("size", WINNING_FIRST_MOVES)
def test_the_small_boards_openings(size, tmp_path):
    winners = dict(prove_openings(size, Budget(), tmp_path / "progress.json"))
    marks = ["W" if winners[cell] is Colour.RED else "." for cell in Position.empty(size).cells]
    assert "".join(marks) == WINNING_FIRST_MOVES[size].replace("/", "")


@pytest.mark.parametrize(("size", "known"), {**WINNING_FIRST_MOVES, 7: SEVEN, 8: EIGHT}.items())
def test_the_shipped_maps_agree_with_what_is_known(size, known):
    winners, rows = proven_openings(size), known.split("/")
    assert len(winners) == size * size
    for (column, row), winner in winners.items():
        assert (rows[row][column] == "W") == (winner is Colour.RED)


@pytest.mark.parametrize(("memory", "threads"), [(30_000, 1), (2**24, 3)])
def test_a_tiny_table_or_several_threads_change_no_answer(memory, threads):
    winners = Solver(memory=memory).solve_moves(Position.empty(5), Budget(threads=threads))
    marks = "".join("W" if winner is Colour.RED else "." for winner in winners.values())
    assert marks == WINNING_FIRST_MOVES[5].replace("/", "")


@pytest.mark.parametrize("side", [13, 19])
def test_the_wider_boards(side):
    """A small struggle in the far corner, with both sides already at their first edges."""
    for small in list(random_positions(40, seed=2, most_empty=8)):
        left, top = side - small.width, side - small.height
        stones = bytes(
            small.stones[small.index(Cell(c - left, r - top))]
            if c >= left and r >= top
            else 1 + (c < left)
            for c, r in Position.empty(side).cells
        )
        position = Position(side, side, stones, small.to_move)
        assert Solver().solve(position).winner is perfect_winner(small)


def test_a_win_is_never_missing_from_the_open_moves():
    solver, oracle, checked = Solver(memory=2**20), Solver(), 0
    for position in openings(60, 6, 6, stones=3):
        solver.clear()
        if solver.solve(position, Budget(visits=6)).winner is None:
            winners = oracle.solve_moves(position)
            kept = {winners[cell] for cell in solver.open_moves(position)}
            assert (position.to_move in kept) == (position.to_move in winners.values())
            checked += len(solver.open_moves(position)) < len(winners)
    assert checked >= 10


def test_running_out_means_unknown_and_the_work_is_not_lost():
    solver, position = Solver(), Game.new(6).play("a2").position
    assert solver.solve(position, Budget(visits=1)).winner is None
    assert set(solver.solve_moves(position, Budget(visits=1)).values()) == {None}
    assert solver.solve(position).winner is Colour.BLUE


def test_openings_resume_from_their_file(tmp_path):
    progress = tmp_path / "progress.json"
    first = next(prove_openings(7, Budget(), progress))
    assert next(prove_openings(7, Budget(visits=0), progress)) == first
    assert first[1] is proven_openings(7)[first[0]]
    with pytest.raises(SixsidesError, match="does not hold progress on the 6x6"):
        next(prove_openings(6, Budget(), progress))


def test_the_commands():
    done = sixsides("solve", "a1", "--size", 3, "--all-moves", "--json")
    report = json.loads(done.stdout)
    assert (report["winner"], report["move"], report["winning_moves"]) == ("blue", "b2", ["b2"])
    assert sixsides("solve", "f6", "--seconds", 0.01).stdout.startswith("Unknown")
    assert sixsides("openings", 3).stdout.endswith("Winning moves: c1 a2 b2 c2 a3\n")
    assert "move 2: a1 is already taken" in sixsides("solve", "a1, A1").stderr


def test_over_gtp():
    script = "boardsize 11\ndfpn-solve-state b\n# interrupt\n"
    script += (
        "boardsize 5\nplay b a1\ndfpn-clear-tt\ndfpn-solve-state white\ndfpn-solve-state black\n"
    )
    replies = sixsides("gtp", "--level", "easy", stdin=script).stdout.split()
    assert [word for word in replies if word != "="] == ["empty", "white", "black"]


def test_an_interrupted_solver_can_be_used_again():
    interruptions = [KeyboardInterrupt]

    def evaluator(features):
        if interruptions:
            raise interruptions.pop()
        return load_network()(features)

    solver, position = Solver(evaluator), Game.new(6).play("a2").position
    with pytest.raises(KeyboardInterrupt):
        solver.solve(position)
    assert solver.solve(position).winner is Colour.BLUE
