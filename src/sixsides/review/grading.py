"""From the analysis of a game's positions to its mistakes. Importing this loads no engine."""

from __future__ import annotations

from collections.abc import Sequence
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
class Mistake:
    index: int
    """Its place in the line, where the root is 0."""
    number: int
    colour: Colour
    move: Cell | Special
    grade: Grade
    before: float
    """The mover's chance with the better move."""
    after: float
    better: Candidate
    proven: bool
    """Whether it is proven that the better move wins and this one loses."""
    ends_as: Colour
    """The colour that its maker holds at the end of the line, after any swap of sides."""


def judge(step: Step, best: Candidate, outcome: Point) -> Mistake | None:
    """Grade a move, given the best that was on offer and how the game stood afterwards."""
    colour, move = step.before.to_move, step.node.move
    if not step.is_graded or move is None or step.choice == best.move:
        return None
    if step.before.next_stone_can_be_swapped and outcome.proven:
        return None  # With perfect play every opening loses to the swap rule.
    # Whoever swaps sides goes on with the other colour.
    owner = colour.opponent if move is Special.SWAP_SIDES else colour
    after = outcome.win_rate_of(owner)
    if move is Special.RESIGN:
        if best.win_rate <= 0.5:
            return None
        after = 0
    grade = next((grade for grade, loss in LOSSES.items() if best.win_rate - after >= loss), None)
    if grade is None:
        return None
    proven = best.proven is colour and (move is Special.RESIGN or outcome.proven is owner.opponent)
    ends_as = colour.opponent if step.changes_colour else colour
    return Mistake(
        step.index, step.number, colour, move, grade, best.win_rate, after, best, proven, ends_as
    )


def turning_point(
    points: Sequence[Point], mistakes: Sequence[Mistake], loser: Colour
) -> Mistake | None:
    """The loser's worst mistake from the last time that the game was even or in their favour."""
    level = 0.5 - LOSSES[Grade.INACCURACY]
    last_chance = max((i for i, p in enumerate(points) if p.win_rate_of(loser) >= level), default=0)
    fatal = [m for m in mistakes if m.ends_as is loser and m.index >= last_chance and m.after < 0.5]
    return max(fatal, key=lambda mistake: mistake.before - mistake.after, default=None)
