"""All that the book says about its positions, put to the solver."""

import pytest

from sixsides.engine.playouts import win_rates
from sixsides.hex import Cell, Colour
from sixsides.lessons.exercises import BRIDGE_PLAN, EXERCISES, PERFECT_PLAY_SIZES
from sixsides.lessons.setups import cells, set_up
from sixsides.solver import Solver
from sixsides.solver.maps import proven_openings

RED, BLUE = Colour


@pytest.fixture(scope="module")
def solver():
    return Solver(memory=2**23)


def after(name, moves=""):
    return EXERCISES[name].game.play(*moves.split()).position


def winning_moves(solver, position):
    return {c for c, winner in solver.solve_moves(position).items() if winner is position.to_move}


def survives_every_cut(position, marks):
    """Whether Red has a chain however the partners are shared out, and Blue gets all else."""
    if not marks:
        for cell in position.empty_cells():
            position = position.with_stone(cell, BLUE)
        return position.winner is RED
    letter = next(iter(marks.values()))
    one, other = (cell for cell in marks if marks[cell] == letter)
    assert position[one] is position[other] is None
    rest = {cell: mark for cell, mark in marks.items() if mark != letter}
    return all(survives_every_cut(position.with_stone(cell, RED), rest) for cell in (one, other))


@pytest.mark.parametrize(
    "name", [n for n, e in EXERCISES.items() if e.reader is RED and n != "first-game"]
)
def test_red_can_win_and_the_named_moves_are_all_that_do(solver, name):
    exercise = EXERCISES[name]
    assert solver.solve(exercise.start).winner is RED
    assert set(exercise.attacks) <= set(exercise.start.empty_cells())
    if exercise.winning:
        assert winning_moves(solver, exercise.start) == set(exercise.winning)


@pytest.mark.parametrize("size", PERFECT_PLAY_SIZES)
def test_going_second_against_perfect_play_is_hopeless(solver, size):
    assert solver.solve(after(f"second-{size}")).winner is not EXERCISES[f"second-{size}"].reader


def test_swapping_a_tick_wins_and_so_does_leaving_a_cross(solver):
    ticks = []
    for opening in EXERCISES["swap"].attacks:
        ticks.append(proven_openings(5)[opening] is RED)
        assert (solver.solve(after("swap", f"{opening} swap")).winner is BLUE) == ticks[-1]
        assert (solver.solve(after("swap", f"{opening}")).winner is BLUE) != ticks[-1]
    assert set(ticks) == {True, False}


@pytest.mark.parametrize("name", ["bridge", "second-row"])
def test_taking_the_partner_wins_and_nothing_else_does(solver, name):
    exercise = EXERCISES[name]
    assert survives_every_cut(exercise.start, exercise.marks)
    for attack in exercise.attacks:
        partners = {c for c, mark in exercise.marks.items() if mark == exercise.marks[attack]}
        assert winning_moves(solver, exercise.start.play(attack)) == partners - {attack}


@pytest.mark.parametrize(("name", "room"), [("third-row", 8), ("fourth-row", 19)])
def test_a_template_is_all_that_red_has_and_needs_every_cell(solver, name, room):
    start, marks = EXERCISES[name].start, EXERCISES[name].marks
    assert set(start.empty_cells()) == set(marks)
    assert (len(marks), start.to_move) == (room, BLUE)
    assert {solver.solve(start.with_stone(cell, BLUE)).winner for cell in marks} == {BLUE}


@pytest.mark.parametrize(("threat", "others"), [("b4", "d3 c4 d4 c5 d5"), ("d4", "b4 a5 b5")])
def test_the_ziggurats_two_threats_share_no_cell(solver, threat, others):
    position = after("third-row").with_stone(Cell.parse(threat), RED)
    for cell in cells(others):
        position = position.with_stone(cell, BLUE)
    assert solver.solve(position).winner is RED


def test_no_block_that_touches_the_charge_works():
    start, winning = after("distant-block"), EXERCISES["distant-block"].winning
    assert not {c for stone in start.cells_of(BLUE) for c in start.neighbours(stone)} & {*winning}


def test_the_double_duty_cell_makes_two_bridges_and_wins_for_blue_too(solver):
    pairs = dict(zip(cells("c2 d2 b4 c4"), "AABB", strict=True))
    assert survives_every_cut(after("double-duty", "c3"), pairs)
    assert Cell.parse("c3") in winning_moves(solver, after("double-duty").with_turn(BLUE))


def test_the_blocker_of_a_ladder_has_one_move_each_time_and_wins(solver):
    line = ["f2", "e3", "f3", "e4", "f4", "e5", "f5", "e6", "f6"]
    for at in range(0, len(line), 2):
        assert winning_moves(solver, after("ladder", " ".join(line[:at]))) == {*cells(line[at])}
    assert after("ladder", " ".join(line)).winner is RED


def test_the_ladder_wins_with_its_escape_and_loses_without(solver):
    assert after("ladder-escape", "c6 c7 d6 d7 e6 e7 f6 f7 g7").winner is RED
    assert solver.solve(after("ladder-escape").with_stone(Cell.parse("g6"), None)).winner is BLUE


def test_the_fork_has_two_threats_and_pushing_to_the_end_loses(solver):
    assert solver.solve(after("ladder-fork", "c6 c7 d6 d7 e6 e7 f6")).winner is BLUE
    assert solver.solve(after("ladder-fork", "f6 g5 c6")).winner is RED
    assert solver.solve(after("ladder-fork", "f6 c6 g5")).winner is RED
    assert (
        solver.solve(after("ladder-fork", "f6 g5").play(Cell(0, 0)).play(Cell(2, 5))).winner is BLUE
    )


def test_the_forks_second_ladder_must_be_pushed_and_escapes_to_the_chain(solver):
    for line, push in [("f6 c6 g5 g1", "f2"), ("f6 c6 g5 g1 f2 f1", "e2")]:
        assert winning_moves(solver, after("ladder-fork", line)) == {*cells(push)}
    assert after("ladder-fork", "f6 c6 g5 g1 f2 f1 e2 e1 d2 e7 f7").winner is RED


def test_the_pictured_bridge_holds():
    pairs = dict(zip(cells("c1 d1 b3 c3"), "AABB", strict=True))
    assert survives_every_cut(set_up(4, "c2 b4"), pairs)


def test_the_challenge_is_won_by_five_bridges():
    assert len(set(BRIDGE_PLAN.values())) == 5
    assert survives_every_cut(after("bridge-challenge", "b3"), BRIDGE_PLAN)


def test_robo_misses_the_bridges_from_either_seat(rng):
    def rates(position):
        empty = position.empty_cells()
        return dict(zip(empty, win_rates(position, empty, 20_000, rng), strict=True))

    as_red = rates(after("bridge-challenge"))
    # At 800 finishes, the standard error of a gap between two cells is 0.025.
    assert max(as_red.values()) - as_red[Cell.parse("b3")] > 0.075
    assert max(rates(after("bridge-challenge", "b3")).values()) > 0.65
