"""The formats that `--to` writes."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

import typer

from sixsides.drawing.svg import draw_svg
from sixsides.records import Record, write_hexworld, write_json, write_moves, write_sgf
from sixsides.records.captions import caption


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


WRITERS: dict[Format, Callable[[Record], str]] = {
    Format.SGF: lambda record: write_sgf(record).removesuffix("\n"),
    Format.HEXWORLD: write_hexworld,
    Format.MOVES: write_moves,
    Format.SVG: _write_svg,
    Format.JSON: write_json,
}


To = Annotated[Format, typer.Option(case_sensitive=False, help="What to write.")]
