from collections import deque
from dataclasses import replace
from typing import Annotated

import typer

from sixsides.cli import options, records, repeating
from sixsides.cli.output import follow, print_json
from sixsides.errors import SixsidesError
from sixsides.hex import Game
from sixsides.records import Line, Record
from sixsides.review.snapshot import Snapshot
from sixsides.review.swap_map import shipped_swap_map, worth_swapping
from sixsides.runtime.budget import MAX_VISITS, Budget
from sixsides.thinking.engines import ENGINES, THINKING, solver_for

DEFAULT_SECONDS = 3


def command(
    record: records.RecordArgument,
    size: records.ListSize = records.DEFAULT_LIST_SIZE,
    game_number: records.GameNumber = None,
    move: Annotated[
        int | None, typer.Option(min=0, help="The position after this many moves, not the last.")
    ] = None,
    swap: records.SwapRule = False,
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
    visits: Annotated[
        int | None,
        typer.Option(
            min=1, max=MAX_VISITS, help="Stop after this many visits. It repeats exactly."
        ),
    ] = None,
    seed: repeating.Seed = None,
    threads: options.Threads = 1,
    as_json: options.Json = False,
) -> None:
    """Show the best moves of a position, with win rates, expected lines and proofs."""
    loaded = records.load_record(record, size, game_number)
    line = _line_to(loaded, move)
    game = records.game_along(loaded, line, swap_rule=swap)
    is_swap_map = as_map and replace(game, swap_rule=True).next_stone_can_be_swapped
    if is_swap_map:
        game = replace(game, swap_rule=False)

    position, is_plain = game.position, seconds is visits is seed is None
    snapshot = shipped_swap_map(position) if is_swap_map and is_plain else None
    if snapshot is None:
        budget = repeating.budget_for(seconds, visits, threads, seed).or_else(DEFAULT_SECONDS)
        snapshot = _search(game, budget, seed, as_map)
    from sixsides.cli.analyses import analysis_fields, analysis_text, map_fields, map_text

    swapped = worth_swapping(position.width, position.height, snapshot) if is_swap_map else None
    if as_json:
        fields = map_fields(snapshot, swapped) if as_map else analysis_fields(snapshot, top)
        print_json(fields | records.outcome_fields(loaded, line))
    elif as_map and not position.winner:
        print(map_text(game, snapshot, records.players_along(loaded, line), swapped), flush=True)
    else:
        print(analysis_text(game, snapshot, records.players_along(loaded, line), top), flush=True)


def _search(game: Game, budget: Budget, seed: int | None, every_move: bool) -> Snapshot:
    ENGINES.load_together(solver_for(game.position), *THINKING)
    from sixsides.review.analysis import Analyst

    analyst = Analyst(seed=seed)
    budget = budget.start()
    found = analyst.analyse(game, budget, every_move=every_move)
    if budget.seconds_left <= DEFAULT_SECONDS:
        return deque(found, 1).pop()
    return follow(found, lambda so_far: _share_used(budget, so_far.visits), "Analysing")


def _share_used(budget: Budget, visits: int) -> float:
    of_time = 1 - budget.seconds_left / budget.seconds if budget.seconds else 0
    return max(of_time, visits / budget.most_visits)


def _line_to(record: Record, move: int | None) -> Line:
    made = sum(bool(node.move) for node in record.main_line())
    if move is not None and move > made:
        raise SixsidesError(f"there is no move {move}: the game has {made}")
    return record.opening_line() if move is None else record.line_to_move(move)
