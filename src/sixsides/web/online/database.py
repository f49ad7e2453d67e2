"""The store, for the event loop: opened at its first use, and worked on in threads."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL
from starlette.requests import HTTPConnection

from sixsides.errors import SixsidesError
from sixsides.store.changes import Change
from sixsides.store.connecting import WAIT_SECONDS, UnavailableError, file_of
from sixsides.store.store import READERS, Store, Transaction, writers_for

Result = TypeVar("Result")

_LOG = logging.getLogger("sixsides")
_QUIET_SECONDS = 60
"""Before the same trouble is logged again."""
_AT_ONCE = 8
"""Of one address's requests. The rest wait apart, so that a flood delays only its sender."""


class Database:
    def __init__(self, url: URL) -> None:
        self._url = url
        self._store: Store | None = None
        self._opening = Lock()
        self._readers = ThreadPoolExecutor(READERS)
        self._writers = ThreadPoolExecutor(writers_for(url))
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
        threads = self._writers if writes else self._readers

        def run() -> Result:
            if time.monotonic() - queued > WAIT_SECONDS:
                raise UnavailableError("the database is busy")
            return work(self._store or self._open_for_a_visitor())

        try:
            return await asyncio.get_running_loop().run_in_executor(threads, run)
        except UnavailableError as trouble:
            if queued > self._logged.get(trouble.cause, -_QUIET_SECONDS) + _QUIET_SECONDS:
                self._logged[trouble.cause] = queued
                _LOG.error("Online play is held up: %s", trouble)
            raise

    def _open_for_a_visitor(self) -> Store:
        try:
            return self.open()
        except UnavailableError:
            raise
        except (OSError, SixsidesError) as error:  # The visitor did nothing wrong.
            raise UnavailableError("the database cannot be opened", str(error)) from error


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
        return await self.use(lambda store: store.write(work))

    async def add(self, work: Callable[[Transaction], Result]) -> Result:
        """A write that makes a new player or game."""
        return await self.use(lambda store: store.write(work, needs_room=True))

    async def use(self, work: Callable[[Store], Result], writes: bool = True) -> Result:
        queued = time.monotonic()
        async with self.places:
            return await self.database.run(work, writes, queued)


def database_of(request: HTTPConnection) -> Access:
    database: Database = request.app.state.database
    return database.access_for(request.state.visitor)
