"""Naming a database, connecting to it, and saying why that failed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from sixsides.errors import SixsidesError
from sixsides.runtime.extras import needs_extra
from sixsides.runtime.files import data_folder
from sixsides.words import t

WAIT_SECONDS = 5
"""For a connection or a lock. After that the request is refused, and can be sent again."""

_SQLITE_SETTINGS = (
    "PRAGMA synchronous = FULL",  # So that an acknowledged move outlasts a power cut too.
    "PRAGMA foreign_keys = ON",
    "PRAGMA secure_delete = ON",
)
_POSTGRES_CONNECTION = {
    "connect_timeout": WAIT_SECONDS,
    # Notice a database whose machine has gone without a word.
    "tcp_user_timeout": 2000 * WAIT_SECONDS,
    "keepalives_idle": WAIT_SECONDS,
    "keepalives_interval": 1,
}
_POSTGRES_SETTINGS = (
    f"SET lock_timeout = '{WAIT_SECONDS}s'",
    # A process that has frozen must not keep a game from the others.
    f"SET idle_in_transaction_session_timeout = '{6 * WAIT_SECONDS}s'",
)
_FULL, _BUSY = t("the server's disk is full"), t("the database is busy")
_CAUSES = {
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR": t("the server's disk is full, or failing"),
    "SQLITE_BUSY": _BUSY,
    "SQLITE_READONLY": t("the database cannot be written"),
    "SQLITE_CORRUPT": t("the database is damaged"),
    "SQLITE_NOTADB": t("the file is not a database"),
    "53100": _FULL,
    "55P03": _BUSY,
    "40P01": _BUSY,
    "25006": t("the database cannot be written"),
    "42501": t("the database's user lacks a privilege"),
}


class UnavailableError(SixsidesError):
    """The database cannot be used just now. `cause` is fit for any visitor to read."""

    def __init__(self, cause: str, details: str = "") -> None:
        super().__init__(f"{cause} ({details})" if details else cause)
        self.cause = cause


def locate(database: str | None) -> URL:
    """`--database`, which is a URL or the name of a SQLite file, or else the default file."""
    if database is None or "://" not in database:
        return sqlite_url(Path(database) if database else data_folder() / "sixsides.db")
    try:
        url = make_url(database)
    except (exc.ArgumentError, ValueError):  # Its message may show the password.
        raise SixsidesError("the database's URL is malformed") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return sqlite_url(Path(url.database))
    raise SixsidesError("a database is postgresql://USER@HOST/NAME or sqlite:///FILE")


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().absolute()))


def file_of(url: URL) -> Path | None:
    return Path(url.database) if url.database and url.drivername == "sqlite" else None


def connect(url: URL, connections: int = 1) -> Engine:
    """A missing SQLite file is made, for its owner's eyes only."""
    if path := file_of(url):
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        options: dict[str, Any] = {"isolation_level": None, "timeout": WAIT_SECONDS}
    else:
        options = {name: v for name, v in _POSTGRES_CONNECTION.items() if name not in url.query}
    with needs_extra("postgres"):
        engine = create_engine(
            url,
            connect_args=options,
            pool_size=connections,
            max_overflow=0,
            pool_timeout=WAIT_SECONDS,
            hide_parameters=True,
        )

    @event.listens_for(engine, "connect")
    def set_up(driver: Any, _: object) -> None:
        for setting in _SQLITE_SETTINGS if path else _POSTGRES_SETTINGS:
            driver.execute(setting)
        driver.commit()

    return engine


@contextmanager
def transaction_on(engine: Engine, *, writes: bool) -> Iterator[Connection]:
    """Commits unless there is an error. The database's own troubles become UnavailableError."""
    try:
        with engine.begin() as connection:
            # SQLite's driver would begin only at the first write, after the reads that led to it.
            driver = connection.connection.driver_connection
            if isinstance(driver, sqlite3.Connection):
                driver.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield connection
    except exc.IntegrityError:
        raise
    except exc.DBAPIError as error:
        raise _unavailable(error.orig or error) from error
    except sqlite3.Error as error:
        raise _unavailable(error) from error
    except exc.TimeoutError as error:
        raise UnavailableError(_BUSY) from error


def _unavailable(error: BaseException) -> UnavailableError:
    sqlite_code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    cause = _CAUSES.get(sqlite_code or getattr(error, "sqlstate", None) or "")
    return UnavailableError(cause or t("the database cannot be reached"), str(error).split("\n")[0])
