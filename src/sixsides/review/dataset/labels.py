"""What the search and the solver make of one position."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sixsides.engine.inference import Floats
from sixsides.engine.network import Network, load_network
from sixsides.engine.searcher import MEMORY_CAP
from sixsides.hex import Cell, Position
from sixsides.players.finishing import directness_in, quicker_win
from sixsides.players.master import SOLVER_MEMORY
from sixsides.runtime.budget import Budget
from sixsides.thinking.thinker import Thinker

LIKELY_WINS = 3
"""In a won position, this many of the search's moves get a try at a proof."""


class Teacher(NamedTuple):
    """How positions are labelled. It has no clock, so its labels are the same every time."""

    visits: int
    solver_visits: int | None = None
    """With None, the solver gets the share that Master gives it."""
    network: bytes | None = None
    """A file's content, so that a cluster's nodes need no copy."""


class Label(NamedTuple):
    """For the side to move, with the swap rule left out."""

    best: Cell
    policy: Floats  # [cells]
    value: float
    proof: int
    """1 for a proven win, -1 for a proven loss, and 0 for neither."""
    visits: int


class Labeller:
    """For one game. It keeps its tree and its proofs from one position to the next."""

    def __init__(self, teacher: Teacher) -> None:
        self._teacher = teacher
        network = _network(teacher.network) if teacher.network else load_network()
        self._thinker = Thinker(network, MEMORY_CAP, SOLVER_MEMORY)

    def __call__(self, position: Position) -> Label:
        """Nobody may have connected in it."""
        thinker, tree = self._thinker, self._thinker.tree
        thinker.turn_to(position)
        tree.glance()
        proving = self._solver_budget()
        thinker.can_prove(proving)
        thinker.prove(proving)
        thinker.narrow_search()
        tree.search(Budget(visits=self._teacher.visits))
        thinker.gather_proofs()

        found = tree.candidates()
        if thinker.winning_move:
            cell = self._direct_win(thinker.winning_move, [c.cell for c in found], proving)
            return Label(cell, _shares(position, {cell: 1}), 1.0, 1, tree.visits)
        # Visits that went to a move before it was refuted say nothing for it.
        sound = [c for c in found if thinker.winner or c.cell not in thinker.winners]
        untried = {c: p for c, p in tree.priors().items() if c not in thinker.winners}
        weights = {c.cell: float(c.visits) for c in sound if c.visits} or untried or tree.priors()
        best = sound[0].cell if sound else max(weights, key=weights.__getitem__)
        proof = -1 if thinker.winner else 0
        return Label(best, _shares(position, weights), proof or tree.value, proof, tree.visits)

    def _solver_budget(self) -> Budget:
        thinker, visits = self._thinker, self._teacher.solver_visits
        share = thinker.tuning.solver_share if thinker.is_worth_proving else 0
        return Budget(visits=share * self._teacher.visits if visits is None else visits)

    def _direct_win(self, proved: Cell, searched: list[Cell], budget: Budget) -> Cell:
        """The solver's own move may dawdle, and a pupil would learn never to finish."""
        thinker, position = self._thinker, self._thinker.position
        cells = sorted(
            searched[:LIKELY_WINS], key=directness_in(position, is_winning=True), reverse=True
        )
        return quicker_win(
            position, proved, cells, lambda c: thinker.prove_move(c, budget) is position.to_move
        )


def _shares(position: Position, weights: dict[Cell, float]) -> Floats:
    shares = np.zeros(len(position.stones), np.float32)
    shares[[*map(position.index, weights)]] = [*weights.values()]
    shares /= shares.sum()
    return shares


_network = lru_cache(maxsize=1)(Network)
