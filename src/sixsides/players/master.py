"""Master: the network and the tree search, with good manners."""

import math
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

from sixsides.engine.assessment import lead_after
from sixsides.engine.distances import stones_needed
from sixsides.engine.network import load_network
from sixsides.engine.search import Evaluator
from sixsides.engine.searcher import Candidate, Searcher
from sixsides.engine.tree import LOST, UNPROVEN
from sixsides.hex import Action, Cell, Game
from sixsides.players.levels import DEFAULT_SECONDS
from sixsides.players.protocol import Budget, Decision

SETTLED = 0.94
"""Past this value the network's moves all look alike, and manners choose among them."""
AS_GOOD = 0.01
"""The value that Master will give up for a better-mannered move."""
MANNERS_SHARE = 0.3
"""The part of the budget that is kept for checking such moves."""
MANNERS_CANDIDATES = 4
VARIED_MOVES = 6
"""For this many moves it picks at random among equals, so that games vary."""
OPENING_CANDIDATES = 12
BALANCED = 0.08
"""An opening this near to the most even one may be chosen instead, so that games vary."""


@dataclass(frozen=True)
class _Allowance:
    """A budget that has begun to run, and can be spent in shares."""

    budget: Budget
    started: float

    def spend(
        self, searcher: Searcher, share: float, until: float, first_move: Cell | None = None
    ) -> None:
        """Search with `share` of the visits, or up to the part `until` of the time."""
        budget = self.budget
        seconds = budget.seconds or (math.inf if budget.visits else DEFAULT_SECONDS)
        searcher.search(
            visits=share * (budget.visits or math.inf),
            deadline=self.started + until * seconds,
            stopped=budget.stop.is_set,
            threads=budget.threads,
            first_move=first_move,
        )

    def split(self, searcher: Searcher, cells: list[Cell], used: float) -> list[Candidate]:
        """Share what is left after `used` evenly among `cells`, and say how they fared."""
        for done, cell in enumerate(cells, start=1):
            share = (1 - used) / len(cells)
            self.spend(searcher, share, used + done * share, cell)
        return [candidate for candidate in searcher.candidates() if candidate.cell in cells]


class Master:
    def __init__(self, evaluator: Evaluator) -> None:
        self._searcher = Searcher(evaluator)

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        game.check_running()
        allowance, searcher = _Allowance(budget, time.monotonic()), self._searcher
        searcher.move_to(game.position)
        inherited = searcher.visits
        if game.next_stone_can_be_swapped:
            cell = self._even_opening(allowance, rng)
        else:
            cell = self._best_cell(game, allowance, rng)
        candidates = searcher.candidates()
        rates = {candidate.cell: (1 + candidate.value) / 2 for candidate in candidates}
        # After a swap the opponent has this very position to play.
        move = Action.SWAP if game.can_swap and candidates[0].value < 0 else cell
        return Decision(move, rates, searcher.visits - inherited)

    def ranking(self) -> list[Cell]:
        """The cells of its last search, the best first."""
        priors = self._searcher.priors()
        searched = [candidate.cell for candidate in self._searcher.candidates()]
        return list(dict.fromkeys(searched + sorted(priors, key=lambda cell: -priors[cell])))

    def _best_cell(self, game: Game, allowance: _Allowance, rng: Generator) -> Cell:
        searcher = self._searcher
        allowance.spend(searcher, 0, 0)
        if len(searcher.priors()) > 1:  # A forced move needs no thought.
            allowance.spend(searcher, 1 - MANNERS_SHARE, 1 - MANNERS_SHARE)
            best = searcher.candidates()[0]
            if best.proof == UNPROVEN and abs(best.value) > SETTLED:
                return self._purposeful_cell(game, allowance, best)
            allowance.spend(searcher, MANNERS_SHARE, 1)
        best = searcher.candidates()[0]
        if best.proof == LOST:  # Of the longest defences, take the one that looks like a defence.
            longest = [c.cell for c in searcher.candidates() if c.plies == best.plies]
            return max(longest, key=lambda cell: lead_after(game.position, cell))
        if best.proof == UNPROVEN and len(game.moves) < VARIED_MOVES:
            equals = [
                c.cell
                for c in searcher.candidates()
                if c.visits > best.visits / 2 and c.value > best.value - AS_GOOD
            ]
            return equals[rng.integers(len(equals))]
        return best.cell

    def _purposeful_cell(self, game: Game, allowance: _Allowance, best: Candidate) -> Cell:
        """In a settled game: the quickest way to connect or the best fight, if it is as good."""

        def keenness(cell: Cell) -> tuple[int, float]:
            after = game.position.play(cell)
            needed = sum(stones_needed(after, game.to_move, bridges) for bridges in (False, True))
            return -needed if best.value > 0 else 0, lead_after(game.position, cell)

        keenest = sorted(self._searcher.priors(), key=keenness, reverse=True)[:MANNERS_CANDIDATES]
        checked = allowance.split(self._searcher, keenest, 1 - MANNERS_SHARE)
        if (proven := self._searcher.candidates()[0]).proof != UNPROVEN:
            return proven.cell
        sound = [c.cell for c in checked if c.proof != LOST and c.value > best.value - AS_GOOD]
        return max([best.cell, *sound], key=keenness)

    def _even_opening(self, allowance: _Allowance, rng: Generator) -> Cell:
        """A first move that is neither worth swapping nor worth leaving."""
        searcher = self._searcher
        allowance.spend(searcher, 0, 0)
        for cell in searcher.priors():
            searcher.search(visits=1, first_move=cell)
        glanced = sorted(searcher.candidates(), key=lambda candidate: abs(candidate.value))
        checked = allowance.split(searcher, [c.cell for c in glanced[:OPENING_CANDIDATES]], 0)
        tilts = np.abs([candidate.value for candidate in checked])
        return checked[int(rng.choice(np.flatnonzero(tilts <= tilts.min() + BALANCED)))].cell


def create(name: str) -> Master:
    return Master(load_network())


def with_network(path: Path) -> Master:
    """Master with other weights, warmed up."""
    master = Master(load_network(path))
    master.choose(Game.new(3), Budget(visits=20), np.random.default_rng(0))
    return master
