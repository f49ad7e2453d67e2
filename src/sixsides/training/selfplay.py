"""Many games at once between the network and itself."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.search import Evaluator, Floats, absorb, evaluate, new_leaves
from sixsides.engine.tree import COLOUR_SUM, NONE, ROOT, UNPROVEN, advance, new_forest, plant
from sixsides.hex import Colour, Position
from sixsides.training.gumbel import conclude, gather_contests, new_contests
from sixsides.training.samples import Samples

RESIGN_BEYOND = 0.9
"""A game ends once two moves in a row find it this one-sided."""
SHARE_PLAYED_OUT = 0.06
"""These games never resign, so the network learns to finish, and learns where it was too sure."""
TD_LAMBDA = 0.85
"""The share of a position's value target that comes from later in its game."""
NODES_PER_EFFORT = 256


@dataclass
class _Record:
    """A game so far, with each position in its mover's view."""

    may_resign: bool
    boards: list[NDArray[np.int8]] = field(default_factory=list)
    policies: list[Floats] = field(default_factory=list)
    move_values: list[Floats] = field(default_factory=list)
    values: list[float] = field(default_factory=list)

    def add(self, stones: NDArray[np.int8], mover: int, targets: Floats, value: float) -> None:
        policy, move_values = targets.reshape(2, *stones.shape)
        if mover == Colour.BLUE:
            stones, policy, move_values = (-stones.T) % COLOUR_SUM, policy.T, move_values.T
        self.boards.append(stones.astype(np.int8))
        self.policies.append(policy)
        self.move_values.append(move_values)
        self.values.append(value)

    def is_hopeless(self) -> bool:
        if not self.may_resign or len(self.values) < 2:
            return False
        before, now = self.values[-2:]
        return before * now < 0 and min(abs(before), abs(now)) > RESIGN_BEYOND

    def samples(self) -> list[Samples]:
        """One part for each colour, since the two see a rectangle in different shapes."""
        targets = np.array(self.values, np.float16)
        for ply in reversed(range(len(targets) - 1)):
            targets[ply] = (1 - TD_LAMBDA) * self.values[ply] - TD_LAMBDA * targets[ply + 1]
        return [
            Samples(
                np.array(self.boards[first::2]),
                np.array(self.policies[first::2], np.float16),
                np.array(self.move_values[first::2], np.float16),
                targets[first::2],
            )
            for first in range(min(2, len(targets)))
        ]


class Table:
    """A fixed number of games on one board shape. A finished game makes way for a new one."""

    def __init__(
        self, width: int, height: int, games: int, effort: int, rng: np.random.Generator
    ) -> None:
        self._empty = Position.empty(width, height)
        self._effort = effort
        self._rng = rng
        self._forest = new_forest(games, NODES_PER_EFFORT * effort, width, height)
        self._contests = new_contests(games, width * height)
        self._leaves = new_leaves(games, width * height)
        self._records = [self._start_game(tree) for tree in range(games)]

    def step(self, evaluator: Evaluator) -> tuple[int, list[list[Samples]]]:
        """Run a simulation in every game. Returns the evaluations, and the games that ended."""
        forest, contests, leaves = self._forest, self._contests, self._leaves
        count = gather_contests(forest, contests, leaves, self._effort)
        if count:
            answers = evaluate(evaluator, leaves, count, self._empty.width, self._empty.height)
            absorb(forest, leaves, *answers)
        ended = []
        for tree in np.flatnonzero(contests.counts == 1).tolist():
            if self._play_move(tree):
                ended.append(self._records[tree].samples())
                self._records[tree] = self._start_game(tree)
        return count, ended

    def _play_move(self, tree: int) -> bool:
        """Record and play the contest's winner. Returns whether the game has ended."""
        forest, record = self._forest, self._records[tree]
        targets = np.empty((2, len(self._empty.stones)), np.float32)
        value = conclude(forest, tree, *targets)
        record.add(forest.stones[tree], int(forest.movers[tree]), targets, value)
        if forest.nodes["proof"][tree, ROOT] != UNPROVEN or record.is_hopeless():
            return True
        cell = int(self._contests.candidates[tree, 0])
        if forest.sizes[tree] > forest.nodes.shape[1] // 2:  # Leave the next search its room.
            forest.nodes["child"][tree, ROOT] = NONE
        advance(forest, tree, cell)
        self._start_contest(tree)
        return False

    def _start_game(self, tree: int) -> _Record:
        plant(self._forest, tree, self._opening())
        self._start_contest(tree)
        return _Record(may_resign=self._rng.random() > SHARE_PLAYED_OUT)

    def _start_contest(self, tree: int) -> None:
        self._contests.noise[tree] = self._rng.gumbel(size=len(self._empty.stones))
        self._contests.counts[tree] = 0

    def _opening(self) -> Position:
        """Mostly one random stone, as the swap rule calls for. Sometimes none, or a scatter."""
        position = self._empty
        most = min(position.width, position.height) - 1  # Too few to end the game.
        count = self._rng.choice([0, 1, 2, 3, most], p=[0.03, 0.55, 0.12, 0.15, 0.15])
        for index in self._rng.choice(len(position.cells), min(count, most), replace=False):
            position = position.play(position.cells[index])
        return position
