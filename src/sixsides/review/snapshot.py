"""What the analysis knows of a position at one moment. Importing this loads no engine."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

from sixsides.hex import Action, Cell, Colour, Game, Move, Result
from sixsides.hex.swap import Value, is_swapped, should_swap, value_of_cell, value_of_swap

SLICE_SECONDS = 0.2
"""The work between two snapshots."""
SLICE_VISITS = 400
"""The same, where no clock may have a say."""


@dataclass(frozen=True)
class Candidate:
    move: Move
    win_rate: float
    """The mover's chance after it, from 0 to 1. Exactly 0 or 1 once it is proven."""
    visits: int = 0
    line: tuple[Move, ...] = ()
    """The play that the search expects, beginning with this move."""
    proven: Colour | None = None
    """Who wins after it with perfect play. None means unknown, and is never a guess."""

    @property
    def value(self) -> Value:
        return Value(self.win_rate, self.proven)


@dataclass(frozen=True)
class Snapshot:
    to_move: Colour
    win_rate: float
    """The chance of the side to move. Exactly 0 or 1 once it is proven, or the game is over."""
    proven: Colour | None = None
    candidates: tuple[Candidate, ...] = ()
    """Every move that was searched or proven, the best first. None is left after a connection."""
    visits: int = 0
    priors: Mapping[Cell, float] = field(default_factory=dict)
    """The network's first thought: a share for each cell."""
    finished: bool = False
    """Whether more time would add nothing."""
    result: Result | None = None
    """If the game is over, the candidates are what could have been played."""

    def win_rate_of(self, colour: Colour) -> float:
        return self.win_rate if colour is self.to_move else 1 - self.win_rate

    def candidate(self, move: Move) -> Candidate | None:
        return next((found for found in self.candidates if found.move == move), None)

    def with_result(self, result: Result | None) -> Snapshot:
        """A result takes the place of an estimate, and of a proof for the side that lost."""
        if result is None:
            return self
        proven = self.proven if self.proven is result.winner else None
        rate = float(result.winner is self.to_move)
        return replace(self, win_rate=rate, proven=proven, result=result)

    def under_swap_rule(self, game: Game) -> Snapshot:
        """From the analysis of the game's plain position, the analysis of the game."""
        if game.next_stone_can_be_swapped:
            return self._with_swap_feared(game)
        return self._with_swap_offered(game) if game.can_swap else self

    def _with_swap_offered(self, game: Game) -> Snapshot:
        plain = Value(self.win_rate, self.proven)
        rate, proven = value_of_swap(plain)
        swap = Candidate(Action.SWAP, rate, self.visits, (Action.SWAP,), proven)
        if should_swap(game, plain):
            return replace(self, win_rate=rate, proven=proven, candidates=(swap, *self.candidates))
        ahead = sum(1 for _ in takewhile(lambda cell: cell.proven is game.to_move, self.candidates))
        place = max(ahead, 1)  # Near the top, where it is seen, but behind every proven win.
        return replace(self, candidates=(*self.candidates[:place], swap, *self.candidates[place:]))

    def _with_swap_feared(self, game: Game) -> Snapshot:
        candidates = by_win_rate(_answered(game, opening) for opening in self.candidates)
        best = candidates[0]
        is_all_proven = sum(bool(c.proven) for c in candidates) == len(game.position.cells)
        proven = best.proven if is_all_proven or best.proven is self.to_move else None
        return replace(self, win_rate=best.win_rate, proven=proven, candidates=candidates)


def _answered(game: Game, opening: Candidate) -> Candidate:
    cell = opening.move
    assert isinstance(cell, Cell)
    rate, proven = value_of_cell(game, cell, opening.value)
    line = (cell, Action.SWAP) if is_swapped(game, cell, opening.value) else opening.line
    return replace(opening, win_rate=rate, line=line, proven=proven)


def by_win_rate(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    return tuple(sorted(candidates, key=lambda candidate: -candidate.win_rate))
