"""How much one address may add to the store. A school of 1,000 may be behind it."""

import math
import time

from fastapi import HTTPException
from limits import RateLimitItemPerDay
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from sixsides.words import t

A_DAY = {"players": 10_000, "games": 50_000, "wrong codes": 5000, "collected bytes": 5 * 2**30}
_REFUSALS = {
    "players": t("your network has made as many new players today as is allowed"),
    "games": t("your network has made as many new games today as is allowed"),
    "wrong codes": t("your network has tried too many wrong codes today"),
    "collected bytes": t("your network has added as much to collections today as is allowed"),
}


class Allowances:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def check(self, visitor: str | None, kind: str) -> None:
        limit = RateLimitItemPerDay(A_DAY[kind])
        if visitor and not self._limiter.test(limit, kind, visitor):
            renewal = self._limiter.get_window_stats(limit, kind, visitor).reset_time
            retry = {"Retry-After": str(math.ceil(renewal - time.time()))}
            raise HTTPException(429, _REFUSALS[kind], retry)

    def charge(self, visitor: str | None, kind: str, count: int = 1) -> None:
        if visitor and count:
            self._limiter.hit(RateLimitItemPerDay(A_DAY[kind]), kind, visitor, cost=count)
