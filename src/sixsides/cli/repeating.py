"""The seed and the budget of the commands that analyse."""

from dataclasses import replace
from typing import Annotated

import typer

from sixsides.cli.output import say
from sixsides.runtime.budget import Budget

Seed = Annotated[
    int | None,
    typer.Option(
        min=0, help="Another seed gives a second opinion. Each repeats exactly with --visits."
    ),
]


def budget_for(seconds: float | None, visits: int | None, threads: int, seed: int | None) -> Budget:
    """Whoever seems to want a run that repeats is told what stands in its way."""
    budget = Budget(seconds, visits, threads)
    if not budget.replays_exactly:
        if seed is not None:
            say("A run repeats exactly only with --visits and without --seconds.")
    elif threads > 1 and seed is None:
        say("On several threads the result varies from run to run.")
    elif threads > 1:
        say("Using one thread, since a run on several would not repeat.")
        return replace(budget, threads=1)
    return budget
