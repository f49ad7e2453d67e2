from itertools import pairwise
from threading import Event

import pytest

from exhaustive import perfect_winner
from sixsides.errors import SixsidesError
from sixsides.hex import Action, Cell, Colour
from sixsides.records import read_record
from sixsides.review.analysis import Analyst
from sixsides.review.game_review import judge_last_move, review_game, steps_of
from sixsides.review.grading import Mistake, Point, cost_of, costliest, slide, turning_point
from sixsides.review.snapshot import Candidate
from sixsides.runtime.budget import Budget

AMPLE = 60
"""Seconds. These games are proven at once, and the review then ends."""


@pytest.fixture(scope="module")
def analyst():
    return Analyst(memory=2**23)


def review(analyst, text, size=3, **options):
    steps = steps_of(read_record(text, size), **options)
    *_, last = review_game(steps, analyst, Budget(AMPLE))
    return last


def blamed(found):
    return [(mistake.number, str(mistake.move)) for mistake in found.mistakes]


def test_the_mistakes_are_exactly_the_moves_that_gave_a_win_away(analyst, rng):
    for _ in range(8):
        cells = rng.permutation([f"{column}{row}" for column in "abc" for row in "123"])
        record = read_record(" ".join(cells), 3)
        states = list(record.positions())
        thrown = [
            number
            for number, (before, after) in enumerate(pairwise(states), start=1)
            if number > 1 and not before.winner
            if perfect_winner(before) is before.to_move is not perfect_winner(after)
        ]
        found = review(analyst, " ".join(cells))
        assert [mistake.number for mistake in found.mistakes] == thrown
        assert [point.proven for point in found.points] == [
            perfect_winner(state) for state in states
        ]
        for mistake in found.mistakes:
            assert (mistake.grade, mistake.proven) == ("blunder", True)
            assert (
                perfect_winner(states[mistake.index - 1].play(mistake.better.move))
                is mistake.colour
            )
        assert found.turning_point == (found.mistakes[-1] if thrown else None)


def test_a_game_with_no_moves(analyst):
    found = review(analyst, "")
    assert (found.points, found.mistakes, found.progress) == ([Point(1, Colour.RED)], [], 1)


@pytest.mark.parametrize("swap", ["swap-pieces", "swap-sides"])
def test_a_swap_is_graded_for_the_person_who_makes_it(analyst, swap):
    assert blamed(review(analyst, f"b2 {swap}")) == []
    assert blamed(review(analyst, f"a1 {swap}")) == [(2, swap)]


def test_not_swapping_is_a_mistake_only_under_the_swap_rule(analyst):
    assert blamed(review(analyst, "b2 a1")) == []
    [mistake] = review(analyst, "b2 a1", swap_rule=True).mistakes
    assert (mistake.number, mistake.better.move) == (2, Action.SWAP)


def test_resigning_is_a_mistake_only_in_a_won_game(analyst):
    assert blamed(review(analyst, "b2 resign")) == []
    found = review(analyst, "b2 a1 resign")
    assert blamed(found) == [(3, "resign")]
    assert found.turning_point.number == 3


def test_setup_stones_passes_and_moves_out_of_turn(analyst):
    found = review(analyst, "(;SZ[3:2]AB[a1]PL[W];B[c1];C[note];W[pass];AE[a1];B[b2])")
    assert len(found.points) == 6
    assert all(point.proven for point in found.points)


def test_it_fills_in_as_it_goes_and_can_be_stopped(analyst):
    moves = " ".join(f"{column}{row}" for row in (1, 11) for column in "abcdefghij")
    steps, stop = steps_of(read_record(moves)), Event()
    reviews = review_game(steps, analyst, Budget(AMPLE, stop=stop))
    first, second = next(reviews), next(reviews)
    assert None in first.points
    assert None not in second.points
    stop.set()
    assert list(reviews) == []


def test_the_last_move_can_be_judged_alone(analyst):
    *_, good = judge_last_move(steps_of(read_record("a1 b2", 3)), analyst, Budget())
    *_, bad = judge_last_move(steps_of(read_record("a1 c3", 3)), analyst, Budget())
    assert (good, bad.index, bad.grade) == (None, 2, "blunder")


def test_an_endless_line_is_refused():
    with pytest.raises(SixsidesError, match="at most 1,000 moves, not 1,001"):
        steps_of(read_record("pass " * 1001))


@pytest.mark.parametrize(
    ("after", "grade"), [(0.75, None), (0.69, "inaccuracy"), (0.59, "mistake"), (0.44, "blunder")]
)
def test_grades_follow_the_win_rate_that_was_lost(after, grade):
    step = steps_of(read_record("a1 a2 a3"))[3]
    cost = cost_of(step, Candidate(Cell.parse("f6"), 0.8), Point(after))
    assert (cost.grade if isinstance(cost, Mistake) else None) == grade
    assert cost.loss == pytest.approx(0.8 - after)
    advised = cost_of(step, Candidate(Cell.parse("a3"), 0.8), Point(after))
    assert (isinstance(advised, Mistake), advised.loss) == (False, 0)


@pytest.mark.parametrize("better", [None, Colour.RED])
@pytest.mark.parametrize("played", [None, Colour.BLUE])
def test_a_mistake_is_proven_only_if_both_moves_are(better, played):
    step = steps_of(read_record("a1 a2 a3"))[3]
    mistake = cost_of(step, Candidate(Cell.parse("f6"), 1, proven=better), Point(0, played))
    assert mistake.proven == bool(better and played)


def test_the_turning_point_is_the_slip_that_was_never_made_good():
    steps = steps_of(read_record("a1 a2 a3 a4 a5 a6 a7"))
    points = [Point(rate) for rate in (0.5, 0.9, 0.9, 0.1, 0.6, 0.3, 0.3, 0.1)]
    mistakes = [
        cost_of(steps[index], Candidate(Cell(5, 5), points[index - 1].red_win_rate), points[index])
        for index in (3, 5, 7)
    ]
    assert turning_point(points, mistakes, Colour.RED).number == 5
    assert turning_point(points, mistakes[:1], Colour.RED) is None


def test_the_engines_own_choices_are_named_only_where_too_few_moves_lost_anything():
    steps = steps_of(read_record("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a11"))
    falls = {3: ("a3", 0.02), 5: ("f6", 0.01), 7: ("a7", 0.2), 9: ("f6", -0.1), 11: ("f6", 0.03)}
    costs = [
        cost_of(steps[index], Candidate(Cell.parse(best), 0.5), Point(0.5 - fall))
        for index, (best, fall) in falls.items()
    ]
    assert [cost.number for cost in costliest(costs)] == [11, 5, 7]
    assert costliest(costs[3:4]) == []


@pytest.mark.parametrize(
    ("rates", "stretch"),
    [
        ((0.9, 0.6, 0.4, 0.52, 0.3, 0.2, 0.08, 0.01), (3, 6)),
        ((0.9, 0.3, 0.4, 0.3, 0.09, 0.2, 0.15, 0.12), (2, 7)),
        ((0.9, 0.5, 0.5, 0.5, 0.5, 0.5, 0.45, 0.4), None),
        ((0.9, 0.05, 0.04, 0.03, 0.02, 0, 0, 0), None),
    ],
)
def test_a_slide_runs_from_the_last_even_position_to_the_last_hope(rates, stretch):
    steps = steps_of(read_record("a1 a2 a3 a4 a5 a6 a7"))
    found = slide(steps, [Point(rate) for rate in rates], Colour.RED)
    assert (found and (found.first, found.last)) == stretch


@pytest.mark.parametrize(("before", "slides"), [(0.12, True), (0.45, False)])
def test_a_last_slip_does_not_hide_a_slide(before, slides):
    steps = steps_of(read_record("a1 a2 a3"))
    turn = cost_of(steps[3], Candidate(Cell(5, 5), before), Point(0))
    points = [Point(rate) for rate in (0.9, 0.5, before, 0)]
    assert bool(slide(steps, points, Colour.RED, turn)) == slides


def test_every_graded_move_has_a_cost_and_each_player_three_costliest(analyst):
    """Each wastes moves on its own rim, which cost something whatever the network is."""
    steps = steps_of(read_record("c2 f6 d7 a9 e1 a5 g1 k3 c11 k7 g11 k10"))
    *_, found = review_game(steps, analyst, Budget(visits=20))
    assert [cost.number for cost in found.costs] == [*range(2, 13)]
    assert found.costliest[0].loss == max(cost.loss for cost in found.costs)
    assert len(found.costliest) == 3
    for colour in Colour:
        assert [cost.colour for cost in found.costliest_of(colour)] == [colour] * 3
