"""Easy, Medium and Hard: a shallow search among the most promising cells."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sixsides.engine.assessment import WIN, assess
from sixsides.engine.grid import stones_of
from sixsides.hex import EMPTY, Action, Colour, Game, Position
from sixsides.players.bridges import bridge_saves
from sixsides.players.openings import is_worth_swapping, modest_openings
from sixsides.players.protocol import Decision
from sixsides.runtime.budget import Budget

CENTRE_PULL, OPENING_CENTRE_PULL = 0.3, 4.0
"""In stones. Route lengths alone cannot tell that an open centre beats an open corner."""


@dataclass(frozen=True)
class Lookahead:
    widths: tuple[int, ...]
    """How many cells it tries at each move ahead."""
    knows_bridges: bool
    carelessness: float
    """The noise, in stones, on its opinion of each move."""

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        game.check_running()
        position = game.position
        if game.can_swap and game.last_stone and is_worth_swapping(game.start, game.last_stone):
            return Decision(Action.SWAP)
        if game.next_stone_can_be_swapped and (modest := modest_openings(position)):
            return Decision(modest[rng.integers(len(modest))])

        search = _Search(self, position, rng)
        _, candidates = search.survey(position.to_move, 0)
        if self.knows_bridges and game.last_stone and not search.is_urgent():
            saves = bridge_saves(position, game.last_stone)
            candidates = [position.index(cell) for cell in saves] or candidates
        return Decision(position.cells[search.best_of(candidates, budget)], visits=search.visits)


class _Search:
    """Alpha-beta, on one board that it changes and restores."""

    def __init__(self, level: Lookahead, position: Position, rng: Generator) -> None:
        self.visits = 0
        self._level = level
        self._mover = position.to_move
        self._rng = rng
        self._stones = stones_of(position)
        self._cells = self._stones.reshape(-1)
        self._promise = np.empty(len(self._cells))
        self._centrality = _centrality(position)
        self._preference = self._centrality + rng.uniform(1, 1.2, len(self._cells))

    def survey(self, mover: Colour, ply: int) -> tuple[float, list[int]]:
        """The mover's lead, and the cells to try next, the most promising first."""
        self.visits += 1
        lead = assess(self._stones, int(mover), self._level.knows_bridges, self._promise)
        if ply == len(self._level.widths) or lead == -WIN:
            return lead, []
        order = np.argsort(-self._promise * self._preference)[: self._level.widths[ply]]
        return lead, order[self._promise[order] > 0].tolist()

    def is_urgent(self) -> bool:
        """Whether either side could win with one stone."""
        return any(assess(self._stones, int(c), False, self._promise) == WIN for c in Colour)

    def best_of(self, candidates: list[int], budget: Budget) -> int:
        budget = budget.start()
        pull = CENTRE_PULL if (self._cells == self._mover).any() else OPENING_CENTRE_PULL
        best, best_score = candidates[0], -math.inf
        for cell in candidates if len(candidates) > 1 else ():
            liking = pull * self._centrality[cell]
            liking += self._level.carelessness * self._rng.gumbel()
            score = liking + self._score_move(cell, self._mover, 0, best_score - liking, math.inf)
            if score > best_score:
                best, best_score = cell, score
            budget.give_way()
            if budget.has_ended:
                break
        return best

    def _score_move(self, cell: int, mover: Colour, ply: int, low: float, high: float) -> float:
        self._cells[cell] = mover
        lead, replies = self.survey(mover.opponent, ply + 1)
        if abs(lead) == WIN:
            score = -lead * (1 - ply / 100)  # Sooner is better.
        elif not replies:
            score = -lead
        else:
            score = high
            for reply in replies:
                score = min(score, -self._score_move(reply, mover.opponent, ply + 1, -score, -low))
                if score <= low:
                    break
        self._cells[cell] = EMPTY
        return score


def _centrality(position: Position) -> NDArray[np.float64]:
    """For each cell: 1 at the centre, falling to about 0 at the acute corners."""
    rows, columns = np.divmod(np.arange(len(position.cells)), position.width)
    down, across = (rows + 0.5) / position.height - 0.5, (columns + 0.5) / position.width - 0.5
    return np.asarray(1 - np.sqrt((down**2 + across**2 + down * across) / 0.75))


# Deeper plays worse: cutting a bridge at the horizon looks like a gain. Against a more careful
# Medium, Hard won 97% at two moves deep and 72% at four.
_LEVELS = {
    "easy": Lookahead(widths=(16, 2), knows_bridges=False, carelessness=2.0),
    "medium": Lookahead(widths=(12, 8), knows_bridges=False, carelessness=0.4),
    "hard": Lookahead(widths=(14, 10), knows_bridges=True, carelessness=0.03),
}


def create(name: str) -> Lookahead:
    return _LEVELS[name]
