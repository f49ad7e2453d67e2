import sys
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Annotated

import typer

from sixsides.cli import records
from sixsides.drawing.svg import draw_svg
from sixsides.records import (
    Record,
    RecordError,
    write_hexworld,
    write_json,
    write_moves,
    write_sgf,
)
from sixsides.records.captions import caption

GAMES_PER_REPORT = 20_000


class Format(StrEnum):
    SGF = "sgf"
    HEXWORLD = "hexworld"
    MOVES = "moves"
    SVG = "svg"
    JSON = "json"


def _write_svg(record: Record) -> str:
    line = record.opening_line()
    labels = {cell: str(number) for cell, number in record.move_numbers(line).items()}
    return draw_svg(record.position(line), labels, caption(record, line), line[-1].comment)


_WRITERS: dict[Format, Callable[[Record], str]] = {
    Format.SGF: lambda record: write_sgf(record).removesuffix("\n"),
    Format.HEXWORLD: write_hexworld,
    Format.MOVES: write_moves,
    Format.SVG: _write_svg,
    Format.JSON: write_json,
}


def command(
    sources: records.RecordArguments,
    to: Annotated[Format, typer.Option(case_sensitive=False, help="What to write.")] = Format.SGF,
    size: records.ListSize = records.DEFAULT_LIST_SIZE,
    game: records.GameNumber = None,
) -> None:
    """Write each game of the records in another format. Bad games are named, and left out."""
    games: Iterable[Record | RecordError] = (
        [_chosen(sources, size, game)] if game else records.load_everything(sources, size)
    )
    write, status = _WRITERS[to], 0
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
