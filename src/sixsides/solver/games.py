"""Proofs about a game, which differ from its position's while the swap rule still has a say."""

from sixsides.hex import Action, Colour, Game, Move
from sixsides.hex.swap import Value, should_swap, value_of_swap, winner_after_opening
from sixsides.runtime.budget import Budget
from sixsides.solver.solver import Solution, Solver


def solve_game(solver: Solver, game: Game, budget: Budget | None = None) -> Solution[Move]:
    """Who wins from the stones on the board, even if someone has resigned, and by which move."""
    game = game.reopened()
    if game.next_stone_can_be_swapped:
        wins = (c for c in game.position.cells if winner_after_opening(game, c) is game.to_move)
        cell = next(wins, None)
        return Solution(game.to_move if cell else game.to_move.opponent, cell)
    solution = solver.solve(game.position, budget)
    plain = Value.proven_for(solution.winner, game.to_move)
    if should_swap(game, plain):
        return Solution(value_of_swap(plain).proven, Action.SWAP)
    return solution


def solve_game_moves(
    solver: Solver, game: Game, budget: Budget | None = None
) -> dict[Move, Colour | None]:
    """The winner after each move that the stones allow. None is unknown."""
    game = game.reopened()
    if game.next_stone_can_be_swapped:
        return {cell: winner_after_opening(game, cell) for cell in game.position.cells}
    budget = (budget or Budget()).start()
    winners: dict[Move, Colour | None] = {}
    if game.can_swap:
        plain = Value.proven_for(solver.solve(game.position, budget).winner, game.to_move)
        winners[Action.SWAP] = value_of_swap(plain).proven
    return dict([*solver.solve_moves(game.position, budget).items(), *winners.items()])
