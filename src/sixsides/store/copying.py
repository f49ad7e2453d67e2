"""Backups. One is a SQLite file, whichever database it came from and whichever it goes to."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, MetaData, inspect, select

from sixsides.errors import SixsidesError
from sixsides.store.connecting import connect, file_of, sqlite_url, transaction_on
from sixsides.store.migrations import revision_of, upgrade

_ROWS_AT_ONCE = 5000


def back_up(database: URL, path: Path) -> dict[str, int]:
    """Copy the database as it stands at one instant, while servers go on using it."""
    if path.exists():
        raise SixsidesError(f"{path} exists already: name a new file")
    with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        draft = Path(folder, path.name)
        counts = copy(database, sqlite_url(draft))
        draft.replace(path)
    return counts


def copy(source: URL, target: URL) -> dict[str, int]:
    """Fill an empty database, whole or not at all. Gives the rows of each table."""
    if (path := file_of(source)) and not path.is_file():
        raise SixsidesError(f"there is no database at {path}")
    reading = connect(source)
    if not path:
        reading.update_execution_options(isolation_level="REPEATABLE READ")
    try:
        with transaction_on(reading, writes=False) as original:
            if not (revision := revision_of(original)):
                raise SixsidesError("the database holds nothing of Sixsides")
            writing = connect(target)
            try:
                with transaction_on(writing, writes=True) as duplicate:
                    return _fill(duplicate, original, revision)
            finally:
                writing.dispose()
    finally:
        reading.dispose()


def _fill(duplicate: Connection, original: Connection, revision: str) -> dict[str, int]:
    if revision_of(duplicate):
        raise SixsidesError("that database is in use already: restore into a new one")
    # The tables of the original's own version, which a server brings up to date when it starts.
    foreign = inspect(duplicate).get_table_names()
    upgrade(duplicate, revision)
    (tables := MetaData()).reflect(duplicate, only=lambda name, _: name not in foreign)
    counts = {}
    for table in tables.sorted_tables:
        duplicate.execute(table.delete())
        counts[table.name] = 0
        rows = original.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            duplicate.execute(table.insert(), [*map(dict, batch)])
            counts[table.name] += len(batch)
    return counts
