"""A call of each of the solver's kernels, for each width of set."""

from sixsides.engine.search import know_nothing
from sixsides.hex import Position
from sixsides.runtime.budget import Budget
from sixsides.solver.insight import look_into
from sixsides.solver.solver import Solver


def warm_up(size: int = 5) -> None:
    board, solver = Position.empty(size), Solver(know_nothing, memory=2**16)
    solver.solve(board, Budget(visits=1))
    solver.open_moves(board)
    solver.carrier(board)


def warm_up_middle() -> None:
    warm_up(12)


def warm_up_wide() -> None:
    warm_up(14)
    look_into(Position.empty(2))
