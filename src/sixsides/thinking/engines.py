"""The one owner of loading: which kernels are ready, and which engines are idle.

Importing this loads nothing.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import Any, NamedTuple, TypeVar

from sixsides.engine.set_widths import MIDDLE, NARROW, WIDE, set_width
from sixsides.hex import Position
from sixsides.runtime import compilers

HEURISTICS = "sixsides.engine.assessment:warm_up"
SEARCH = "sixsides.engine.searcher:warm_up"
NETWORK = "sixsides.engine.network:warm_up"
TREE_UPKEEP = "sixsides.engine.searcher:warm_up_upkeep"
PLAYOUTS = "sixsides.engine.playouts:warm_up"
SOLVER = "sixsides.solver.warming:warm_up"
MIDDLE_SOLVER = "sixsides.solver.warming:warm_up_middle"
WIDE_SOLVER = "sixsides.solver.warming:warm_up_wide"
CHEMHEX = "sixsides.chemhex.best:warm_up"
SOLVERS = {NARROW: SOLVER, WIDE: WIDE_SOLVER, MIDDLE: MIDDLE_SOLVER}
THINKING = (HEURISTICS, SEARCH, NETWORK)
"""What a thinker cannot make its first move without."""
EVERYTHING = (*THINKING, TREE_UPKEEP, PLAYOUTS, *SOLVERS.values(), CHEMHEX)
"""The most urgent first."""

MOST_IDLE = 64
FULL_SECONDS = 60
"""A tree takes memory only as it grows, and this much work about fills one."""
MOST_SECONDS = 2 * FULL_SECONDS
"""The work in all idle engines together. A lone user keeps both a Master and an analyst."""
_POLL_SECONDS = 0.02

Engine = TypeVar("Engine")


def solver_for(board: Position) -> str:
    return SOLVERS[set_width(len(board.stones))]


class _Idle(NamedTuple):
    kind: Hashable
    position: Position
    engine: Any
    seconds: float


class Engines:
    """Kernels load when they are first needed. What the cache lacks is compiled then and there,
    unless `compile_ahead` has given it to other processes."""

    def __init__(self, clock: Callable[[], float] = time.thread_time) -> None:
        self._compiling: set[str] = set()
        self._loaded: set[str] = set()
        self._idle: list[_Idle] = []
        self._lock, self._clock = Lock(), clock

    def compile_ahead(self, *parts: str) -> None:
        """For the start of a command. It returns at once."""
        new = (part for part in dict.fromkeys(parts) if part not in self._compiling)
        missing = [*filter(compilers.is_worth_compiling, new)]
        self._compiling.update(missing)
        compilers.compile_in_background(missing, self._compiling.discard)

    def load(self, *parts: str, stop: Event | None = None) -> bool:
        """Wait for them, so that timed work keeps its time. False if it was stopped first."""
        waiting = list(parts)
        while waiting := [part for part in waiting if not self.load_if_ready(part)]:
            if (stop or Event()).wait(_POLL_SECONDS):
                return False
        return True

    def load_together(self, *parts: str) -> None:
        """For a command that gives one answer, and needs all of these first."""
        self.compile_ahead(*parts)
        self.load(*parts)

    def load_if_ready(self, part: str) -> bool:
        """False while another process is compiling it."""
        if part not in self._loaded and part not in self._compiling:
            compilers.load(part)
            self._loaded.add(part)
        return part in self._loaded

    def has_loaded(self, *parts: str) -> bool:
        return self._loaded.issuperset(parts)

    @contextmanager
    def lend(self, kind: str, position: Position, create: Callable[[], Engine]) -> Iterator[Engine]:
        """The engine that last worked on this game, or a new one. One that fails is not kept."""
        key = kind, position.width, position.height
        *_, engine, seconds = self._take(key, position) or _Idle(key, position, create(), 0)
        started = self._clock()
        yield engine
        seconds = min(seconds + self._clock() - started, FULL_SECONDS)
        with self._lock:
            idle = self._idle
            idle.append(_Idle(key, position, engine, seconds))
            while len(idle) > MOST_IDLE or sum(kept.seconds for kept in idle) > MOST_SECONDS:
                del idle[0]

    def _take(self, kind: Hashable, position: Position) -> _Idle | None:
        with self._lock:
            kin = {
                place: changes
                for place, idle in enumerate(self._idle)
                if idle.kind == kind
                and (changes := _changes_in_one_game(idle.position, position)) is not None
            }
            return self._idle.pop(min(reversed(kin), key=kin.__getitem__)) if kin else None


def _changes_in_one_game(one: Position, other: Position) -> int | None:
    """Requests name no game. But two games soon differ in more stones than they share."""
    pairs = [pair for pair in zip(one.stones, other.stones, strict=True) if any(pair)]
    changes = sum(before != after for before, after in pairs)
    return changes if changes <= max(2, len(pairs) - changes) else None


ENGINES = Engines()
