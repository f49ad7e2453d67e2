"""From the analysis of a game's positions to its mistakes. Importing this loads no engine."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sixsides.hex import Action, Cell, Colour, Game, Move, Result
from sixsides.records.nodes import SWAPS, Node, Special
from sixsides.review.snapshot import Candidate, Snapshot


class Grade(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LOSSES = {Grade.BLUNDER: 0.35, Grade.MISTAKE: 0.2, Grade.INACCURACY: 0.1}
"""The least win rate that a move must give away to earn each grade."""
COSTLIEST = 3
"""How many moves a review names, however little they cost."""
LEAST_FALL = 0.001
"""Any less is rounding."""
HOPELESS = 0.1
"""A slide ends where the chance has sunk this low for good."""


@dataclass(frozen=True)
class Point:
    """How the game stands after one node of its line."""

    red_win_rate: float
    proven: Colour | None = None
    result: Result | None = None
    """If the game ended here, the rate is 1 or 0 by this."""

    @classmethod
    def of(cls, snapshot: Snapshot) -> Point:
        return cls(snapshot.win_rate_of(Colour.RED), snapshot.proven, snapshot.result)

    @classmethod
    def won_by(cls, colour: Colour) -> Point:
        return cls(float(colour is Colour.RED), colour)

    def with_result(self, result: Result | None) -> Point:
        ended = Snapshot(Colour.RED, self.red_win_rate, self.proven).with_result(result)
        return Point.of(ended)

    def win_rate_of(self, colour: Colour) -> float:
        return self.red_win_rate if colour is Colour.RED else 1 - self.red_win_rate


@dataclass(frozen=True)
class Step:
    """A node of the line, and the games on either side of it."""

    index: int
    """Its place in the line, where the root is 0."""
    number: int
    """How many moves have been made, this one included."""
    node: Node
    before: Game
    after: Game
    result: Result | None = None
    """If the game ended here. `after` leaves out what the stones do not show."""
    changes_colour: bool = False
    """Whether a swap of sides, here or later, leaves its maker with the other colour."""

    @property
    def choice(self) -> Move | None:
        """The move as the analysis names it."""
        move = self.node.move
        return move if isinstance(move, Cell) else Action.SWAP if move in SWAPS else None

    @property
    def is_graded(self) -> bool:
        node, before = self.node, self.before
        if node.move in (None, Special.FORFEIT) or node.setup or before.is_over:
            return False
        if node.move in SWAPS and not before.can_swap:
            return False
        # Few records say whether a swap was allowed, and a modest opening is right if it was.
        if not any(before.position.stones) and not before.swap_rule:
            return False
        return node.colour is before.to_move


@dataclass(frozen=True)
class Cost:
    """What a move gave away, against the best that was on offer."""

    index: int
    """Its place in the line, where the root is 0."""
    number: int
    colour: Colour
    move: Cell | Special
    before: float
    """The mover's chance with the better move. The same as `after`, if nothing was better."""
    after: float
    better: Candidate
    """The engine's choice, which may be the move itself."""
    ends_as: Colour
    """The colour that its maker holds at the end of the line, after any swap of sides."""

    @property
    def loss(self) -> float:
        return max(self.before - self.after, 0.0)

    @property
    def fall(self) -> float:
        """The loss, or else how far the engine's own choice fell short of its estimate."""
        is_estimate = self.move == self.better.move and not self.better.proven
        return max(self.better.win_rate - self.after, 0.0) if is_estimate else self.loss


@dataclass(frozen=True)
class Mistake(Cost):
    grade: Grade
    proven: bool
    """Whether it is proven that the better move wins and this one loses."""


@dataclass(frozen=True)
class Slide:
    """The stretch in which a player's chance drained away, with no one move to blame."""

    colour: Colour
    first: int
    """The number of the move after which they stood at `before`."""
    last: int
    """The number of the move after which they stood at `after`."""
    before: float
    after: float


def cost_of(step: Step, best: Candidate, outcome: Point) -> Cost | None:
    """Weigh a move, given the best that was on offer and how the game stood afterwards.

    One that earns a grade is a `Mistake`. None is for a step that is not graded.
    """
    colour, move = step.before.to_move, step.node.move
    if not step.is_graded or move is None:
        return None
    # Whoever swaps sides goes on with the other colour.
    owner = colour.opponent if move is Special.SWAP_SIDES else colour
    resigns = move is Special.RESIGN
    after = 0.0 if resigns else outcome.win_rate_of(owner)
    is_blameless = (
        step.choice == best.move
        or (resigns and best.win_rate <= 0.5)
        # With perfect play every opening loses to the swap rule.
        or (step.before.next_stone_can_be_swapped and outcome.proven)
    )
    before = after if is_blameless else max(best.win_rate, after)
    ends_as = colour.opponent if step.changes_colour else colour
    cost = Cost(step.index, step.number, colour, move, before, after, best, ends_as)
    grade = next((grade for grade, loss in LOSSES.items() if cost.loss >= loss), None)
    proven = best.proven is colour and (resigns or outcome.proven is owner.opponent)
    return Mistake(**vars(cost), grade=grade, proven=proven) if grade else cost


def costliest(costs: Iterable[Cost]) -> list[Cost]:
    """The worst first. If few lost anything, those follow at which the chance fell most anyway.

    There are fewer than three only if it fell at no other move, as in a game lost from the start.
    """
    falls = (cost for cost in costs if cost.fall >= LEAST_FALL)
    return sorted(falls, key=lambda cost: (-cost.loss, -cost.fall))[:COSTLIEST]


def slide(
    steps: Sequence[Step], points: Sequence[Point], loser: Colour, turn: Mistake | None = None
) -> Slide | None:
    """From the last time that the loser stood even, or else best, until all hope was gone.

    There is none if the turning point explains half of it.
    """
    rates = {
        step.number: point.win_rate_of(loser)
        for step, point in zip(steps, points, strict=True)
        if step.number and not step.changes_colour
    }
    if not rates:
        return None
    first = max(rates, key=lambda number: (min(rates[number], 0.5), number))
    last_hope = max((number for number in rates if rates[number] > HOPELESS), default=first)
    last = min(last_hope + 1, max(rates))
    if rates[first] - rates[last] < max(LOSSES[Grade.MISTAKE], 2 * turn.loss if turn else 0):
        return None
    return Slide(loser, first, last, rates[first], rates[last])


def turning_point(
    points: Sequence[Point], mistakes: Sequence[Mistake], loser: Colour
) -> Mistake | None:
    """The loser's worst mistake from the last time that the game was even or in their favour."""
    level = 0.5 - LOSSES[Grade.INACCURACY]
    last_chance = max((i for i, p in enumerate(points) if p.win_rate_of(loser) >= level), default=0)
    fatal = [m for m in mistakes if m.ends_as is loser and m.index >= last_chance and m.after < 0.5]
    return max(fatal, key=lambda mistake: mistake.loss, default=None)
