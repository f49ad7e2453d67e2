from typing import Annotated

import typer

from sixsides.cli import options, records
from sixsides.cli.output import print_json
from sixsides.records.captions import result_sentence
from sixsides.runtime.budget import Budget
from sixsides.thinking.engines import ENGINES, NETWORK, solver_for


def command(
    record: records.RecordArgument,
    size: records.ListSize = records.DEFAULT_LIST_SIZE,
    game_number: records.GameNumber = None,
    swap: records.SwapRule = False,
    all_moves: Annotated[
        bool, typer.Option("--all-moves", help="Find every winning move.")
    ] = False,
    seconds: options.GiveUp = None,
    threads: options.Threads = 1,
    as_json: options.Json = False,
) -> None:
    """Prove who wins a position with perfect play, and by which move."""
    loaded = records.load_record(record, size, game_number)
    line = loaded.opening_line()
    game = records.game_along(loaded, line, swap_rule=swap)
    position = game.position

    ENGINES.load_together(solver_for(position), NETWORK)
    from sixsides.cli.proofs import draw_moves, sort_moves
    from sixsides.solver import Solver, solve_game, solve_game_moves

    solver, budget = Solver(), Budget(seconds, threads=threads).start()
    solution = solve_game(solver, game, budget)
    all_moves = all_moves and not position.winner
    winners = solve_game_moves(solver, game, budget) if all_moves else {}
    if as_json:
        answer = {
            "to_move": str(position.to_move),
            "winner": str(solution.winner or "unknown"),
            "move": str(solution.move) if solution.move else None,
        }
        moves = sort_moves(position, winners) if all_moves else {}
        print_json(
            {**answer, **moves, "nodes": solver.nodes} | records.outcome_fields(loaded, line)
        )
        return
    if game.ending:
        sentence = result_sentence(game.ending, records.players_along(loaded, line))
        print(f"{sentence} With perfect play from there:")
    if solution.winner is None:
        print("Unknown: the time ran out.")
    else:
        way = f" with {solution.move}" if solution.move else ""
        print(f"{solution.winner.name.title()} wins{way}.")
    if all_moves:
        print(draw_moves(position, winners))
