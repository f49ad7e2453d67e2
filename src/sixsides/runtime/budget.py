"""How much work a search, a proof or a move may take."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from threading import Event

DEFAULT_SECONDS = 1.0
"""How long a level that can use more time thinks, when it is given no bound."""
MAX_SECONDS = 1_000_000
MAX_VISITS = 1_000_000_000


@dataclass(frozen=True)
class Budget:
    """Upper bounds. Work that needs less uses less."""

    seconds: float | None = None
    visits: float | None = None
    """Positions examined, by the search or by the solver."""
    threads: int = 1
    stop: Event = field(default_factory=Event)
    """Once this is set, the work answers at once with what it has."""
    give_way: Callable[[], None] = lambda: None
    """Called between batches. Where jobs take turns on the cores, it waits for the next turn."""
    began: float | None = None
    """On the monotonic clock, once it is running."""

    def or_else(self, seconds: float) -> Budget:
        """With so many seconds, if it has no bound."""
        return replace(self, seconds=seconds) if self.seconds is self.visits is None else self

    def start(self) -> Budget:
        """Start its clock, unless that is running."""
        return replace(self, began=time.monotonic()) if self.began is None else self

    @property
    def most_visits(self) -> float:
        return math.inf if self.visits is None else self.visits

    @property
    def deadline(self) -> float:
        return math.inf if self.began is None or self.seconds is None else self.began + self.seconds

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    @property
    def has_ended(self) -> bool:
        """Whether it is stopped or out of time. The work counts its own visits."""
        return self.stop.is_set() or time.monotonic() >= self.deadline

    @property
    def replays_exactly(self) -> bool:
        """With visits and no clock, the answer must not depend on how fast anything is."""
        return self.most_visits < math.inf and self.seconds is None

    def part(self, share: float, until: float) -> Budget:
        """A `share` of the visits, to be used `until` a point in the time. Both are from 0 to 1."""
        return replace(self, seconds=_times(self.seconds, until), visits=_times(self.visits, share))

    def at_most(self, visits: float) -> Budget:
        return replace(self, visits=min(visits, self.most_visits))

    def for_next(self, seconds: float) -> Budget:
        """So many seconds from now, or fewer if this budget ends sooner."""
        return replace(self, seconds=min(seconds, self.seconds_left), began=time.monotonic())


def _times(bound: float | None, share: float) -> float | None:
    return 0 if share == 0 else None if bound is None else share * bound
