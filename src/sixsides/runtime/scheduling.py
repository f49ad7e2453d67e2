"""Sharing the cores: only so many jobs run at once, each for a short turn.

Left to the system, every thread would fight the event loop for the cores and for the GIL. Here the
others sleep. A search changes turns between batches, when it calls its budget's `give_way`.
"""

import heapq
import time
from collections import Counter
from collections.abc import Callable
from itertools import count
from threading import Event, Lock
from typing import NamedTuple

TURN_SECONDS = 0.01
"""A new job waits for the end of someone's turn. Shorter ones would be mostly handing over."""
OVERRUN = 0.25
"""A turn this long no longer counts against the cores: it may be waiting for the compiler."""


class Pace(NamedTuple):
    """How a kind of job is treated when cores are short."""

    share: float = 1
    """Of the time that a move gets."""
    turn_seconds: float = TURN_SECONDS
    head_start: float = 0
    """Seconds of work for which it goes ahead of the others."""


class Scheduler:
    """Whoever is due first goes next. Everyone falls due in time, so nobody starves."""

    def __init__(
        self, cores: int, overrun: float = OVERRUN, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._cores, self._overrun, self.clock = cores, overrun, clock
        self._lock = Lock()
        self._began: dict[Turn, float] = {}
        self._waiting: list[tuple[float, int, Turn]] = []
        self._tickets = count()

    def ask(self, turn: "Turn") -> None:
        """Give up the core, if `turn` has one, and queue for the next."""
        with self._lock:
            # A turn that an import or the system drew out must not cost seconds of waiting.
            used = min(self._end(turn), 2 * turn.pace.turn_seconds)
            everyone = [turn, *self._began, *(waiting for *_, waiting in self._waiting)]
            owners = Counter(other.owner for other in everyone)
            # The owners share the cores equally, and each one's jobs share its part.
            crowd = owners[turn.owner] * len(owners) / self._cores
            due = self.clock()
            if turn.seconds >= turn.pace.head_start:
                # A round of the others' turns, and more after a long turn or with a small share.
                due += crowd * (TURN_SECONDS + used / turn.pace.share)
            elif len(owners) > 1:  # A flood of quick jobs goes ahead only of its owner's others.
                due += crowd * TURN_SECONDS
            heapq.heappush(self._waiting, (due, next(self._tickets), turn))
        self.deal()

    def leave(self, turn: "Turn") -> None:
        with self._lock:
            self._end(turn)
        self.deal()

    def deal(self) -> None:
        """Hand out the cores that are free."""
        with self._lock:
            now = self.clock()
            busy = sum(now - began < self._overrun for began in self._began.values())
            for _ in range(min(self._cores - busy, len(self._waiting))):
                *_, turn = heapq.heappop(self._waiting)
                self._began[turn], turn.ends = now, now + turn.pace.turn_seconds
                turn.has_core.set()

    def _end(self, turn: "Turn") -> float:
        now = self.clock()
        used = now - self._began.pop(turn, now)
        turn.seconds += used
        turn.has_core.clear()
        return used


class Turn:
    """One job's place in the schedule. It has a core inside `with`, except while it gives way."""

    def __init__(self, scheduler: Scheduler, pace: Pace, owner: object = None) -> None:
        self.stop = Event()
        self._scheduler = scheduler
        self.pace, self.owner = pace, owner
        self.seconds = 0.0
        """On a core, in the turns that have ended."""
        self.ends = 0.0
        self.has_core = Event()

    def __enter__(self) -> None:
        self._wait_for_a_core()

    def __exit__(self, *_: object) -> None:
        self._scheduler.leave(self)

    def give_way(self) -> None:
        """If its turn is over, wait for the next."""
        if (
            self._scheduler.clock() >= self.ends
            and self.has_core.is_set()
            and not self.stop.is_set()
        ):
            self._wait_for_a_core()

    def _wait_for_a_core(self) -> None:
        self._scheduler.ask(self)
        while not self.has_core.wait(OVERRUN):
            self._scheduler.deal()
