"""Slow work, kept off the event loop and within bounds. Each job has a thread, and takes turns."""

import asyncio
import contextlib
import math
import os
import sys
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextvars import copy_context
from enum import Enum, auto
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, HTTPException, Request

from sixsides.runtime.budget import Budget
from sixsides.runtime.cores import core_count
from sixsides.runtime.scheduling import Pace, Scheduler, Turn
from sixsides.words import t

Result = TypeVar("Result")


class Lane(Enum):
    """Each has places of its own, so that long work cannot shut out short."""

    QUICK = auto()
    """Engine work of a fixed size, such as most levels' moves."""
    THINKING = auto()
    """Moves that take as long as the player asks."""
    STREAM = auto()
    BULK = auto()
    """The rules, on a large input. That holds the GIL, so one runs at a time."""


PLACES = {Lane.QUICK: 64, Lane.THINKING: 64, Lane.STREAM: 32, Lane.BULK: 32}
"""Running and waiting together."""
TAKEN_FOR_EACH_FREE = 3
"""So one address, which may be a whole school, gets three quarters of what the others leave."""
PACES = {
    Lane.QUICK: Pace(head_start=0.03),  # Enough for most levels' moves.
    Lane.THINKING: Pace(),
    Lane.STREAM: Pace(share=0.5, turn_seconds=0.03),  # A report takes up to 10 ms of a turn.
    Lane.BULK: Pace(),
}
MOST_CORES = 8
"""A tenth of a search holds the GIL, so more would leave none of it for the event loop."""
_NICENESS = 5
"""It takes a third off online moves' delay. With more, a starved engine could sit on the GIL."""


class _Threads:
    """As many as are wanted at once. They are kept, since the event loop waits for one to start.

    Unlike ThreadPoolExecutor's they are daemons: a job that compiles must not hold up Ctrl-C.
    """

    def __init__(self) -> None:
        self._tasks: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._idle = Semaphore(0)

    def start(self, task: Callable[[], None]) -> None:
        if not self._idle.acquire(blocking=False):
            Thread(target=self._serve, daemon=True).start()
        self._tasks.put(task)

    def _serve(self) -> None:
        if sys.platform == "linux":  # Where this is the thread's own. People's moves come first.
            os.nice(_NICENESS)
        while True:
            self._tasks.get()()
            self._idle.release()


_THREADS = _Threads()


class _Job(Generic[Result]):
    """Work in a thread, and its news for the event loop. It is in `jobs` until it ends."""

    def __init__(
        self, results: Callable[[Budget], Iterable[Result]], turn: Turn, jobs: set["_Job[Any]"]
    ) -> None:
        self.turn = turn
        self.news = asyncio.Event()
        self.latest: deque[Result] = deque(maxlen=1)
        self.errors: list[Exception] = []
        self.has_ended = self.is_abandoned = False
        self._loop = asyncio.get_running_loop()
        jobs.add(self)
        context = copy_context()  # It holds the request's language.
        try:
            _THREADS.start(lambda: context.run(self._work, results, jobs))
        except RuntimeError as error:
            jobs.remove(self)
            raise unavailable(t("the server is short of memory")) from error

    def abandon(self) -> None:
        self.is_abandoned = True
        self.turn.stop.set()
        self._tell()

    def _work(self, results: Callable[[Budget], Iterable[Result]], jobs: set["_Job[Any]"]) -> None:
        try:
            with self.turn:
                budget = Budget(stop=self.turn.stop, give_way=self.turn.give_way)
                for result in () if budget.has_ended else results(budget):
                    self.latest.append(result)
                    self._tell()
        except MemoryError:
            self.errors.append(unavailable(t("the server is short of memory")))
        except Exception as error:
            self.errors.append(error)
        finally:
            jobs.remove(self)
            self.has_ended = True
            self._tell()

    def _tell(self) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self.news.set)


class EnginePool:
    def __init__(self) -> None:
        self._scheduler = Scheduler(min(core_count(), MOST_CORES))
        self._bulk_scheduler = Scheduler(1, overrun=math.inf)
        self._jobs: dict[Lane, set[_Job[Any]]] = {lane: set() for lane in Lane}
        self._closed = False

    async def run(
        self, request: Request, job: Callable[[Budget], Result], lane: Lane = Lane.QUICK
    ) -> Result:
        """Run `job` with a budget that ends if the client leaves or the server stops.

        It leaves the job's time on a core in `request.state.work_seconds`.
        """
        [result] = [found async for found in self.stream(request, lambda b: [job(b)], lane)]
        return result

    async def run_for(
        self, visitor: str | None, job: Callable[[Budget], Result], lane: Lane
    ) -> Result:
        """Likewise, for work that no request waits for."""
        running = self._admit(visitor, lambda budget: [job(budget)], lane)
        try:
            [result] = [found async for found in self._results_of(running)]
        finally:
            running.turn.stop.set()
        return result

    async def stream(
        self, request: Request, job: Callable[[Budget], Iterable[Result]], lane: Lane = Lane.STREAM
    ) -> AsyncIterator[Result]:
        """The job does not wait for its reader, who skips to the latest result if it is slow."""
        running = self._admit(request.state.visitor, job, lane)
        leaving = asyncio.create_task(_client_leaves(request))
        leaving.add_done_callback(lambda _: running.abandon())
        try:
            async for result in self._results_of(running):
                yield result
            request.state.work_seconds = running.turn.seconds
        finally:
            running.turn.stop.set()
            leaving.cancel()

    def close(self) -> None:
        """Stop every job, and answer its request with 503."""
        self._closed = True
        for jobs in self._jobs.values():
            for job in list(jobs):
                job.abandon()

    def _admit(
        self, visitor: str | None, job: Callable[[Budget], Iterable[Result]], lane: Lane
    ) -> _Job[Result]:
        jobs = self._jobs[lane]
        free = PLACES[lane] - len(jobs)
        own = sum(other.turn.owner == visitor for other in list(jobs)) if visitor else 0
        if self._closed or own >= TAKEN_FOR_EACH_FREE * free:
            raise self._refusal()
        scheduler = self._bulk_scheduler if lane is Lane.BULK else self._scheduler
        return _Job(job, Turn(scheduler, PACES[lane], visitor), jobs)

    async def _results_of(self, running: _Job[Result]) -> AsyncIterator[Result]:
        has_ended = False
        while not has_ended:
            await running.news.wait()
            running.news.clear()
            if running.is_abandoned:
                raise self._refusal()
            has_ended = running.has_ended
            if running.latest:
                yield running.latest.pop()
        if running.errors:
            raise running.errors.pop()

    def _refusal(self) -> HTTPException:
        return unavailable(
            t("the server is stopping") if self._closed else t("the engines are busy")
        )


async def pool_of(request: Request) -> EnginePool:
    pool: EnginePool = request.app.state.pool
    return pool


Pool = Annotated[EnginePool, Depends(pool_of)]


def unavailable(reason: str) -> HTTPException:
    return HTTPException(503, reason, {"Retry-After": "1"})


async def _client_leaves(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
