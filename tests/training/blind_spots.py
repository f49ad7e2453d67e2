"""Where a network names the wrong winner: `python -m training.blind_spots [FILE...]`, from tests/.

Every winner is proved. The ladder's network guides those proofs, so that all networks get the same
positions.
"""

import sys
from itertools import product
from pathlib import Path

import numpy as np

from sixsides.engine.colours import BLUE, RED
from sixsides.engine.network import LADDER_NETWORK, SHIPPED_NETWORK, load_network
from sixsides.engine.searcher import Searcher
from sixsides.engine.tuning import MASTERS_TUNING
from sixsides.hex import Action, Colour, Game, Position
from sixsides.players import Budget
from sixsides.players.master import Master
from sixsides.solver import Solver
from sixsides.solver.maps import proven_openings
from sixsides.training.edge_fights import LADDER_ROWS, TEMPLATE_ROWS, ladder, template
from solver.peers import game_of, positions

SIZE, FIGHTS, NODES = 19, 200, 60
SURE = 0.8


def lone_stones():
    """Straight second-row ladders, each with one stone far ahead: an escape, or a block."""
    for roof in range(3):
        bare = np.zeros((SIZE, SIZE), np.int8)
        bare[-3 - roof], bare[-3 - roof :, 0], bare[-3 - roof : -2, 2] = BLUE, BLUE, BLUE
        bare[:-1, 1], bare[-2, 2], bare[-1, 1] = RED, RED, BLUE
        for column, stone in product(range(10, SIZE - 1), (RED, BLUE)):
            grid = bare.copy()
            grid[-2, column] = stone
            for step in (1, -1):
                yield Position(SIZE, SIZE, grid.tobytes()[::step], Colour.BLUE)


def proved_kinds():
    rng, solver = np.random.default_rng(0), Solver(load_network(LADDER_NETWORK), 2**24)
    kinds = {"A lone stone 8 to 15 cells ahead": [*lone_stones()]}
    for make, rows in ((ladder, LADDER_ROWS), (template, TEMPLATE_ROWS)):
        for row in rows:
            fights = [make(SIZE, SIZE, row, rng) for _ in range(FIGHTS)]
            kinds[f"{make.__name__.title()}s on row {row}"] = fights
    for name, fights in kinds.items():
        winners = (solver.solve(fight, Budget(visits=NODES)).winner for fight in fights)
        yield name, [(fight, won) for fight, won in zip(fights, winners, strict=True) if won]
    rows = positions()
    yield "Games", [(game_of(row).position, Colour[row["winner"].upper()]) for row in rows]


def faith_in_winners(network, proved):
    """The network's first value of each position, for the side that wins it."""
    searcher = Searcher(network, 2**20)
    for position, winner in proved:
        searcher.move_to(position)
        searcher.glance()
        yield searcher.value if winner is position.to_move else -searcher.value


def openings_judged_rightly(network):
    """By whether Master swaps on 8x8, with its usual second and without the maps."""
    start, rng = Game.new(8, swap_rule=True), np.random.default_rng(0)
    for cell, winner in proven_openings(8).items():
        move = Master(network, MASTERS_TUNING).choose(start.play(cell), Budget(), rng).move
        yield (move is Action.SWAP) == (winner is Colour.RED)


def main(*files):
    networks = [load_network(Path(file)) for file in files or [SHIPPED_NETWORK]]
    print("Kind, positions, and for each network: wrong, and of those sure")
    for name, proved in proved_kinds():
        faiths = [np.fromiter(faith_in_winners(network, proved), float) for network in networks]
        counts = (f"{(faith < 0).sum()} ({(faith < -SURE).sum()})" for faith in faiths)
        print(name, len(proved), *counts, sep=", ", flush=True)
    wrong = ([*openings_judged_rightly(network)].count(False) for network in networks)
    print("First moves of 8x8", 64, *wrong, sep=", ")


if __name__ == "__main__":
    main(*sys.argv[1:])
