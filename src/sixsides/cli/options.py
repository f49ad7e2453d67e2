"""The options that several commands share."""

import secrets
from collections.abc import Callable
from typing import Annotated

import typer

from sixsides.players import LEVELS
from sixsides.runtime.budget import MAX_VISITS
from sixsides.runtime.cores import within_cores

MAX_THREADS = 256
LARGEST_NUMBER = 1_000_000


def positive(value: float | None) -> float | None:
    if value is not None and not 0 < value <= LARGEST_NUMBER:
        raise typer.BadParameter(
            f"it must be a number above 0 and up to {LARGEST_NUMBER:,}, not {value:g}"
        )
    return value


def seed_or_random(seed: int | None) -> int:
    """For a command that reports its seed, so that any run can be repeated."""
    return secrets.randbits(32) if seed is None else seed


def count_option(description: str, callback: Callable[[int], int] | None = None) -> object:
    """For jobs or threads."""
    return typer.Option(min=1, max=MAX_THREADS, help=description, callback=callback)


Level = Annotated[str, typer.Option(help=f"One of: {', '.join(LEVELS)}.")]
Size = Annotated[int, typer.Option(help="Cells along a side of the board.")]
Seconds = Annotated[
    float | None, typer.Option(callback=positive, help="Thinking time for a move. Master's is 1.")
]
Visits = Annotated[
    int | None,
    typer.Option(
        min=1, max=MAX_VISITS, help="Positions to search for a move, for repeatable play."
    ),
]
Threads = Annotated[int, count_option("Cores to search on.", within_cores)]
Jobs = Annotated[int | None, count_option("Games at once. One a core by default.")]
Cluster = Annotated[
    str | None,
    typer.Option(
        "--ray", metavar="ADDRESS", help="Run on the Ray cluster whose head is at HOST:PORT."
    ),
]
GiveUp = Annotated[
    float | None,
    typer.Option(callback=positive, help="Give up after this long. No limit by default."),
]
Seed = Annotated[int | None, typer.Option(min=0, help="Makes the chance in it repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        help="postgresql://USER@HOST/NAME or sqlite:///FILE. By default, in your data folder.",
    ),
]
