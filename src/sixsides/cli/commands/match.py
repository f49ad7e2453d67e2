from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from sixsides.cli import matches, options
from sixsides.cli.output import with_progress

MOST_SEQUENTIAL_GAMES = 20_000

Contestant = Annotated[str, typer.Argument(help=f"{matches.PLAYER_HELP} Settings follow an @.")]


def command(
    first: Contestant,
    second: Contestant,
    size: matches.Size = None,
    games: Annotated[
        int | None,
        typer.Option(
            max=1_000_000,
            help="An even number: 20, two for each of the --openings,"
            f" or with --sprt at most {MOST_SEQUENTIAL_GAMES:,}.",
        ),
    ] = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(
            metavar="LOW HIGH", help="Stop once the first's Elo lead is shown to be either."
        ),
    ] = None,
    swap: matches.Swap = False,
    openings: matches.Openings = None,
    resign: matches.Resign = False,
    seconds: options.Seconds = None,
    visits: options.Visits = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    timeout: matches.Timeout = 60,
    sgf: Annotated[Path | None, typer.Option(help="Add each game to the end of this file.")] = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play a match, each opening from both colours. Exits with 1 if a player had a fault.

    --seconds and --visits bind the levels, unless one has its own: master@seconds=0.1. Master's
    search can be varied likewise: master@exploration=1.2,temperature=1.3. A GTP engine takes its
    budget from its own command.
    """
    from sixsides.arena.match import Match, default_games, play_match, sgf_of
    from sixsides.arena.sprt import Sprt
    from sixsides.cli.scores import report_match
    from sixsides.records.appending import appending_sgf
    from sixsides.runtime.workers import start_workers

    seed = options.seed_or_random(seed)
    test = Sprt(*sprt) if sprt else None
    size, starts = matches.board_and_openings(size, openings, swap)
    if games is None:
        games = MOST_SEQUENTIAL_GAMES if test else default_games(starts)
    match = Match(
        (first, second), size, games, seed, seconds, visits, timeout, resign, swap, starts
    )
    outcomes, faults, unsaved = [], matches.FaultLog(), None
    with ExitStack() as stack:
        save = stack.enter_context(appending_sgf(sgf)) if sgf else None
        played = play_match(match, stack.enter_context(start_workers(jobs, cluster)))
        for outcome in with_progress(
            test.until_decided(played) if test else played, games, "Games"
        ):
            outcomes.append(outcome)
            faults.tell(f"Game {outcome.number + 1}", match.names, outcome)
            if save:
                try:
                    save(sgf_of(outcome, match.names))
                except OSError as error:  # The games so far still get their score.
                    unsaved = error
                    break

    report_match(match.names, outcomes, test, as_json, size=size, swap=swap, seed=seed)
    if unsaved:
        raise unsaved
    if any(outcome.fault for outcome in outcomes):
        raise typer.Exit(1)
