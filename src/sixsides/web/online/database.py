"""The store, for the event loop: opened at its first use, and worked on in threads."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from contextvars import copy_context
from dataclasses import dataclass
from threading import Lock
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL
from starlette.requests import HTTPConnection

from sixsides.errors import SixsidesError
from sixsides.store.changes import Change
from sixsides.store.connecting import WAIT_SECONDS, UnavailableError, file_of
from sixsides.store.store import READERS, Store, Transaction, writers_for
from sixsides.words import t

Given = TypeVar("Given")
Result = TypeVar("Result")

_LOG = logging.getLogger("sixsides")
_QUIET_SECONDS = 60
"""Before the same trouble is logged again."""
_MOST_TOGETHER = 16
_AT_ONCE = 8
"""Of one address's requests. The rest wait apart, so that a flood delays only its sender."""


class _Write(NamedTuple):
    work: Callable[[Transaction], Any]
    outcome: Future[Any]
    queued: float


def _check_in_time(queued: float) -> None:
    if time.monotonic() - queued > WAIT_SECONDS:
        raise UnavailableError(t("the database is busy"))


class Database:
    def __init__(self, url: URL) -> None:
        self._url = url
        self._store: Store | None = None
        self._opening = Lock()
        self._readers = ThreadPoolExecutor(READERS)
        self._writers = ThreadPoolExecutor(writers_for(url))
        self._waiting: deque[_Write] = deque()
        self._places: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._logged: dict[str, float] = {}
        self.hear: Callable[[Change], None] = lambda _: None
        """Called in other threads, with each change that any process has made."""

    @property
    def exists(self) -> bool:
        """Until someone plays online, the default one does not."""
        path = file_of(self._url)
        return self._store is not None or path is None or path.exists()

    def open(self) -> Store:
        with self._opening:
            if not self._store:
                self._store = Store(self._url)
                self._store.word.listen(lambda change: self.hear(change))
            return self._store

    def access_for(self, visitor: str | None) -> "Access":
        places = self._places.setdefault(visitor, asyncio.Semaphore(_AT_ONCE)) if visitor else None
        return Access(self, places or nullcontext())

    def close(self) -> None:
        with self._opening:
            if self._store:
                self._store.close()
            self._store = None

    async def run(self, work: Callable[[Store], Result], writes: bool, queued: float) -> Result:
        def run() -> Result:
            _check_in_time(queued)
            return work(self._store or self._open_for_a_visitor())

        return await self._outcome_of((self._writers if writes else self._readers).submit(run))

    async def write(self, work: Callable[[Transaction], Result], queued: float) -> Result:
        """Writes that wait together for SQLite's one writer share its wait for the disk."""
        if not (self._store and file_of(self._url)):
            return await self.run(lambda store: store.write(work), True, queued)
        outcome: Future[Result] = Future()
        self._waiting.append(_Write(work, outcome, queued))
        self._writers.submit(self._write_waiting, self._store)
        return await self._outcome_of(outcome)

    def _write_waiting(self, store: Store) -> None:
        batch: list[_Write] = []
        while self._waiting and len(batch) < _MOST_TOGETHER:
            if (write := self._waiting.popleft()).outcome.set_running_or_notify_cancel():
                try:
                    _check_in_time(write.queued)
                    batch.append(write)
                except UnavailableError as lateness:
                    write.outcome.set_exception(lateness)
        results = store.write_together([write.work for write in batch]) if batch else []
        for write, result in zip(batch, results, strict=True):
            if isinstance(result, Exception):
                write.outcome.set_exception(result)
            else:
                write.outcome.set_result(result)

    async def _outcome_of(self, outcome: Future[Result]) -> Result:
        try:
            return await asyncio.wrap_future(outcome)
        except UnavailableError as trouble:
            now = time.monotonic()
            if now > self._logged.get(trouble.cause, -_QUIET_SECONDS) + _QUIET_SECONDS:
                self._logged[trouble.cause] = now
                _LOG.error("Online play is held up: %s", trouble)
            raise

    def _open_for_a_visitor(self) -> Store:
        try:
            return self.open()
        except UnavailableError:
            raise
        except (OSError, SixsidesError) as error:  # The visitor did nothing wrong.
            raise UnavailableError(t("the database cannot be opened"), str(error)) from error


@dataclass(frozen=True)
class Access:
    """The database, for one visitor."""

    database: Database
    places: AbstractAsyncContextManager[object]

    @property
    def exists(self) -> bool:
        return self.database.exists

    async def read(self, work: Callable[[Transaction], Result]) -> Result:
        return await self.use(lambda store: store.read(work), writes=False)

    async def write(self, work: Callable[[Transaction], Result]) -> Result:
        queued = time.monotonic()
        async with self.places:
            return await self.database.write(_in_context(work), queued)

    async def add(self, work: Callable[[Transaction], Result]) -> Result:
        """A write that makes a new player or game."""
        await self.use(Store.check_room, writes=False)
        return await self.write(work)

    async def use(self, work: Callable[[Store], Result], writes: bool = True) -> Result:
        queued = time.monotonic()
        async with self.places:
            return await self.database.run(_in_context(work), writes, queued)


def _in_context(work: Callable[[Given], Result]) -> Callable[[Given], Result]:
    """In another thread, it still knows the request's language."""
    context = copy_context()
    return lambda given: context.run(work, given)


def database_of(request: HTTPConnection) -> Access:
    database: Database = request.app.state.database
    return database.access_for(request.state.visitor)
