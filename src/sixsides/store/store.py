"""Transactions, and who is told of what they changed."""

import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy import URL, Connection, Table, select
from sqlalchemy.exc import DBAPIError

from sixsides.errors import SixsidesError
from sixsides.store.changes import Change, Word
from sixsides.store.connecting import (
    WAIT_SECONDS,
    UnavailableError,
    connect,
    file_of,
    transaction_on,
)
from sixsides.store.uptime import Uptime
from sixsides.words import t

Result = TypeVar("Result")

READERS = 4
POSTGRES_WRITERS = 6
RESERVE_BYTES = 200_000_000
"""Of a SQLite file's disk: for the games under way, and for whatever else the machine does."""


@dataclass
class Transaction:
    connection: Connection
    now: float
    """The uptime when it began."""
    changes: list[Change] = field(default_factory=list)
    """Told to every process, once it has committed."""
    refusal: SixsidesError | None = None
    """Raised after the commit, for a request that failed but found something worth keeping."""

    def lock(self, table: Table, *ids: str) -> None:
        """Keep other writers from these rows. SQLite has one writer at a time anyway."""
        if self.connection.dialect.name != "sqlite":
            rows = select(table.c.id).where(table.c.id.in_(ids)).order_by(table.c.id)
            self.connection.execute(rows.with_for_update(key_share=True))


def writers_for(url: URL) -> int:
    """How many writes are worth running at once."""
    return 1 if file_of(url) else POSTGRES_WRITERS


class Store:
    """An open database, with its tables up to date. Any thread may use it."""

    def __init__(self, url: URL) -> None:
        from sixsides.store.migrations import upgrade

        self.url, self._file = url, file_of(url)
        self._writing, self._reading = connect(url, writers_for(url)), connect(url, READERS)
        with transaction_on(self._writing, writes=True) as connection:
            upgrade(connection)
        if self._file:  # With it, nobody waits for a reader, not even for a backup.
            self._pragma("journal_mode = WAL")
        self.uptime = Uptime(self._writing)
        self.word = Word(self._writing)

    def read(self, work: Callable[[Transaction], Result]) -> Result:
        now = self.uptime.last_known()
        with transaction_on(self._reading, writes=False) as connection:
            return work(Transaction(connection, now))

    def write(self, work: Callable[[Transaction], Result]) -> Result:
        """Returns once the work is on the disk. If the work raises an error, nothing changes."""
        [outcome] = self.write_together([work])
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def write_in_turn(self, work: Callable[[Transaction], Result]) -> Result:
        """For one of many writes in a row. SQLite has no queue, so this leaves others a gap."""
        started = time.monotonic()
        result = self.write(work)
        if self._file:
            time.sleep(time.monotonic() - started)
        return result

    def write_together(
        self, works: Sequence[Callable[[Transaction], Result]]
    ) -> list[Result | Exception]:
        """As if each were written in turn, but with one wait for the disk, unless one fails."""
        try:
            return self._commit(works)
        except UnavailableError as trouble:
            self.uptime.hold()
            return [trouble] * len(works)
        except Exception as error:
            return [error] if len(works) == 1 else [self.write_together([w])[0] for w in works]

    def check_room(self) -> None:
        """Call this before adding a player or a game."""
        if self._file and shutil.disk_usage(self._file.parent).free < RESERVE_BYTES:
            raise UnavailableError(t("the server's disk is nearly full"))

    def forget_old_pages(self) -> None:
        """SQLite's log still holds what was just deleted."""
        if self._file:
            self._pragma("busy_timeout = 50")  # Moves must not wait for a backup to finish.
            self._pragma("wal_checkpoint(TRUNCATE)")
            self._pragma(f"busy_timeout = {1000 * WAIT_SECONDS}")

    def close(self) -> None:
        self.word.close()
        self._reading.dispose()
        self._writing.dispose()

    def _commit(self, works: Sequence[Callable[[Transaction], Result]]) -> list[Result | Exception]:
        now = self.uptime.now()
        outcomes: list[Result | Exception] = []
        changes: list[Change] = []
        with transaction_on(self._writing, writes=True) as connection:
            for work in works:
                result = work(transaction := Transaction(connection, now))
                outcomes.append(transaction.refusal or result)
                changes += transaction.changes
            self.word.send(connection, changes)
        self.word.deliver(changes)
        return outcomes

    def _pragma(self, pragma: str) -> None:
        """Another process may be in the way, and these can wait for next time."""
        with suppress(DBAPIError), self._writing.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA {pragma}")
