from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sixsides.cli import matches, options
from sixsides.cli.output import check_writable, say, with_progress
from sixsides.errors import SixsidesError
from sixsides.words import counted

if TYPE_CHECKING:
    from sixsides.arena.match import Outcome
    from sixsides.arena.tournament import Pair


def command(
    players: Annotated[list[str], typer.Argument(help=f"Two or more. {matches.PLAYER_HELP}")],
    size: matches.Size = None,
    games: Annotated[
        int | None,
        typer.Option(help="For each pair, an even number: 20, or two for each of the --openings."),
    ] = None,
    swap: matches.Swap = False,
    openings: matches.Openings = None,
    resign: matches.Resign = False,
    seconds: options.Seconds = None,
    visits: options.Visits = None,
    anchor: Annotated[
        str | None,
        typer.Option(metavar="PLAYER", help="Who is rated 0. By default, the nearest to 50%."),
    ] = None,
    progress: Annotated[
        Path | None,
        typer.Option(help="A file to keep the games in. By default, one in your data folder."),
    ] = None,
    replay: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="Play its games afresh, as after more training."),
    ] = None,
    sgf: Annotated[
        Path | None, typer.Option(help="Add the games that it lacks to the end of this file.")
    ] = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    timeout: matches.Timeout = 60,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play a round robin, and fit Elo ratings. Exits with 1 if a player had a fault.

    The same command goes on where it stopped. With more --games or another player, it plays only
    the games that are new.
    """
    from sixsides.arena.match import Match, default_games
    from sixsides.arena.progress import Progress, default_path, read_seed
    from sixsides.arena.standings import Standings
    from sixsides.arena.tournament import Tournament
    from sixsides.cli.standings import report_standings
    from sixsides.runtime.workers import start_workers

    if len(players) < 2:
        raise SixsidesError("a tournament needs two players or more")
    for name in filter(None, [anchor, *(replay or [])]):
        if name not in players:
            raise SixsidesError(f"{name} is not one of the players")
    size, starts = matches.board_and_openings(size, openings, swap)
    games = default_games(starts) if games is None else games
    first_pair = players[0], players[1]
    rules = Match(first_pair, size, games, 0, seconds, visits, timeout, resign, swap, starts)
    progress = progress or default_path(rules, seed)
    check_writable(progress)
    if sgf and sgf.resolve() == progress.resolve():
        raise SixsidesError("--sgf and --progress must be two files")
    seed = options.seed_or_random(read_seed(progress, rules, seed))
    tournament = Tournament(players, replace(rules, seed=seed))
    kept = Progress(progress, tournament)
    withdrawn: set[str] = set()
    spoilt, faults, unsaved = {}, matches.FaultLog(), None
    with ExitStack() as stack:
        save = stack.enter_context(_saving(sgf))
        workers = stack.enter_context(start_workers(jobs, cluster))
        for name in replay or []:
            kept.forget(name)
        for name, count in kept.outdated.items():
            say(f"{name} has changed since {counted(count, 'game')}, which will be played again.")
        total, done = len(tournament.pairs) * games, len(kept.outcomes)
        say(f"{progress} holds {done:,} of the {total:,} games.")
        if done == total:
            say("To play a player's games afresh, add --replay PLAYER.")
        played = tournament.play(kept.outcomes, workers, withdrawn)
        try:
            for (pair, _), outcome in kept.outcomes.items():
                save(pair, outcome)
            for pair, outcome in with_progress(played, total - done, "Games"):
                if outcome.fault:
                    spoilt[pair, outcome.number] = outcome
                    faults.tell(f"Game {outcome.number + 1} of {' - '.join(pair)}", pair, outcome)
                else:
                    kept.add(pair, outcome)
                save(pair, outcome)
        except OSError as error:  # The games so far still get their ratings.
            unsaved = error

    standings = Standings.of(players, kept.outcomes | spoilt, anchor)
    more = {"size": size, "swap": swap, "seed": seed, "progress": str(progress)}
    report_standings(standings, withdrawn, as_json, **more)
    if unsaved:
        raise unsaved
    if spoilt:
        raise typer.Exit(1)


@contextmanager
def _saving(path: Path | None) -> Iterator[Callable[["Pair", "Outcome"], None]]:
    """Gives a function that adds a game to the file, unless an earlier run has."""
    from sixsides.arena.match import sgf_of
    from sixsides.records.appending import appending_sgf
    from sixsides.records.decoding import decode

    if not path:
        yield lambda pair, outcome: None
        return
    with appending_sgf(path) as add:
        parts = decode(path.read_bytes()) if path.is_file() else []
        lines = (line for part in parts if isinstance(part, str) for line in part.splitlines())
        present = set(map(_without_version, lines))

        def save(pair: "Pair", outcome: "Outcome") -> None:
            if _without_version(text := sgf_of(outcome, pair)) not in present:
                add(text)

        yield save


def _without_version(sgf: str) -> str:
    return sgf.partition("SZ[")[2].strip()
