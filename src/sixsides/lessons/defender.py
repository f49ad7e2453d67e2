"""The opponent of the lessons and puzzles: it wins when it can, and makes trouble if it cannot."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest

from sixsides.engine.assessment import lead_after
from sixsides.engine.distances import stones_needed
from sixsides.hex import Action, Cell, Colour, Game, Move, Position
from sixsides.hex.swap import Value, should_swap, value_of_game, winner_after_opening
from sixsides.players.bridges import bridge_saves
from sixsides.players.finishing import directness_in, quicker_win
from sixsides.runtime.budget import Budget
from sixsides.solver import Solver
from sixsides.thinking.engines import ENGINES, HEURISTICS, NETWORK, solver_for

TABLE_MEMORY = 8 * 2**20
VERDICT_NODES = 20_000
"""For finding who wins. Beyond this the defender says that it does not know."""
CHOICE_NODES = 900
"""For choosing among moves that all win, or all lose."""
CANDIDATES = 6
OBVIOUSNESS = 2
"""Mending a bridge is as easy as finding one of this many more winning moves."""
_UNBOUNDED = Budget()


@dataclass(frozen=True)
class Answer:
    move: Move
    winner: Colour | None
    """With perfect play, before the move and after it. None is unknown."""


class Defender:
    """Keeps its proofs from move to move on one size of board. For one caller at a time."""

    def __init__(self, board: Position) -> None:
        ENGINES.load(HEURISTICS, NETWORK, solver_for(board))
        self._solver = Solver(memory=TABLE_MEMORY)

    def verdict(self, game: Game, budget: Budget = _UNBOUNDED) -> Colour | None:
        """Who wins with perfect play, if that can be proved promptly."""
        if game.is_over:
            return game.winner
        if game.next_stone_can_be_swapped:
            return winner_after_opening(game, game.position.empty_cells()[0])
        plain = self._solver.solve(game.position, budget.at_most(VERDICT_NODES)).winner
        return value_of_game(game, Value.proven_for(plain, game.to_move)).proven

    def answer(
        self, game: Game, budget: Budget = _UNBOUNDED, preferred: Iterable[Cell] = ()
    ) -> Answer:
        """It plays the first of the `preferred` cells that wins, if any does."""
        game.check_running()
        position, mover = game.position, game.to_move
        for cell in preferred:
            if self.verdict(game.play(cell), budget) is mover:
                return Answer(cell, mover)
        if game.next_stone_can_be_swapped:
            return Answer(_most_direct(position, is_winning=False)[0], self.verdict(game))
        solution = self._solver.solve(position, budget.at_most(VERDICT_NODES))
        if solution.winner is None:
            return Answer(_most_direct(position, is_winning=False)[0], None)
        if should_swap(game, Value.proven_for(solution.winner, mover)):
            return Answer(Action.SWAP, mover)
        each = budget.at_most(CHOICE_NODES // CANDIDATES)
        if solution.move and solution.winner is mover:
            return Answer(self._quickest_win(position, solution.move, each), mover)
        return Answer(self._hardest_test(position, each), solution.winner)

    def _quickest_win(self, position: Position, proved: Cell, each: Budget) -> Cell:
        def wins(cell: Cell) -> bool:
            return self._solver.solve(position.play(cell), each).winner is position.to_move

        return quicker_win(position, proved, _most_direct(position, is_winning=True), wins)

    def _hardest_test(self, position: Position, each: Budget) -> Cell:
        """Of the moves that look like a fight, the one that leaves the fewest right answers."""

        def ease(cell: Cell) -> int:
            after = position.play(cell)
            if stones_needed(after, after.to_move) == 1:
                return len(after.cells) + OBVIOUSNESS
            winners = self._solver.solve_moves(after, each)
            answers = {reply for reply, winner in winners.items() if winner is not position.to_move}
            return len(answers) + OBVIOUSNESS * (not answers.isdisjoint(bridge_saves(after, cell)))

        return min(_most_direct(position, is_winning=False), key=ease)


def _most_direct(position: Position, *, is_winning: bool) -> list[Cell]:
    """The most direct few cells. Among equals, it stands where the opponent would most like to."""
    directness = directness_in(position, is_winning=is_winning)
    passed = position.with_turn(position.to_move.opponent)
    return nlargest(
        CANDIDATES,
        position.empty_cells(),
        key=lambda cell: (directness(cell), lead_after(passed, cell)),
    )
