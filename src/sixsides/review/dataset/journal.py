"""The games that are labelled so far, kept beside the dataset until it is whole.

A Parquet file is unreadable until its last byte is written, so it cannot hold a run's progress.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sixsides.errors import SixsidesError

_PREPARE = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS run (settings TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS games (number INTEGER PRIMARY KEY, source BLOB, content BLOB);
"""


class Journal:
    """A game's `source` stands for what it was made from, so a changed record is labelled anew."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self._sql = path, connection.execute

    @property
    def settings(self) -> dict[str, Any]:
        """Those of the games that it holds, if it holds any."""
        found = self._sql("SELECT settings FROM run WHERE EXISTS (SELECT 1 FROM games)").fetchone()
        return json.loads(found[0]) if found else {}

    def begin(self, settings: Mapping[str, Any]) -> None:
        """Raises SixsidesError if its games were made in another way."""
        if not (earlier := self.settings):
            self._sql("DELETE FROM run")
            self._sql("INSERT INTO run VALUES (?)", [json.dumps(settings)])
        elif name := next((n for n in settings if earlier.get(n) != settings[n]), None):
            then, now = (json.dumps(side.get(name)) for side in (earlier, settings))
            raise SixsidesError(
                f"{self.path} holds a run whose {name} was {then}, not {now}: "
                "repeat that command, or delete this file"
            )

    def has(self, number: int, source: bytes) -> bool:
        found = self._sql("SELECT source FROM games WHERE number = ?", [number]).fetchone()
        return bool(found == (source,))

    def add(self, number: int, source: bytes, content: bytes) -> None:
        row = number, source, zlib.compress(content, 1)
        self._sql("INSERT OR REPLACE INTO games VALUES (?, ?, ?)", row)

    def count(self, after: int = 0) -> int:
        return int(self._sql("SELECT count(*) FROM games WHERE number > ?", [after]).fetchone()[0])

    def games(self, last: int) -> Iterator[bytes]:
        rows = self._sql("SELECT content FROM games WHERE number <= ? ORDER BY number", [last])
        return (zlib.decompress(content) for (content,) in rows)


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """For one run at a time."""
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
            connection.executescript(_PREPARE)
            yield Journal(path, connection)
    except (sqlite3.Error, zlib.error) as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise SixsidesError(f"another run is using {path}") from None
        raise SixsidesError(f"cannot use {path}: {error}") from None
