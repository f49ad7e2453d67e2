"""The options that several commands share."""

import secrets
from functools import partial
from typing import Annotated

import typer

from sixsides.cores import core_count
from sixsides.players import LEVELS

MAX_THREADS = 256
LARGEST_NUMBER = 1_000_000
MAX_VISITS = 1_000_000_000


def positive(value: float | None) -> float | None:
    if value is not None and not 0 < value <= LARGEST_NUMBER:
        raise typer.BadParameter(
            f"it must be a number above 0 and up to {LARGEST_NUMBER:,}, not {value:g}"
        )
    return value


def seed_or_random(seed: int | None) -> int:
    """For a command that reports its seed, so that any run can be repeated."""
    return secrets.randbits(32) if seed is None else seed


def _within_cores(threads: int) -> int:
    """More would only take memory, and spin on the solver's lock while its holder sleeps."""
    return min(threads, core_count())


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
_threads = partial(typer.Option, min=1, max=MAX_THREADS, help="Cores to search on.")
Threads = Annotated[int, _threads()]
"""For work that may run on another machine."""
LocalThreads = Annotated[int, _threads(callback=_within_cores)]
GiveUp = Annotated[
    float | None,
    typer.Option(callback=positive, help="Give up after this long. No limit by default."),
]
Seed = Annotated[int | None, typer.Option(min=0, help="Makes the chance in it repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
