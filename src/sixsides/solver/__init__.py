"""Proving who wins. docs/solver.md explains its terms."""

from sixsides.solver.games import solve_game, solve_game_moves
from sixsides.solver.solver import Solution, Solver

__all__ = ["Solution", "Solver", "solve_game", "solve_game_moves"]
