"""The solver as its callers see it: positions in, proofs out."""

from dataclasses import dataclass
from threading import Event
from typing import Generic, TypeVar

import numpy as np

from sixsides.engine.bits import new_bits
from sixsides.engine.colours import BLUE, RED
from sixsides.engine.features import PLANES
from sixsides.engine.network import load_network
from sixsides.engine.search import Evaluator
from sixsides.engine.set_widths import set_width
from sixsides.hex import Cell, Colour, Move, Position
from sixsides.runtime.budget import Budget
from sixsides.runtime.threads import work_together
from sixsides.solver.graph import board_of, cells_in, sets_of
from sixsides.solver.proof_search import new_line, search
from sixsides.solver.survey import OPEN, WON, new_surveyor
from sixsides.solver.table import MOVES, NONE, clear, key_of, look_up, new_table
from sixsides.solver.verdicts import carrier_of

TABLE_MEMORY = 192 * 2**20
STEPS_PER_SLICE = 4
"""How many leaves a kernel may look at before the budget is checked again."""


Move_co = TypeVar("Move_co", bound=Move, covariant=True)


@dataclass(frozen=True)
class Solution(Generic[Move_co]):
    winner: Colour | None
    """None means unknown. It is never a guess."""
    move: Move_co | None = None
    """A winning move, if the side to move has one."""


class Solver:
    """Keeps what it has proved, for later positions on the same board. For one caller at a time."""

    def __init__(self, evaluator: Evaluator | None = None, memory: int = TABLE_MEMORY) -> None:
        self._evaluator = evaluator or load_network()
        self._memory = memory
        self._prepare(1, 1)
        self.nodes = 0
        """How many positions it has examined in all."""

    def clear(self) -> None:
        clear(self._table)

    def solve(self, position: Position, budget: Budget | None = None) -> Solution[Cell]:
        """With no bound in the budget, it runs until it knows."""
        if position.winner:
            return Solution(position.winner)
        budget = (budget or Budget()).start()
        solution = self._search(position, budget, self.nodes + budget.most_visits)
        if solution.winner is position.to_move and solution.move is None:
            # It wins even if it passes, so the proof names no move, and any will do.
            return Solution(solution.winner, (self.carrier(position) or position.empty_cells())[0])
        return solution

    def solve_moves(
        self, position: Position, budget: Budget | None = None
    ) -> dict[Cell, Colour | None]:
        """The winner after each empty cell. None is unknown."""
        if position.winner:
            return {}
        budget = (budget or Budget()).start()
        last_node, mover = self.nodes + budget.most_visits, position.to_move
        winners: dict[Cell, Colour | None] = dict.fromkeys(position.empty_cells())
        all_lose = self._search(position, budget, last_node).winner is mover.opponent
        for cell in winners:
            if winners[cell]:
                continue
            after = position.play(cell)
            winner = mover.opponent if all_lose else self._search(after, budget, last_node).winner
            if winner is None:
                break
            # A move's refutation also answers every move that it does not need.
            needed = winners if all_lose or winner is mover else self.carrier(after)
            for other in winners:
                if not winners[other] and (other == cell or other not in needed):
                    winners[other] = winner
        return winners

    def open_moves(self, position: Position) -> list[Cell]:
        """The cells still worth trying in a position that `solve` has left unknown.

        If the side to move can win at all, it can win with one of these. Elsewhere it is all.
        """
        table = self._table
        slot, _ = look_up(table, np.uint64(key_of(sets_of(position), int(position.to_move))))
        if slot == NONE or table.entries[slot]["result"] != OPEN:
            return position.empty_cells()
        return cells_in(table.sets[slot, MOVES], position)

    def carrier(self, solved: Position) -> list[Cell]:
        """The empty cells that the winner needs, or all of them if the table has let that go."""
        carrier = new_bits(1, set_width(len(solved.cells)))
        if not carrier_of(self._table, sets_of(solved), int(solved.to_move), carrier):
            return solved.empty_cells()
        return cells_in(carrier[0], solved)

    def _prepare(self, width: int, height: int) -> None:
        self._shape = width, height
        self._board = board_of(width, height)
        self._table = new_table(width * height, self._memory)
        self._scratch = [(new_surveyor(self._board), new_line(width, height))]

    def _search(self, position: Position, budget: Budget, last_node: float) -> Solution[Cell]:
        if self._shape != (position.width, position.height):
            self._prepare(position.width, position.height)
        while len(self._scratch) < budget.threads:
            self._scratch.append((new_surveyor(self._board), new_line(*self._shape)))
        self._table.root[:] = sets_of(position)
        done = Event()
        try:
            solutions = work_together(
                lambda thread: self._work(position, thread, budget, last_node, done),
                budget.threads,
                done,
            )
        except BaseException:  # Ctrl-C can leave a leaf claimed, which no search would try again.
            self.clear()
            raise
        return max(solutions, key=lambda solution: solution.winner is not None)

    def _work(
        self, position: Position, thread: int, budget: Budget, last_node: float, done: Event
    ) -> Solution[Cell]:
        table, board, (surveyor, line) = self._table, self._board, self._scratch[thread]
        first = int(position.to_move)
        shape = position.height, position.width
        views = {RED: (1, *shape, PLANES), BLUE: (1, *shape[::-1], PLANES)}
        leaf_views = views[position.to_move.opponent], views[first]  # By the line's length.
        steps, waiting, logits, value = 1, 0, np.zeros(0, np.float32), 0.0
        while True:
            result, move, nodes, waiting = search(
                table, board, surveyor, line, first, steps, waiting, logits, value
            )
            self.nodes += nodes
            if result != OPEN:
                done.set()
                if result == WON:
                    return Solution(
                        position.to_move, None if move == NONE else position.cells[move]
                    )
                return Solution(position.to_move.opponent)
            if waiting:
                answers = self._evaluator(line.features.reshape(leaf_views[waiting % 2]))
                logits, value = answers[0][0], float(answers[1][0])
            if not steps:
                return Solution(None)
            budget.give_way()
            is_over = self.nodes >= last_node or budget.has_ended or done.is_set()
            # With no steps, one more call hands back a leaf that is waiting.
            steps = 0 if is_over else STEPS_PER_SLICE
