from pathlib import Path
from typing import Annotated

import typer

from sixsides.cli.backups import report
from sixsides.cli.options import DatabaseUrl, Json


def command(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Fill a new database from a backup. It never writes over one that is in use."""
    from sixsides.store.connecting import locate, sqlite_url
    from sixsides.store.copying import copy

    report("Restored", copy(sqlite_url(file), locate(database)), as_json)
