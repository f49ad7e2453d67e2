import time
from dataclasses import replace
from typing import Annotated

import typer

from sixsides.cli import options
from sixsides.cli.output import print_json
from sixsides.cli.records import (
    DEFAULT_LIST_SIZE,
    GameNumber,
    ListSize,
    RecordArgument,
    load_record,
)
from sixsides.errors import SixsidesError
from sixsides.players import Budget
from sixsides.review.grading import shows_swap_rule

DEFAULT_SECONDS = 3


def command(
    record: RecordArgument,
    size: ListSize = DEFAULT_LIST_SIZE,
    game_number: GameNumber = None,
    move: Annotated[
        int | None, typer.Option(min=0, help="The position after this many moves, not the last.")
    ] = None,
    swap: Annotated[bool, typer.Option("--swap", help="The swap rule is on.")] = False,
    as_map: Annotated[
        bool, typer.Option("--map", help="Rate every cell. On an empty board, the swap map.")
    ] = False,
    top: Annotated[int, typer.Option(min=1, help="How many moves to list.")] = 5,
    seconds: Annotated[
        float | None,
        typer.Option(
            callback=options.positive, help=f"Thinking time: {DEFAULT_SECONDS} by default."
        ),
    ] = None,
    visits: Annotated[int | None, typer.Option(min=1, help="Stop after this many visits.")] = None,
    threads: options.Threads = 1,
    as_json: options.Json = False,
) -> None:
    """Show the best moves of a position, with win rates, expected lines and proofs."""
    loaded = load_record(record, size, game_number)
    line = loaded.opening_line() if move is None else loaded.main_line()
    swap = swap or shows_swap_rule(loaded.main_line())
    if move is not None:
        made = [index for index, node in enumerate(line) if node.move]
        if move > len(made):
            raise SixsidesError(f"there is no move {move}: the game has {len(made)}")
        line = line[: made[move]] if move < len(made) else line
    game = replace(loaded.game(line, swap_rule=swap), resigned=None)
    if as_map:
        game = replace(game, swap_rule=False)

    from sixsides.cli.analyses import analysis_fields, analysis_text, follow, map_text
    from sixsides.review.analysis import Analyst, warm_up

    warm_up(game.position.width, game.position.height)
    budget = Budget(seconds, visits)
    seconds, most = budget.most_seconds(DEFAULT_SECONDS), budget.most_visits
    started = time.monotonic()
    found = Analyst().analyse(
        game, seconds=seconds, visits=most, threads=threads, every_move=as_map
    )
    if seconds <= DEFAULT_SECONDS:
        *_, snapshot = found
    else:
        snapshot = follow(
            found,
            lambda s: max((time.monotonic() - started) / seconds, s.visits / most),
            "Analysing",
        )
    if as_json:
        print_json(analysis_fields(snapshot, len(snapshot.candidates) if as_map else top))
    else:
        print(
            map_text(game, snapshot)
            if as_map and not game.is_over
            else analysis_text(game, snapshot, top)
        )
