"""The store, for the event loop: opened at its first use, and worked on in threads."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from threading import Lock
from typing import TypeVar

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


class Database:
    def __init__(self, url: URL) -> None:
        self._url = url
        self._store: Store | None = None
        self._opening = Lock()
        self._readers = ThreadPoolExecutor(READERS)
        self._writers = ThreadPoolExecutor(writers_for(url))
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

    async def read(self, work: Callable[[Transaction], Result]) -> Result:
        return await self._run(self._readers, lambda store: store.read(work))

    async def write(self, work: Callable[[Transaction], Result]) -> Result:
        return await self.use(lambda store: store.write(work))

    async def add(self, work: Callable[[Transaction], Result]) -> Result:
        """A write that makes a new player or game."""
        return await self.use(lambda store: store.write(work, needs_room=True))

    async def use(self, work: Callable[[Store], Result]) -> Result:
        return await self._run(self._writers, work)

    def close(self) -> None:
        with self._opening:
            if self._store:
                self._store.close()
            self._store = None

    async def _run(self, threads: Executor, work: Callable[[Store], Result]) -> Result:
        queued = time.monotonic()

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


def database_of(request: HTTPConnection) -> Database:
    database: Database = request.app.state.database
    return database
