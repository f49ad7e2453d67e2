import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.output import printable, with_progress
from sixsides.hex import DEFAULT_SIZE, Colour

GAMES, MOST_SEQUENTIAL_GAMES = 20, 20_000

Contestant = Annotated[
    str, typer.Argument(help="A level, gtp:COMMAND or network:FILE. Settings follow an @.")
]


def command(
    first: Contestant,
    second: Contestant,
    size: options.Size = DEFAULT_SIZE,
    games: Annotated[
        int | None,
        typer.Option(
            max=1_000_000,
            help=f"An even number: {GAMES}, or with --sprt at most {MOST_SEQUENTIAL_GAMES:,}.",
        ),
    ] = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(
            metavar="LOW HIGH", help="Stop once the first's Elo lead is shown to be either."
        ),
    ] = None,
    resign: Annotated[
        bool, typer.Option("--resign", help="Master gives up a game that it has proved lost.")
    ] = False,
    seconds: options.Seconds = None,
    visits: options.Visits = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    timeout: Annotated[
        float,
        typer.Option(callback=options.positive, help="Seconds until a silent engine has hung."),
    ] = 60,
    sgf: Annotated[Path | None, typer.Option(help="Add each game to the end of this file.")] = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play a match, each opening from both colours. Exits with 1 if an engine had a fault.

    --seconds and --visits bind the levels, unless one has its own: master@seconds=0.1. Master's
    search can be varied likewise: master@exploration=1.2,temperature=1.3. A GTP engine takes its
    budget from its own command.
    """
    from sixsides.arena.match import Match, play_match, seat_of
    from sixsides.arena.sprt import Sprt
    from sixsides.cli.scores import report_match
    from sixsides.records import Record, write_sgf
    from sixsides.records.appending import appending_sgf
    from sixsides.runtime.workers import start_workers

    seed = options.seed_or_random(seed)
    test = Sprt(*sprt) if sprt else None
    if games is None:
        games = MOST_SEQUENTIAL_GAMES if test else GAMES
    match = Match((first, second), size, games, seed, seconds, visits, timeout, resign)
    outcomes, unsaved = [], None
    with ExitStack() as stack:
        save = stack.enter_context(appending_sgf(sgf)) if sgf else None
        played = play_match(match, stack.enter_context(start_workers(jobs, cluster)))
        for outcome in with_progress(
            test.until_decided(played) if test else played, games, "Games"
        ):
            outcomes.append(outcome)
            red, blue = (match.players[seat_of(colour, outcome.number)] for colour in Colour)
            header = {"GN": str(outcome.number + 1), "PB": red, "PW": blue}
            if outcome.fault:
                seat, fault = outcome.fault
                header |= {"RE": "Void", "GC": f"{match.players[seat]} {fault}"}
                print(printable(f"Game {header['GN']}: {header['GC']}"), file=sys.stderr)
            if save:
                try:
                    save(write_sgf(Record.from_game(outcome.game, header)))
                except OSError as error:  # The games so far still get their score.
                    unsaved = error
                    break

    report_match(match.players, outcomes, test, as_json, size=size, seed=seed)
    if unsaved:
        raise unsaved
    if any(outcome.fault for outcome in outcomes):
        raise typer.Exit(1)
