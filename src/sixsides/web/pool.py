"""Engine work, kept off the event loop and within bounds."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Timer
from typing import TypeVar

from fastapi import HTTPException, Request

from sixsides import chemhex
from sixsides.errors import SixsidesError
from sixsides.players import DEFAULT_LEVEL, LEVELS, warm_up

MAX_SECONDS = 60
"""The most thinking that one request may ask for."""
THREADS = 8
"""More than most machines have cores, so that a long think does not hold up quick ones."""
MAX_JOBS = 64
"""Running and waiting together."""
_POLL_SECONDS = 0.05

Result = TypeVar("Result")


class EnginePool:
    def __init__(self, max_jobs: int = MAX_JOBS) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "engine")
        self._max_jobs = max_jobs
        self._jobs = 0
        self._closed = False
        self.ready_levels: list[str] = []

    async def run(self, request: Request, job: Callable[[Event], Result]) -> Result:
        """Run `job` with a stop flag, which is set if the client leaves or the server stops."""
        if self._jobs >= self._max_jobs:
            raise _unavailable("the engines are busy")
        self._jobs += 1
        stop = Event()
        future = asyncio.wrap_future(self._threads.submit(job, stop))
        try:
            while not (await asyncio.wait([future], timeout=_POLL_SECONDS))[0]:
                if self._closed or await request.is_disconnected():
                    raise _unavailable("the server is stopping")
            return future.result()
        finally:
            self._jobs -= 1
            stop.set()
            future.cancel()

    def warm_up_soon(self) -> None:
        """Compile the kernels in the background, once the first page has had time to load."""
        timer = Timer(0.5, self._warm_up)
        timer.daemon = True
        timer.start()

    def close(self) -> None:
        self._closed = True

    def _warm_up(self) -> None:
        """Numba compiles one thing at a time, so the quickest go first."""
        self._warm_levels([DEFAULT_LEVEL, "robo-50"])
        from sixsides.chemhex.best import best_move

        best_move(chemhex.Game.new("0"))
        self._warm_levels([name for name in LEVELS if name not in self.ready_levels])

    def _warm_levels(self, names: list[str]) -> None:
        for name in names:
            with contextlib.suppress(SixsidesError):  # Whoever asks for that level is told.
                warm_up(name)
            self.ready_levels.append(name)


def _unavailable(reason: str) -> HTTPException:
    return HTTPException(503, reason, {"Retry-After": "1"})
