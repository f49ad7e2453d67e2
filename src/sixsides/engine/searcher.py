"""One tree that follows a game, searched within a budget on any number of threads."""

import math
from collections.abc import Callable
from threading import Event, Lock
from typing import NamedTuple

import numpy as np

from sixsides.engine.grid import stones_of
from sixsides.engine.search import (
    Evaluator,
    absorb,
    evaluate,
    gather,
    know_nothing,
    new_leaves,
    planes_for,
)
from sixsides.engine.tree import (
    NONE,
    ROOT,
    UNPROVEN,
    Forest,
    advance,
    bytes_per_node,
    find_child,
    new_forest,
    plant,
    rule_out,
)
from sixsides.engine.tuning import MASTERS_TUNING, Tuning
from sixsides.hex import EMPTY, Cell, Position
from sixsides.runtime.budget import Budget
from sixsides.runtime.threads import work_together

MEMORY_CAP = 256 * 2**20
"""Bytes for a tree. A search that fills it ends early."""
VISITS_PER_DESCENT = 12
"""A young tree gets smaller batches: its descents would crowd each other off the best line."""
FEWEST_VISITS_SHARE = 0.15
"""Of the most visited move's, for another move to be preferred for its value."""

_TREE = 0
_NOTHING = Budget(visits=0)


class Candidate(NamedTuple):
    """A move at the root, with its value and proof for the player who makes it."""

    cell: Cell
    visits: int
    value: float
    prior: float
    proof: int
    plies: int


class Searcher:
    def __init__(
        self, evaluator: Evaluator, memory: int = MEMORY_CAP, tuning: Tuning = MASTERS_TUNING
    ) -> None:
        self._tuning = tuning
        self._evaluator = evaluator
        self._memory = memory
        self._lock = Lock()
        self._position = Position.empty(1)
        self._forest: Forest = self._new_forest(self._position)

    def move_to(self, position: Position) -> None:
        """Make `position` the root. If it follows from the old root, that work is kept."""
        old, self._position = self._position, position
        if (old.width, old.height) != (position.width, position.height):
            self._forest = self._new_forest(position)
        elif (played := _moves_between(old, position)) is not None:
            for cell in played:
                advance(self._forest, _TREE, cell)
        else:
            plant(self._forest, _TREE, position)

    def confine_to(self, cells: list[Cell]) -> None:
        """Try only these first moves from now on. The root must have been searched."""
        allowed = np.zeros(len(self._position.cells), np.bool_)
        allowed[[self._position.index(cell) for cell in cells]] = True
        if self.proof == UNPROVEN:
            rule_out(self._forest, _TREE, allowed)

    def glance(self) -> None:
        """Ask the network about the root alone, so that there is a move to offer."""
        self.search(_NOTHING)

    def search(self, budget: Budget, first_move: Cell | None = None) -> None:
        """Add the budget's visits. With `first_move`, all of them go to that move.

        The search ends early once the root is proven, but never before it has a move to offer.
        """
        budget = budget.start()
        goal, abandoned = self.visits + budget.most_visits, Event()
        first = NONE if first_move is None else self._position.index(first_move)

        def descents_wanted() -> int:
            root = self._forest.nodes[_TREE, ROOT]
            begun = int(root["visits"] + root["pending"])
            if root["proof"] != UNPROVEN or abandoned.is_set():
                return 0
            if root["child"] == NONE:
                return 1
            if budget.has_ended:
                return 0
            room = self._forest.nodes.shape[1] - self._forest.sizes[_TREE]
            return int(min(1 + begun // VISITS_PER_DESCENT, self._tuning.batch, goal - begun, room))

        try:
            work_together(
                lambda _: self._work(descents_wanted, first, budget), budget.threads, abandoned
            )
        except BaseException:  # Ctrl-C can leave leaves waiting, which would block later searches.
            plant(self._forest, _TREE, self._position)
            raise

    @property
    def visits(self) -> int:
        return int(self._forest.nodes["visits"][_TREE, ROOT])

    @property
    def value(self) -> float:
        """From -1 to 1, for the side to move."""
        return float(self._forest.nodes["value"][_TREE, ROOT])

    @property
    def proof(self) -> int:
        """WON, LOST or UNPROVEN, for the side to move."""
        return int(self._forest.nodes["proof"][_TREE, ROOT])

    def candidates(self) -> list[Candidate]:
        """The moves that were tried, the best first: a quick win, the surest, a slow loss."""
        found, caution = self._children(ROOT), self._tuning.caution
        if caution and found and found[0].proof == UNPROVEN and found[0].visits:
            least = max(FEWEST_VISITS_SHARE * found[0].visits, 1)
            rivals = [c for c in found if c.proof == UNPROVEN and c.visits >= least]
            surest = max(rivals, key=lambda c: c.value - caution / math.sqrt(c.visits))
            found.sort(key=lambda candidate: candidate is not surest)
        return found

    def line(self, cell: Cell, length: int) -> list[Cell]:
        """`cell` and the best play after it, as far as the tree has looked."""
        nodes, line = self._forest.nodes[_TREE], [cell]
        node = find_child(nodes, ROOT, self._position.index(cell))
        while node != NONE and len(line) < length and (replies := self._children(node)):
            line.append(replies[0].cell)
            node = find_child(nodes, node, self._position.index(line[-1]))
        return line

    def priors(self) -> dict[Cell, float]:
        """The network's first thought, for each move that the search may try."""
        shares = np.abs(self._forest.priors[_TREE, ROOT]).tolist()
        return {cell: p for cell, p in zip(self._position.cells, shares, strict=True) if p}

    def _children(self, parent: int) -> list[Candidate]:
        nodes, found = self._forest.nodes[_TREE], []
        index = int(nodes["child"][parent])
        while index != NONE:
            node = nodes[index]
            cell, value = self._position.cells[node["cell"]], -float(node["value"])
            visits, proof, plies = int(node["visits"]), -int(node["proof"]), int(node["plies"])
            found.append(Candidate(cell, visits, value, float(node["prior"]), proof, plies))
            index = int(node["sibling"])
        return sorted(found, key=lambda c: (-c.proof, c.proof * c.plies, -c.visits, -c.value))

    def _work(self, descents_wanted: Callable[[], int], first_move: int, budget: Budget) -> None:
        """Only the network runs outside the lock, but that is most of the time."""
        forest, position = self._forest, self._position
        leaves = new_leaves(
            int(self._tuning.batch), len(position.cells), planes_for(self._evaluator)
        )
        while True:
            budget.give_way()
            with self._lock:
                if (descents := descents_wanted()) <= 0:
                    return
                count = gather(forest, _TREE, first_move, leaves, descents)
            if count:
                answers = evaluate(self._evaluator, leaves, count, position.width, position.height)
                with self._lock:
                    absorb(forest, leaves, *answers)

    def _new_forest(self, position: Position) -> Forest:
        capacity = self._memory // bytes_per_node(len(position.cells))
        forest = new_forest(1, capacity, position.width, position.height, self._tuning)
        plant(forest, _TREE, position)
        return forest


def _moves_between(old: Position, new: Position) -> list[int] | None:
    """The cells of up to two moves that lead from `old` to `new`, or None."""
    before, after = stones_of(old).ravel(), stones_of(new).ravel()
    changed = np.flatnonzero(before != after).tolist()
    changed.sort(key=lambda cell: after[cell] != old.to_move)
    turns = [old.to_move, old.to_move.opponent, old.to_move]
    if len(changed) > 2 or turns[len(changed)] != new.to_move:
        return None
    fits = all(before[c] == EMPTY and after[c] == t for c, t in zip(changed, turns, strict=False))
    return changed if fits else None


def warm_up() -> None:
    board, searcher = Position.empty(3), Searcher(know_nothing, memory=2**16)
    searcher.move_to(board)
    searcher.search(Budget(visits=2))
    searcher.line(board.cells[0], 1)


def warm_up_upkeep() -> None:
    forest = new_forest(1, 1, 1, 1, MASTERS_TUNING)
    plant(forest, _TREE, Position.empty(1))
    rule_out(forest, _TREE, np.ones(1, np.bool_))
    advance(forest, _TREE, 0)
