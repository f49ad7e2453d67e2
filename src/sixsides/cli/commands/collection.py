import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from sixsides.cli import options, records
from sixsides.cli import searches as by
from sixsides.cli.formats import WRITERS, Format, To
from sixsides.cli.output import print_json, say, with_progress
from sixsides.errors import SixsidesError
from sixsides.runtime.budget import MAX_VISITS
from sixsides.words import counted, printable

if TYPE_CHECKING:
    from sixsides.collection.collection import Collection

command = typer.Typer(
    help="Keep many games: search them, explore openings, review them all.", no_args_is_help=True
)

Owner = Annotated[
    str | None, typer.Option(metavar="ID", help="An online player's, and not this machine's own.")
]
Numbers = Annotated[
    list[int] | None,
    typer.Argument(metavar="[NUMBER]...", min=1, help="Games, as `list` numbers them."),
]

_PROGRESS_SECONDS = 2


@command.command()
def add(
    sources: records.RecordArguments,
    size: records.ListSize = records.DEFAULT_LIST_SIZE,
    database: options.DatabaseUrl = None,
    owner: Owner = None,
    as_json: options.Json = False,
) -> None:
    """Add games. One that is there already is left out, and so is a bad one, which is named."""
    found, shown_at = records.load_everything(sources, size), time.monotonic()
    with _opened(database, owner, creates=True) as collection:
        for tally in collection.add(found, lambda bad: say(f"sixsides: {bad}")):
            if time.monotonic() > shown_at + _PROGRESS_SECONDS:
                shown_at = time.monotonic()
                say(f"Adding: {counted(tally.added + tally.duplicates, 'game')}")
        games = collection.state().games
    if as_json:
        counts = {"added": tally.added, "duplicates": tally.duplicates, "bad": tally.bad}
        print_json(counts | {"games": games})
    else:
        left_out = f"{counted(tally.duplicates, 'duplicate')} and {counted(tally.bad, 'bad game')}"
        print(f"Added {counted(tally.added, 'game')}, and left out {left_out}.", end=" ")
        print(f"The collection has {games:,}.")
    raise typer.Exit(1 if tally.bad else 0)


@command.command()
def explore(
    record: records.RecordArgument = "",
    size: records.ListSize = records.DEFAULT_LIST_SIZE,
    game: records.GameNumber = None,
    player: by.Player = "",
    colour: by.PlayersColour = None,
    since: by.Since = None,
    until: by.Until = None,
    result: by.Outcome = None,
    database: options.DatabaseUrl = None,
    owner: Owner = None,
    as_json: options.Json = False,
) -> None:
    """What was played in a position, and how it scored. "" is the empty board."""
    from sixsides.cli.collections import exploration_lines, next_move_fields
    from sixsides.collection import explorer

    place = by.place_in(record, size, game)
    search = by.search_for(player, colour, None, since, until, result)
    with _opened(database, owner, search.player) as collection:
        found = collection.read(partial(explorer.explore, search=search, place=place))
    if as_json:
        for move in found.moves:
            print_json(next_move_fields(move))
    else:
        print(*exploration_lines(place.position, found), sep="\n")


@command.command("list")
def list_games(
    player: by.Player = "",
    colour: by.PlayersColour = None,
    size: by.Size = None,
    since: by.Since = None,
    until: by.Until = None,
    result: by.Outcome = None,
    position: by.Position = None,
    limit: by.Limit = None,
    database: options.DatabaseUrl = None,
    owner: Owner = None,
    as_json: options.Json = False,
) -> None:
    """The games, the latest first."""
    from sixsides.cli.collections import listed_fields, listed_line

    search = by.search_for(player, colour, size, since, until, result, position)
    with _opened(database, owner, search.player) as collection:
        numbers = collection.numbers(search, limit)
        for game in collection.listed(numbers):
            print_json(listed_fields(game)) if as_json else print(listed_line(game))
    if not numbers:
        say("There is no such game in the collection.")


@command.command()
def review(
    numbers: Numbers = None,
    player: by.Player = "",
    colour: by.PlayersColour = None,
    size: by.Size = None,
    since: by.Since = None,
    until: by.Until = None,
    result: by.Outcome = None,
    position: by.Position = None,
    limit: by.Limit = None,
    visits: Annotated[
        int | None, typer.Option(min=1, max=MAX_VISITS, help="For each position: 100 by default.")
    ] = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    database: options.DatabaseUrl = None,
    owner: Owner = None,
    as_json: options.Json = False,
) -> None:
    """Review the games that have no review yet, the latest first. Run it again to go on."""
    from sixsides.collection import reviews
    from sixsides.runtime.workers import share_out, start_workers
    from sixsides.thinking.engines import ENGINES, SOLVERS, THINKING

    visits = visits or reviews.VISITS
    search = by.search_for(player, colour, size, since, until, result, position)
    with _opened(database, owner, search.player) as collection:
        wanted = collection.numbers(search, limit, among=numbers)
        done = collection.read(partial(reviews.reviewed, visits=visits))
        waiting = [number for number in wanted if number not in done]
        if waiting and not cluster:  # Or each worker would compile them.
            ENGINES.load_together(*THINKING, *SOLVERS.values())
        with start_workers(jobs, cluster) as workers:
            work = partial(reviews.judge_in_a_worker, visits=visits)
            judged = share_out(work, collection.games(waiting), workers)
            for game, moves in with_progress(judged, len(waiting), "Reviewing"):
                save = partial(reviews.save, game=game, visits=visits, moves=moves)
                collection.store.write(partial(save, owner=collection.owner))
    before = len(wanted) - len(waiting)
    if as_json:
        print_json({"reviewed": len(waiting), "reviewed_before": before})
    else:
        print(f"Reviewed {counted(len(waiting), 'game')}, and {before:,} had been already.")


@command.command()
def report(
    name: Annotated[
        str, typer.Argument(metavar="[PLAYER]", help="By default, whoever has the most games.")
    ] = "",
    player: by.Player = "",
    colour: by.PlayersColour = None,
    size: by.Size = None,
    since: by.Since = None,
    until: by.Until = None,
    database: options.DatabaseUrl = None,
    owner: Owner = None,
    as_json: options.Json = False,
) -> None:
    """A player's accuracy, openings, swap decisions and costliest mistakes."""
    from sixsides.cli.reports import report_fields, report_lines
    from sixsides.collection.career import Career
    from sixsides.collection.listing import regulars
    from sixsides.collection.report import Report

    player = player or name
    with _opened(database, owner, player) as collection:
        if not player:
            if not (most_frequent := collection.read(regulars)):
                raise SixsidesError("no game in the collection names its players")
            player = most_frequent[0][0]
        search = by.search_for(player, colour, size, since, until)
        found = collection.read(lambda shelf: Report.of(Career(shelf, search)))
    if as_json:
        print_json(report_fields(player, found))
    else:
        print(*report_lines(printable(player), found), sep="\n")


@command.command()
def export(
    numbers: Numbers = None,
    player: by.Player = "",
    colour: by.PlayersColour = None,
    size: by.Size = None,
    since: by.Since = None,
    until: by.Until = None,
    result: by.Outcome = None,
    position: by.Position = None,
    limit: by.Limit = None,
    to: To = Format.SGF,
    database: options.DatabaseUrl = None,
    owner: Owner = None,
) -> None:
    """Write the games to standard output, in the order that they were added."""
    search = by.search_for(player, colour, size, since, until, result, position)
    with _opened(database, owner, search.player) as collection:
        wanted = sorted(collection.numbers(search, limit, among=numbers))
        for game in collection.games(wanted):
            text = game.exported() if to is Format.SGF else f"{WRITERS[to](game.record())}\n"
            sys.stdout.buffer.write(text.encode())


@command.command()
def remove(
    numbers: Numbers = None,
    player: by.Player = "",
    colour: by.PlayersColour = None,
    size: by.Size = None,
    since: by.Since = None,
    until: by.Until = None,
    result: by.Outcome = None,
    position: by.Position = None,
    everything: Annotated[bool, typer.Option("--all", help="Every game that matches.")] = False,
    database: options.DatabaseUrl = None,
    owner: Owner = None,
    as_json: options.Json = False,
) -> None:
    """Remove games for good, with their reviews: by number, or with --all."""
    search = by.search_for(player, colour, size, since, until, result, position)
    with _opened(database, owner, search.player) as collection:
        wanted = collection.numbers(search, among=numbers)
        if not (numbers or everything):
            raise SixsidesError(
                f"name games by number, or add --all to remove {counted(len(wanted), 'game')}"
            )
        removed = sum(collection.remove(wanted))
    print_json({"removed": removed}) if as_json else print(f"Removed {counted(removed, 'game')}.")


@contextmanager
def _opened(
    database: str | None, owner: str | None, player: str = "", creates: bool = False
) -> Iterator["Collection"]:
    """It must know the player, if one is named."""
    from sixsides.collection.collection import Collection
    from sixsides.collection.shelves import LOCAL
    from sixsides.online import accounts
    from sixsides.store.connecting import file_of, locate
    from sixsides.store.store import Store

    url = locate(database)
    if database and not creates and (path := file_of(url)) and not path.exists():
        raise SixsidesError(f"there is no database at {path}")
    with closing(Store(url)) as store:
        if owner is not None:
            store.read(partial(accounts.find, player_id=owner))
        collection = Collection(store, owner or LOCAL)
        if player:
            collection.read(partial(by.check_known, player=player))
        yield collection
