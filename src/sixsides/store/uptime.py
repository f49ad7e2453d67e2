"""The time that games run on: the seconds for which any server of this database has been up.

It stands still through a crash, a restart, a sleeping laptop or a database that takes no writes, so
nobody is charged for those. It is kept in the database, so all processes agree on it.
"""

import math
import time
from threading import Lock

from sqlalchemy import ColumnElement, Double, Engine, case, func, select, update

from sixsides.store.connecting import transaction_on
from sixsides.store.tables import uptime

BEAT_SECONDS = 0.5
LONGEST_GAP = 1.5
"""A longer silence between two beats is an outage."""
HOLD_SECONDS = 3
"""Longer than a page waits before it sends a refused move again."""


class Uptime:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = Lock()
        with transaction_on(engine, writes=False) as connection:
            self._reading = (connection.execute(select(uptime.c.seconds)).scalar_one(), -math.inf)
        """The uptime at the last beat, and this machine's clock then."""
        self._was_up, self._must_hold = False, False

    def now(self) -> float:
        """Needs the database only if the last beat is too long ago to go by."""
        return self.beat() if self._since_beat() is None else self.last_known()

    def last_known(self) -> float:
        """For reading, which must go on while nothing can be written."""
        return float(self._reading[0]) + (self._since_beat() or 0)

    def hold(self) -> None:
        """Stop all clocks for a moment. A disk that refuses a move may still take a beat."""
        self._was_up, self._must_hold = False, True

    def beat(self) -> float:
        """Call this every BEAT_SECONDS while any clock runs."""
        wall = _wall_clock(self._engine)
        gap = wall - uptime.c.seen_at
        with self._lock:
            longest, self._was_up = LONGEST_GAP if self._was_up else 0, False
            is_held = (uptime.c.held_until - wall).between(0, HOLD_SECONDS)
            gained = case((is_held, 0), (gap.between(0, longest), gap), else_=0)
            beat = update(uptime).values(seconds=uptime.c.seconds + gained, seen_at=wall)
            if self._must_hold:
                beat, self._must_hold = beat.values(held_until=wall + HOLD_SECONDS), False
            with transaction_on(self._engine, writes=True) as connection:
                seconds: float = connection.execute(beat.returning(uptime.c.seconds)).scalar_one()
            self._reading, self._was_up = (seconds, time.time()), True
        return seconds

    def _since_beat(self) -> float | None:
        # Not the monotonic clock, which on some systems does not tell of sleep.
        elapsed = time.time() - self._reading[1]
        return elapsed if 0 <= elapsed <= LONGEST_GAP else None


def _wall_clock(engine: Engine) -> ColumnElement[float]:
    """The database's own, since its servers' clocks may differ."""
    if engine.dialect.name == "sqlite":
        return (func.julianday("now", type_=Double) - 2440587.5) * 86400
    return func.date_part("epoch", func.clock_timestamp(), type_=Double)
