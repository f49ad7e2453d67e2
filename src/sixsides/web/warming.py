"""Loading the engines in the background, so that the first page does not wait for them."""

import contextlib
import gc
from threading import Timer

from sixsides import chemhex
from sixsides.errors import SixsidesError
from sixsides.hex import DEFAULT_SIZE, Position
from sixsides.players import DEFAULT_LEVEL, LEVELS, STRONGEST_LEVEL, warm_up

FIRST_PAGE_SECONDS = 0.5

ready_levels: list[str] = []


def warm_up_soon() -> None:
    timer = Timer(FIRST_PAGE_SECONDS, _warm_up)
    timer.daemon = True
    timer.start()


def _warm_up() -> None:
    """Numba compiles one thing at a time, so the quickest go first."""
    _warm_levels([DEFAULT_LEVEL, "robo-50"])
    from sixsides.chemhex.best import best_move

    best_move(chemhex.Game.new("0"))
    _warm_levels([name for name in LEVELS if name not in (*ready_levels, STRONGEST_LEVEL)])
    from sixsides.review import analysis

    with contextlib.suppress(SixsidesError):
        analysis.warm_up(DEFAULT_SIZE, DEFAULT_SIZE)  # This ends with the solver, the slowest.
    _warm_levels([STRONGEST_LEVEL])
    from sixsides.solver.insight import look_into

    look_into(Position.empty())
    gc.freeze()  # Each full collection would stop the server to go through Numba's objects.


def _warm_levels(names: list[str]) -> None:
    for name in names:
        with contextlib.suppress(SixsidesError):  # Whoever asks for that level is told.
            warm_up(name)
        ready_levels.append(name)
