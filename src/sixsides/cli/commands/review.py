from typing import Annotated

import typer

from sixsides.cli import options, records, repeating
from sixsides.cli.output import follow, print_json
from sixsides.runtime.budget import MAX_VISITS
from sixsides.thinking.engines import ENGINES, THINKING, solver_for


def command(
    record: records.RecordArgument,
    size: records.ListSize = records.DEFAULT_LIST_SIZE,
    game_number: records.GameNumber = None,
    swap: Annotated[
        bool, typer.Option("--swap", help="The swap rule was on, though no one swapped.")
    ] = False,
    seconds: Annotated[
        float | None,
        typer.Option(callback=options.positive, help="For the whole game: 0.18 a move by default."),
    ] = None,
    visits: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_VISITS, help="For each position. It repeats exactly."),
    ] = None,
    seed: repeating.Seed = None,
    threads: options.Threads = 1,
    as_json: options.Json = False,
) -> None:
    """Grade the mistakes of a game, and name its costliest moves and its turning point."""
    from sixsides.review.game_review import review_game, steps_of

    loaded = records.load_record(record, size, game_number)
    steps = steps_of(loaded, swap_rule=swap)

    ENGINES.compile_ahead(solver_for(loaded.position()), *THINKING)
    from sixsides.cli.analyses import review_fields, review_lines
    from sixsides.review.analysis import Analyst

    budget = repeating.budget_for(seconds, visits, threads, seed)
    reviews = review_game(steps, Analyst(seed=seed), budget)
    review = follow(reviews, lambda so_far: so_far.progress, "Reviewing")
    if as_json:
        print_json(review_fields(steps, review) | records.outcome_fields(loaded))
    else:
        print(*review_lines(loaded, steps, review), sep="\n")
