from pathlib import Path
from typing import Annotated

import typer

from sixsides.cli.backups import report
from sixsides.cli.options import DatabaseUrl, Json
from sixsides.cli.output import check_writable


def command(
    file: Annotated[Path, typer.Argument(help="A new file.")],
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Copy the online players and games, and all collections, to a file. A server can run on."""
    from sixsides.store.connecting import locate
    from sixsides.store.copying import back_up

    check_writable(file)
    report("Saved", back_up(locate(database), file), as_json)
