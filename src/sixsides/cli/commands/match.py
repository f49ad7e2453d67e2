import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.output import print_json, with_progress
from sixsides.hex import DEFAULT_SIZE, Colour

Contestant = Annotated[str, typer.Argument(help="A level, gtp:COMMAND or network:FILE.")]


def command(
    first: Contestant,
    second: Contestant,
    size: options.Size = DEFAULT_SIZE,
    games: Annotated[int, typer.Option(max=1_000_000, help="An even number.")] = 20,
    seconds: options.Seconds = None,
    visits: options.Visits = None,
    jobs: Annotated[
        int | None, options.count_option("Games at once. One a core by default.")
    ] = None,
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

    --seconds and --visits bind the levels. A GTP engine takes its budget from its own command.
    """
    from sixsides.arena.match import Match, play_on, seat_of
    from sixsides.arena.score import Score
    from sixsides.cli.scores import describe_score, score_fields
    from sixsides.records import Record, write_sgf
    from sixsides.workers import start_workers

    seed = options.seed_or_random(seed)
    match = Match((first, second), size, games, seed, seconds, visits, timeout)
    outcomes = []
    with ExitStack() as stack:
        played = play_on(stack.enter_context(start_workers(jobs, cluster)), match)
        record = stack.enter_context(sgf.open("a", 1, "utf-8")) if sgf else None
        for outcome in with_progress(played, games, "Games"):
            outcomes.append(outcome)
            red, blue = (match.players[seat_of(colour, outcome.number)] for colour in Colour)
            header = {"GN": str(outcome.number + 1), "PB": red, "PW": blue}
            if outcome.fault:
                seat, fault = outcome.fault
                header |= {"RE": "Void", "GC": f"{match.players[seat]} {fault}"}
                print(f"Game {header['GN']}: {header['GC']}", file=sys.stderr)
            if record:
                record.write(write_sgf(Record.from_game(outcome.game, header)))

    score = Score.of(outcomes)
    if as_json:
        print_json({**score_fields(match.players, score), "size": size, "seed": seed})
    else:
        print(describe_score(match.players, score))
    if any(score.faults):
        raise typer.Exit(1)
