"""The tree search and the solver on one position. Play, hints, analysis and review all use this."""

from collections.abc import Sequence

from sixsides.engine.search import Evaluator
from sixsides.engine.searcher import Candidate, Searcher
from sixsides.engine.tree import UNPROVEN, WON
from sixsides.engine.tuning import MASTERS_TUNING, Tuning
from sixsides.hex import Cell, Colour, Position
from sixsides.runtime.budget import Budget
from sixsides.solver import Solver
from sixsides.thinking.engines import ENGINES, THINKING, TREE_UPKEEP, solver_for

SOLVABLE_CELLS = 64
"""With no more empty cells than this, even a close position is worth trying to solve."""
FIRST_PROVED = 6
"""The search's best moves are on show, so they are proved before the rest."""


class Thinker:
    """Keeps its tree and its proofs from one position to the next. For one caller at a time."""

    def __init__(
        self,
        evaluator: Evaluator,
        tree_memory: int,
        table_memory: int,
        tuning: Tuning = MASTERS_TUNING,
    ) -> None:
        """With no `table_memory` it has no solver."""
        ENGINES.load(*THINKING)
        ENGINES.load_if_ready(TREE_UPKEEP)
        self.tuning = tuning
        self.tree = Searcher(evaluator, tree_memory, tuning)
        self._solver = Solver(evaluator, table_memory) if table_memory else None
        self._begin(Position.empty(1))

    def _begin(self, position: Position) -> None:
        self.position = position
        self._cells = position.empty_cells()
        self._is_symmetric = position == position.half_turned()
        self.winner: Colour | None = None
        self.winning_move: Cell | None = None
        self.winners: dict[Cell, Colour] = {}
        """Who wins after each move that is proved."""

    def turn_to(self, position: Position) -> None:
        if position != self.position:
            self._begin(position)
        self.tree.move_to(position)

    def can_prove(self, budget: Budget) -> bool:
        """It goes without a solver that is still compiling, unless the answer must replay."""
        if self._solver and budget.replays_exactly:
            return ENGINES.load(solver_for(self.position), stop=budget.stop)
        return bool(self._solver) and ENGINES.load_if_ready(solver_for(self.position))

    @property
    def is_worth_proving(self) -> bool:
        is_lopsided = abs(self.tree.value) > self.tuning.lopsided
        return len(self._cells) <= SOLVABLE_CELLS or is_lopsided or self.winner is not None

    @property
    def is_all_proved(self) -> bool:
        return len(self.winners) == len(self._cells)

    @property
    def examined(self) -> int:
        """The visits in its tree, and all the solver's nodes so far."""
        return self.tree.visits + (self._solver.nodes if self._solver else 0)

    def prove(self, budget: Budget) -> None:
        """Try to find who wins, and by which move."""
        assert self._solver
        if not self.winner and (found := self._solver.solve(self.position, budget)).winner:
            for cell in [found.move] if found.move else self._cells:
                self.record(cell, found.winner)

    def prove_move(self, cell: Cell, budget: Budget) -> Colour | None:
        assert self._solver
        if cell not in self.winners:
            self.record(cell, self._solver.solve(self.position.play(cell), budget).winner)
        return self.winners.get(cell)

    def prove_all(self, budget: Budget) -> None:
        """The position, then the search's best moves, then the rest, as far as the budget goes."""
        solver = self._solver
        assert solver
        last_node = solver.nodes + budget.most_visits

        def rest() -> Budget:
            return budget.at_most(last_node - solver.nodes)

        self.prove(budget)
        best = [candidate.cell for candidate in self.tree.candidates()[:FIRST_PROVED]]
        if self.winner and all(self.prove_move(c, rest()) for c in best) and not self.is_all_proved:
            for cell, winner in solver.solve_moves(self.position, rest()).items():
                self.record(cell, winner)

    def narrow_search(self) -> None:
        """After `prove`: from now on, search only the moves that the solver has not ruled out."""
        assert self._solver
        self.tree.confine_to(self._solver.open_moves(self.position))
        self.tree.glance()

    def gather_proofs(self) -> None:
        """Add what the search has proved to what the solver has."""
        mover = self.position.to_move
        for found in self.tree.candidates():
            if found.proof != UNPROVEN:
                self.record(found.cell, mover if found.proof == WON else mover.opponent)
        if all(self.winners.get(cell) is mover.opponent for cell in self.tree.priors()):
            for cell in self._cells:  # The search skips only moves that are known to lose.
                self.record(cell, mover.opponent)

    def compare(self, cells: Sequence[Cell], budget: Budget, used: float) -> list[Candidate]:
        """Share what is left of the budget after the part that is `used` evenly among `cells`."""
        for done, cell in enumerate(cells, start=1):
            share = (1 - used) / len(cells)
            self.tree.search(budget.part(share, used + done * share), cell)
        return [candidate for candidate in self.tree.candidates() if candidate.cell in cells]

    def record(self, cell: Cell, winner: Colour | None) -> None:
        """Note who wins after a move, if that is known."""
        if winner:
            self.winners[cell] = self.winners[self.image_of(cell)] = winner
        if winner is self.position.to_move:
            self.winner, self.winning_move = winner, self.winning_move or cell
        elif self.is_all_proved and not self.winner:
            self.winner = winner

    def image_of(self, cell: Cell) -> Cell:
        """The same move after a half turn of the board, if that leaves the position as it is."""
        return self.position.opposite(cell) if self._is_symmetric else cell
