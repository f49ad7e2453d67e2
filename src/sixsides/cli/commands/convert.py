import sys
from collections.abc import Iterable

import typer

from sixsides.cli import records
from sixsides.cli.formats import WRITERS, Format, To
from sixsides.records import (
    Record,
    RecordError,
)

GAMES_PER_REPORT = 20_000


def command(
    sources: records.RecordArguments,
    to: To = Format.SGF,
    size: records.ListSize = records.DEFAULT_LIST_SIZE,
    game: records.GameNumber = None,
) -> None:
    """Write each game of the records in another format. Bad games are named, and left out."""
    games: Iterable[Record | RecordError] = (
        [_chosen(sources, size, game)] if game else records.load_everything(sources, size)
    )
    write, status = WRITERS[to], 0
    for number, found in enumerate(games, start=1):
        if number % GAMES_PER_REPORT == 0 and sys.stderr.isatty():
            print(f"Converting game {number:,}", file=sys.stderr)
        if isinstance(found, RecordError):
            print(f"sixsides: {found}", file=sys.stderr)
            status = 1
        else:  # As bytes, because SGF and SVG are UTF-8 whatever the terminal is.
            sys.stdout.buffer.write(f"{write(found)}\n".encode(errors="replace"))
    raise typer.Exit(status)


def _chosen(sources: list[str], size: str, game: int) -> Record:
    sources = records.expand_files(sources)
    if len(sources) > 1:
        raise RecordError(f"--game picks from one file, and {len(sources)} were given")
    return records.load_record(sources[0], size, game)
