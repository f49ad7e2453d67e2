from typing import Annotated

import typer

from sixsides.cli import options, records
from sixsides.cli.output import print_json


def command(
    record: records.RecordArgument,
    size: records.ListSize = records.DEFAULT_LIST_SIZE,
    game: records.GameNumber = None,
    all_moves: Annotated[
        bool, typer.Option("--all-moves", help="Find every winning move.")
    ] = False,
    seconds: options.GiveUp = None,
    threads: options.Threads = 1,
    as_json: options.Json = False,
) -> None:
    """Prove who wins a position with perfect play, and by which move."""
    loaded = records.load_record(record, size, game)
    position = loaded.position(loaded.opening_line())

    from sixsides.cli.proofs import draw_moves, sort_moves, start_clock
    from sixsides.solver import Solver

    solver, limits = Solver(), start_clock(seconds, position, threads)
    solution = solver.solve(position, limits)
    all_moves = all_moves and not position.winner
    winners = solver.solve_moves(position, limits) if all_moves else {}
    if as_json:
        answer = {
            "to_move": str(position.to_move),
            "winner": str(solution.winner or "unknown"),
            "move": str(solution.move) if solution.move else None,
        }
        moves = sort_moves(position, winners) if all_moves else {}
        print_json({**answer, **moves, "nodes": solver.nodes})
        return
    if solution.winner is None:
        print("Unknown: the time ran out.")
    else:
        way = f" with {solution.move}" if solution.move else ""
        print(f"{solution.winner.name.title()} wins{way}.")
    if all_moves:
        print(draw_moves(position, winners))
