"""Proving who wins."""

from sixsides.solver.games import solve_game, solve_game_moves
from sixsides.solver.loading import is_ready, warm_up
from sixsides.solver.solver import SOLVABLE_CELLS, Limits, Solution, Solver

__all__ = [
    "SOLVABLE_CELLS",
    "Limits",
    "Solution",
    "Solver",
    "is_ready",
    "solve_game",
    "solve_game_moves",
    "warm_up",
]
