"""The solver's kernels take about 15 seconds to compile, once for each width of set."""

from itertools import count
from threading import Thread

from sixsides.hex import Position
from sixsides.kernels import has_compiled
from sixsides.solver.graph import set_width
from sixsides.solver.solver import Limits, Solver

_loaded: set[int] = set()
_loaders: dict[int, Thread] = {}


def warm_up(position: Position) -> None:
    """Load or compile the kernels for this board now, so that a timed proof keeps its time."""
    width = set_width(len(position.cells))
    if width not in _loaded:
        board = Position.empty(next(side for side in count(5) if set_width(side**2) == width))
        solver = Solver(memory=2**16)
        solver.solve(board, Limits(nodes=1))
        solver.open_moves(board)
        solver.carrier(board)
        _loaded.add(width)


def is_ready(position: Position) -> bool:
    """Load the kernels for this board from the cache, or else compile them in the background."""
    width = set_width(len(position.cells))
    if width not in _loaded:
        loader = Thread(target=warm_up, args=(position,), daemon=True)
        if _loaders.setdefault(width, loader) is loader:
            loader.start()
            while loader.is_alive() and not has_compiled.is_set():
                loader.join(0.01)
    return width in _loaded
