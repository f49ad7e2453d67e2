"""Many games at once between the network and itself."""

import numpy as np

from sixsides.engine.search import Evaluator, absorb, evaluate, new_leaves
from sixsides.engine.tree import LOST, NONE, ROOT, UNPROVEN, WON, advance, new_forest, plant
from sixsides.engine.tuning import Tuning
from sixsides.hex import Position
from sixsides.solver.glance import Glancer
from sixsides.training.edge_fights import SMALLEST_SIDE, random_edge_fight
from sixsides.training.games import Ending, SelfPlayGame, Verdict
from sixsides.training.gumbel import conclude, gather_contests, new_contests
from sixsides.training.samples import Samples

NODES_PER_EFFORT = 384
SHARE_PLAYED_OUT = 0.06
"""These games go on to the end, so the network learns to finish, and where it was too sure."""
SHARE_REPLAYED = 0.25
"""After these, the next game starts where this one was most misjudged."""
SHARE_OF_BLIND_SPOTS_REPLAYED = 0.6
"""Short of all, since the replay is likely to show the same blind spot."""
CELLS_PER_EDGE_FIGHT = 120
"""For each new game. Fights are short, and games are longer on more cells."""
GLANCE_BEYOND = 0.7
"""Past this value the solver proves one position in five. Short of it, one in thirty."""
ALWAYS_GLANCE_CELLS = 81
"""Up to this size a look is cheap, and gives a network that knows nothing its first truths."""
TUNING = Tuning(temperature=1.0, correction=0.0)
"""The contest softens the policy in its own way."""


class Table:
    """A fixed number of games on one board shape. A finished game makes way for a new one."""

    def __init__(
        self,
        shape: tuple[int, int],
        size: int,
        effort: int,
        rng: np.random.Generator,
        unfinished: list[SelfPlayGame] | None = None,
    ) -> None:
        self._empty, self._effort, self._rng = Position.empty(*shape), effort, rng
        cells = len(self._empty.cells)
        self._forest = new_forest(size, NODES_PER_EFFORT * effort, *shape, TUNING)
        self._contests = new_contests(size, cells)
        self._leaves = new_leaves(size, cells)
        self._glance = Glancer(*shape)
        self._proofs = [UNPROVEN] * size
        self.games = [*(unfinished or [])]
        self.games += [self._new_game() for _ in range(size - len(self.games))]
        for tree, game in enumerate(self.games):
            self._seat(tree, game)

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
                game = self.games[tree]
                ended.append(game.samples())
                self._seat(tree, self._replay(game) or self._new_game())
        return count, ended

    def _play_move(self, tree: int) -> bool:
        """Record the contest's result, and play on. Returns whether the game has ended."""
        forest, game = self._forest, self.games[tree]
        policy, move_values = np.empty((2, len(self._empty.cells)), np.float32)
        root, cell = forest.nodes[tree, ROOT], int(self._contests.candidates[tree, 0])
        value = conclude(forest, tree, cell, policy, move_values)
        if root["child"] == NONE and self._wins(game, cell):  # An only move is not searched.
            root["proof"] = value = WON
        proof = int(root["proof"]) or self._proofs[tree]
        if game.is_in_opening and not proof and root["child"] != NONE:
            shares = np.where(np.isnan(move_values), 0, policy)
            cell = int(self._rng.choice(len(shares), p=shares / shares.sum()))
        if proof == LOST:
            move_values[~np.isnan(move_values)] = LOST
        game.add(Verdict(cell, value, proof), policy, move_values)
        if root["proof"] != UNPROVEN or game.is_decided(self._rng):
            return True
        if forest.sizes[tree] > forest.nodes.shape[1] // 2:  # Leave the next search its room.
            root["child"] = NONE
        advance(forest, tree, cell)
        self._start_contest(tree, -(proof or value))
        return False

    def _wins(self, game: SelfPlayGame, cell: int) -> bool:
        return game.position().play(self._empty.cells[cell]).winner is not None

    def _seat(self, tree: int, game: SelfPlayGame) -> None:
        self.games[tree] = game
        plant(self._forest, tree, game.position())
        self._start_contest(tree, -game.verdicts[-1].value if game.verdicts else 0)

    def _start_contest(self, tree: int, expected: float) -> None:
        """The solver looks first. Unless all moves lose, those that it rules out get no share."""
        forest = self._forest
        self._contests.noise[tree] = self._rng.gumbel(size=len(self._empty.cells))
        self._contests.counts[tree] = 0
        self._proofs[tree], self._contests.allowed[tree] = UNPROVEN, True
        if (
            abs(expected) > GLANCE_BEYOND
            or self.games[tree].ending is Ending.PROVED
            or len(self._empty.cells) <= ALWAYS_GLANCE_CELLS
        ):
            proof, moves = self._glance(forest.stones[tree], int(forest.movers[tree]))
            self._proofs[tree] = proof
            if moves.any():
                self._contests.allowed[tree] = moves

    def _replay(self, game: SelfPlayGame) -> SelfPlayGame | None:
        share = SHARE_OF_BLIND_SPOTS_REPLAYED if game.has_blind_spot else SHARE_REPLAYED
        if len(game.verdicts) <= 4 or self._rng.random() >= share:
            return None
        ending = Ending.PROVED if game.has_blind_spot else self._usual_ending()
        return SelfPlayGame(game.most_misjudged(), ending)

    def _new_game(self) -> SelfPlayGame:
        shape = self._empty.width, self._empty.height
        fights = len(self._empty.cells) / CELLS_PER_EDGE_FIGHT if min(shape) >= SMALLEST_SIDE else 0
        if self._rng.random() < fights / (1 + fights):
            return SelfPlayGame(random_edge_fight(*shape, self._rng), Ending.PROVED)
        return SelfPlayGame(self._opening(), self._usual_ending())

    def _usual_ending(self) -> Ending:
        return Ending.PLAYED_OUT if self._rng.random() < SHARE_PLAYED_OUT else Ending.RESIGNED

    def _opening(self) -> Position:
        """Mostly one random stone, as the swap rule calls for. Sometimes none, or a scatter."""
        position = self._empty
        most = min(position.width, position.height) - 1  # Too few to end the game.
        count = self._rng.choice([0, 1, 2, 3, most], p=[0.03, 0.55, 0.12, 0.15, 0.15])
        for index in self._rng.choice(len(position.cells), min(count, most), replace=False):
            position = position.play(position.cells[index])
        return position
