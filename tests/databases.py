"""A real PostgreSQL of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from sqlalchemy import create_engine, select

from sixsides.store.connecting import locate
from sixsides.store.tables import METADATA


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def postgres_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=0
    )
    return Path(found).parent if found else None


class Postgres:
    def __init__(self, folder):
        self._folder, self._numbers, self.port = folder, count(), free_port()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--username=sixsides", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        name, server = f"hex{next(self._numbers)}", f"postgresql://sixsides@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, "-D", "data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def running_postgres():
    with TemporaryDirectory(prefix="sixsides-postgres-") as folder:
        postgres = Postgres(folder)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()


@contextmanager
def new_database(kind):
    """The URL of an empty one, for a script."""
    if kind == "postgres":
        with running_postgres() as postgres:
            yield postgres.new_database()
    else:
        with TemporaryDirectory(prefix="sixsides-data-") as folder:
            yield f"sqlite:///{folder}/sixsides.db"


def contents_of(url):
    """Every row, but for the time and the count of news."""
    engine = create_engine(locate(url))
    with engine.connect() as connection:
        tables = [table for table in METADATA.sorted_tables if table.name not in ("uptime", "word")]
        rows = {table.name: set(connection.execute(select(table))) for table in tables}
    engine.dispose()
    return rows
