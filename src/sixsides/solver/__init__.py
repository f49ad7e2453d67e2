"""Proving who wins."""

from sixsides.solver.solver import Limits, Solution, Solver

__all__ = ["Limits", "Solution", "Solver"]
