"""Word of changes: to this process at once, and to the others through the database."""

import json
import secrets
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Event, Thread
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy import Connection, Engine, bindparam, func, select, update
from sqlalchemy.exc import SQLAlchemyError

from sixsides.store.connecting import UnavailableError, transaction_on
from sixsides.store.tables import word

if TYPE_CHECKING:
    import psycopg

_CHANNEL = "sixsides"
_NOTIFY = select(func.pg_notify(_CHANNEL, bindparam("word")))
_TAKE_TURN = (
    update(word)
    .where(word.c.sender != bindparam("me"))
    .values(sender=bindparam("me"), turns=word.c.turns + 1)
)
"""It writes nothing while one process has all the news, as is usual."""
_PAUSE_SECONDS = 0.5


class Change(NamedTuple):
    kind: str
    id: str = ""
    topics: tuple[str, ...] = ()
    """Whom it concerns."""
    value: object = None
    """What it now is. Other processes get None, and must read it."""


GAP = Change("gap")
"""Anything may have changed."""


class Word:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._sender = secrets.token_hex(8)
        self._closed = Event()
        self._hear: Callable[[Change], None] = lambda _: None

    def listen(self, hear: Callable[[Change], None]) -> None:
        """`hear` is called in other threads."""
        self._hear = hear
        follow = self._poll_sqlite if self._engine.dialect.name == "sqlite" else self._follow
        Thread(target=follow, daemon=True).start()

    def send(self, connection: Connection, changes: list[Change]) -> None:
        """PostgreSQL passes the word on if the transaction commits."""
        if connection.dialect.name == "postgresql":
            for kind, changed, topics, _ in changes:
                news = json.dumps([self._sender, kind, changed, topics])
                connection.execute(_NOTIFY, {"word": news})
        elif changes:
            connection.execute(_TAKE_TURN, {"me": self._sender})

    def deliver(self, changes: list[Change]) -> None:
        for change in changes:
            self._hear(change)

    def close(self) -> None:
        self._closed.set()

    def _follow(self) -> None:
        import psycopg

        while not self._closed.is_set():
            with suppress(psycopg.Error, SQLAlchemyError):
                pooled = self._engine.raw_connection()
                connection: Any = pooled.driver_connection
                pooled.detach()
                with closing(connection):
                    self._pass_on(connection)
            self._closed.wait(_PAUSE_SECONDS)

    def _pass_on(self, connection: "psycopg.Connection[Any]") -> None:
        connection.autocommit = True
        connection.execute(f"LISTEN {_CHANNEL}")
        self._hear(GAP)
        while not self._closed.is_set():
            for note in connection.notifies(timeout=_PAUSE_SECONDS):
                sender, kind, changed, topics = json.loads(note.payload)
                if sender != self._sender:
                    self._hear(Change(kind, changed, tuple(topics)))

    def _poll_sqlite(self) -> None:
        """SQLite can only say that another connection has written, which may be no news."""
        seen_version = seen_turns = None
        while not self._closed.wait(_PAUSE_SECONDS):
            with suppress(UnavailableError), transaction_on(self._engine, writes=False) as writer:
                version = writer.exec_driver_sql("PRAGMA data_version").scalar()
                sender, turns = writer.execute(select(word.c.sender, word.c.turns)).one()
                had_the_word = sender == self._sender and turns == seen_turns
                if seen_version not in (None, version) and turns and not had_the_word:
                    self._hear(GAP)
                seen_version, seen_turns = version, turns
