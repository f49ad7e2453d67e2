"""How much one address may add to the store. A school of 1,000 may be behind it."""

import math
import time

from fastapi import HTTPException
from limits import RateLimitItemPerDay
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

A_DAY = {"players": 10_000, "games": 50_000}


class Allowances:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, visitor: str | None, kind: str) -> None:
        limit = RateLimitItemPerDay(A_DAY[kind])
        if visitor is None or self._limiter.hit(limit, kind, visitor):
            return
        renewal = self._limiter.get_window_stats(limit, kind, visitor).reset_time
        raise HTTPException(
            429,
            f"your network has made {A_DAY[kind]:,} new {kind} today, which is the most allowed",
            {"Retry-After": str(math.ceil(renewal - time.time()))},
        )
