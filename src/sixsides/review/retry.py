"""The verdict on someone's second try at a move that the review found fault with."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from sixsides.errors import SixsidesError
from sixsides.hex import Colour, Game, Move
from sixsides.hex.swap import Value
from sixsides.records.nodes import Special
from sixsides.review.grading import LOSSES, Grade, Step
from sixsides.review.snapshot import Candidate, Snapshot
from sixsides.runtime.budget import Budget
from sixsides.words import t

if TYPE_CHECKING:
    from sixsides.review.analysis import Analyst

SECONDS = 2.0
AS_GOOD = LOSSES[Grade.INACCURACY]
"""A try must come nearer than this to the best move, or a review would mark it too."""
LEAST_GAIN = AS_GOOD / 2
"""Estimates that are closer than this do not show that one move is the better."""


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    PLAYED = "played"
    """It is the game's own move."""
    LOSES = "loses"
    NO_BETTER = "no_better"
    NOT_ENOUGH = "not_enough"
    """It beats the game's move, and falls well short of the best."""
    HOPELESS = "hopeless"
    """Every move is proven to lose, so there is nothing to mend."""
    NO_MISTAKE = "no_mistake"
    """Even the best move is no better than the game's, so there is nothing to mend."""

    @property
    def passes(self) -> bool:
        return self in (Verdict.BEST, Verdict.GOOD)


@dataclass(frozen=True)
class Retrial:
    verdict: Verdict
    tried: Candidate
    played: Value
    """What the game's move was worth to its maker. A swap of sides counts as one of pieces."""
    best: Candidate


def verdict_on(
    tried: Candidate,
    played_rate: float,
    best: Candidate,
    mover: Colour,
    *,
    is_advised: bool,
    least_gain: float = LEAST_GAIN,
) -> Verdict:
    """`is_advised` says that the try is the move that the review or this closer look chose."""
    gain = tried.win_rate - played_rate
    if tried.proven is mover.opponent:
        return Verdict.LOSES
    if is_advised and best.win_rate - played_rate < least_gain:
        return Verdict.NO_MISTAKE
    if gain < least_gain:
        return Verdict.NO_BETTER
    # In a bad position every move is near the best, so a try must also make up most of the loss.
    if best.win_rate - tried.win_rate >= min(AS_GOOD, gain):
        return Verdict.NOT_ENOUGH
    return Verdict.BEST if is_advised else Verdict.GOOD


def retry(
    step: Step,
    move: Move,
    analyst: Analyst,
    budget: Budget,
    advised: Move | None = None,
    loss: float | None = None,
) -> Retrial:
    """Hold `move` against the step's own move, and against the best.

    `advised` and `loss` are the review's. Where a move lost little, a try need gain only little.
    """
    if not step.is_graded:
        raise SixsidesError(t("there is no move here to try again"))
    game, mover = step.before, step.before.to_move
    for offered in filter(None, (move, advised)):
        game.play(offered)
    budget = budget.or_else(SECONDS).start()

    def look(at: Game, share: float) -> Snapshot:
        """What one look does not need goes to the next."""
        for found in analyst.analyse(at, budget.for_next(share * budget.seconds_left)):
            if found.proven:
                break
        return found

    def weigh(choice: Move, share: float) -> Candidate:
        if (known := here.candidate(choice)) and known.proven:
            return known
        after = look(game.play(choice), share)
        line = (choice, *(after.candidates[0].line if after.candidates else ()))
        return Candidate(choice, after.win_rate_of(mover), after.visits, line, after.proven)

    # Each move is searched on its own, since the position's search neglects the poor ones.
    here = look(game, 0.25)
    rivals = dict.fromkeys(filter(None, (advised, here.candidates[0].move)))
    weighed = {rival: weigh(rival, 0.2) for rival in rivals if rival != move}
    if step.choice:
        played = (weighed.get(step.choice) or weigh(step.choice, 0.25)).value
    elif step.node.move is Special.RESIGN:
        played = Value(0.0)
    else:
        passed = look(step.after, 0.25)
        played = Value(passed.win_rate_of(mover), passed.proven)
    tried = weigh(move, 1)

    best = max([tried, *weighed.values()], key=lambda c: (c.win_rate, c.proven is mover))
    if move == step.choice:
        verdict = Verdict.PLAYED
    elif here.proven is mover.opponent:
        verdict = Verdict.HOPELESS
    else:
        least_gain = min(LEAST_GAIN, loss / 2) if loss else LEAST_GAIN
        verdict = verdict_on(
            tried, played.win_rate, best, mover, is_advised=move in rivals, least_gain=least_gain
        )
    return Retrial(verdict, tried, played, best)
