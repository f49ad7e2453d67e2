import pytest

from exhaustive import perfect_winner
from sixsides.errors import SixsidesError
from sixsides.hex import Action, Cell, Colour, IllegalMoveError
from sixsides.records import read_record
from sixsides.review.analysis import Analyst
from sixsides.review.game_review import steps_of
from sixsides.review.retry import Verdict, retry, verdict_on
from sixsides.review.snapshot import Candidate
from sixsides.runtime.budget import Budget

AMPLE = 60


@pytest.fixture(scope="module")
def analyst():
    return Analyst(memory=2**23)


def last_step(moves, size=3, **options):
    return steps_of(read_record(moves, size), **options)[-1]


@pytest.mark.parametrize(
    ("moves", "size"), [("a1 c3", 3), ("b3 c2 d4", 4), ("b1 a2 resign", 3), ("a1 pass", 3)]
)
def test_exactly_the_winning_tries_pass(moves, size, analyst):
    step = last_step(moves, size)
    before = step.before
    assert perfect_winner(before.position) is before.to_move
    for cell in before.legal_moves():
        verdict = retry(step, cell, analyst, Budget(AMPLE)).verdict
        if cell == step.choice:
            assert verdict is Verdict.PLAYED
        elif perfect_winner(before.position.play(cell)) is before.to_move:
            assert verdict.passes
        else:
            assert verdict is Verdict.LOSES


def test_the_review_s_own_advice_is_checked_too(analyst):
    bad, lost, won = Cell.parse("c1"), last_step("b2 a1"), last_step("a1 b2")
    assert retry(last_step("a1 c3"), bad, analyst, Budget(), bad).verdict is Verdict.LOSES
    assert retry(lost, bad, analyst, Budget(AMPLE), bad).verdict is Verdict.HOPELESS
    assert not retry(won, bad, analyst, Budget(AMPLE)).verdict.passes


def test_where_a_move_lost_little_a_small_gain_passes():
    better = Candidate(Cell.parse("c6"), 0.48)
    verdicts = [
        verdict_on(better, 0.45, better, Colour.RED, is_advised=True, least_gain=gain)
        for gain in (0.05, 0.015)
    ]
    assert verdicts == [Verdict.NO_MISTAKE, Verdict.BEST]


def test_the_swap_can_be_the_cure_or_the_mistake(analyst):
    missed = last_step("b2 a1", swap_rule=True)
    assert retry(missed, Action.SWAP, analyst, Budget(AMPLE)).verdict is Verdict.BEST
    for swap in ("swap", "swap-sides"):
        rash = last_step(f"a1 {swap}")
        assert retry(rash, Action.SWAP, analyst, Budget(AMPLE)).verdict is Verdict.PLAYED
        assert retry(rash, Cell.parse("b2"), analyst, Budget(AMPLE)).verdict is Verdict.BEST


@pytest.mark.parametrize(
    ("played", "tried", "best", "is_advised", "verdict"),
    [
        (0, 0.02, 0.11, False, Verdict.NO_BETTER),
        (0, 0.055, 0.14, False, Verdict.NOT_ENOUGH),
        (0, 0.09, 0.11, False, Verdict.GOOD),
        (0.45, 0.44, 0.52, False, Verdict.NO_BETTER),
        (0.2, 0.6, 0.8, False, Verdict.NOT_ENOUGH),
        (0.2, 0.75, 0.8, False, Verdict.GOOD),
        (0.2, 0.8, 0.8, True, Verdict.BEST),
        (0.5, 0.52, 0.52, True, Verdict.NO_MISTAKE),
    ],
)
def test_an_estimate_must_make_up_most_of_the_loss(played, tried, best, is_advised, verdict):
    tried, best = (Candidate(Cell(0, 0), rate) for rate in (tried, best))
    assert verdict_on(tried, played, best, Colour.RED, is_advised=is_advised) is verdict


def test_what_cannot_be_tried_is_refused(analyst):
    with pytest.raises(IllegalMoveError, match="a1 is already taken"):
        retry(last_step("a1 c3"), Cell.parse("a1"), analyst, Budget())
    with pytest.raises(SixsidesError, match="no move here"):
        retry(last_step(""), Cell.parse("a1"), analyst, Budget())
