"""Idle engines, kept so that a game or an analysis can go on in the same tree."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, NamedTuple, TypeVar

MOST_SPARES = 16
FULL_SECONDS = 60
"""A tree takes memory only as it grows, and this much work about fills one."""
MOST_SECONDS = 2 * FULL_SECONDS
"""The work in all spares together. A lone user keeps both a Master and an analyst."""

Engine = TypeVar("Engine")


class _Spare(NamedTuple):
    kind: Hashable
    engine: Any
    seconds: float


class Spares:
    """The last to come back is lent first, and the longest idle is dropped first."""

    def __init__(self, clock: Callable[[], float] = time.thread_time) -> None:
        self._clock = clock
        self._lock = Lock()
        self._idle: list[_Spare] = []

    @contextmanager
    def lend(self, kind: Hashable, create: Callable[[], Engine]) -> Iterator[Engine]:
        """Name the board's shape in `kind`. An engine that raises an error is not kept."""
        _, engine, seconds = self._take(kind) or _Spare(kind, create(), 0)
        started = self._clock()
        yield engine
        seconds = min(seconds + self._clock() - started, FULL_SECONDS)
        with self._lock:
            idle = self._idle
            idle.append(_Spare(kind, engine, seconds))
            while len(idle) > MOST_SPARES or sum(spare.seconds for spare in idle) > MOST_SECONDS:
                del idle[0]

    def _take(self, kind: Hashable) -> _Spare | None:
        with self._lock:
            places = [at for at, spare in enumerate(self._idle) if spare.kind == kind]
            return self._idle.pop(places[-1]) if places else None
