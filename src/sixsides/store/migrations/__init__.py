"""Bringing a database up to this version's tables. Each file of `versions/` is one step."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from sixsides.errors import SixsidesError

_FOLDER = str(Path(__file__).parent)
_LOCK = 6466


def revision_of(connection: Connection) -> str | None:
    """None for a database that Sixsides has never used."""
    revision = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory(_FOLDER).walk_revisions()}
    if revision and revision not in known:
        raise SixsidesError("the database was written by a newer Sixsides, or by another program")
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Within the caller's transaction, so a step is taken whole or not at all."""
    if connection.dialect.name == "postgresql":  # Several processes may start at once.
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    revision_of(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", _FOLDER.replace("%", "%%"))
    command.upgrade(config, revision)
