"""Makes positions.jsonl: `python -m solver.make_positions MOHEX HEXHEX`, from tests/.

Both arguments are GTP commands. Sixsides' solver has no say in the choice. Each game is taken back
from its end until Benzene needs a time drawn from 0.05 to 1.5 s. A position that it cannot prove in
3 s gives way to the one after it.
"""

import json
import math
import sys
from itertools import product

import psutil
from numpy.random import default_rng

from sixsides.arena.faults import EngineFaultError, Resignation
from sixsides.arena.remote import launch
from sixsides.hex import Cell, Game
from sixsides.players import Budget, create_player
from solver.peers import POSITIONS, positions, solve

SIZES, EACH = range(7, 14), 21
KINDS = [*product(SIZES, ("mohex", "levels", "random", "ladder")), (11, "hexhex"), (11, "hexhex")]
LEVELS = ("medium", "hard", "skilled", "advanced", "expert", "robo-200")
TUNING = 420
"""Once a held-back position has been studied, raise this and EACH, and make more."""
FEWEST_MOVES = 3
LEAST_SECONDS, MOST_SECONDS = 0.02, 3
DRAWN_SECONDS = 0.05, 1.5


def main(mohex, hexhex):
    made = len(positions()) if POSITIONS.exists() else 0
    rng = default_rng([19, made])
    while made < EACH * len(KINDS):
        try:
            with launch(mohex, 60) as benzene, launch(hexhex, 60) as network:
                benzene.ask("param_mohex max_games 200")
                benzene.ask("param_mohex perform_pre_search 0")
                benzene.ask(f"param_dfpn timelimit {1.1 * MOST_SECONDS}")
                while made < EACH * len(KINDS):
                    size, kind = KINDS[made % len(KINDS)]
                    start = opening(size, kind, rng)
                    game = play(start, kind, {"mohex": benzene, "hexhex": network}.get(kind), rng)
                    if found := choose(game, max(len(start.moves), FEWEST_MOVES), benzene, rng):
                        use = "tuning" if made < TUNING else "held back"
                        with POSITIONS.open("a") as file:
                            print(json.dumps({"set": use, "kind": kind, **found}), file=file)
                        made += 1
        except EngineFaultError as fault:
            print(fault, file=sys.stderr)


def opening(size, kind, rng):
    game = Game.new(size).play(*ladder(size, rng) if kind == "ladder" else ())
    for _ in range(rng.integers(1, 4)):
        game = game.play(any_cell(game, rng))
    return game


def play(game, kind, engine, rng):
    if engine:
        engine.new_game(game)
    names = rng.choice(LEVELS, 2) if kind == "levels" else ["expert"] * 2
    players = [engine or create_player(str(name)) for name in names]
    try:
        while not game.is_over:
            slips = kind == "random" and rng.random() < 0.25
            player = players[len(game.moves) % 2]
            game = game.play(
                any_cell(game, rng) if slips else player.choose(game, Budget(), rng).move
            )
    except (
        Resignation,
        EngineFaultError,
    ):  # With no pre-search, MoHex has no move once it has won.
        pass
    return game


def ladder(size, rng):
    """Red comes down the left side, is blocked near the bottom, and starts along that edge."""
    column, row = int(rng.integers(1, 3)), size - int(rng.integers(2, 5))
    side, cells = column + int(rng.choice([-1, 1])), []
    for down in range(rng.integers(row), row):
        cells += [Cell(column, down), Cell(side if down < row - 1 else column - 1, down + 1)]
    for rung in range(rng.integers(1, 3)):
        cells += [Cell(column + rung, row), Cell(column + rung - 1, row + 1)]
    if rng.random() < 0.5:  # The same for Blue, after a stone in the far corner.
        cells = [Cell(size - 1, size - 1), *map(Cell.mirrored, cells)]
    return cells


def any_cell(game, rng):
    empty = game.position.empty_cells()
    return empty[rng.integers(len(empty))]


def choose(game, fewest_moves, benzene, rng):
    process = psutil.Process(benzene._program._process.pid)  # Its CPU time ignores other work.
    wanted = math.exp(rng.uniform(*map(math.log, DRAWN_SECONDS)))
    found, length, seconds = None, len(game.moves), 0
    while (length := length - (3 if seconds < LEAST_SECONDS else 1)) >= fewest_moves:
        earlier = Game.new(game.start.width).play(*game.moves[:length])
        winner, seconds = solve(benzene, earlier, lambda: sum(process.cpu_times()[:2]))
        if not winner or seconds > MOST_SECONDS:
            break
        if seconds >= LEAST_SECONDS:
            moves = " ".join(map(str, earlier.moves))
            found = {"size": game.start.width, "moves": moves, "winner": str(winner)}
        if seconds >= wanted:
            break
    return found


if __name__ == "__main__":
    main(*sys.argv[1:])
