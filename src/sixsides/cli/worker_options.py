"""The options of the commands that share their work out."""

from typing import Annotated

import typer

from sixsides.cli.options import MAX_THREADS

Cluster = Annotated[
    str | None,
    typer.Option(
        "--ray", metavar="ADDRESS", help="Run on the Ray cluster whose head is at HOST:PORT."
    ),
]


def count_option(description: str) -> object:
    """For jobs or threads. This machine's cores are no limit, since a cluster may run them."""
    return typer.Option(min=1, max=MAX_THREADS, help=description)
