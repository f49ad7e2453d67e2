"""The benchmark's positions, and asking any GTP solver about one."""

import json
import time
from pathlib import Path

from sixsides.hex import Colour, Game

POSITIONS = Path(__file__).with_name("positions.jsonl")
COLOURS = {"black": Colour.RED, "white": Colour.BLUE}


def positions(chosen=None):
    lines = map(json.loads, POSITIONS.read_text().splitlines())
    return [line for line in lines if chosen in (None, line["set"])]


def game_of(line):
    return Game.new(line["size"]).play(*line["moves"].split())


def solve(engine, game, clock=time.perf_counter):
    """The winner, or None if it gave up, and the seconds that it took from an empty table."""
    engine.new_game(Game.from_position(game.position))
    engine.ask("dfpn-clear-tt")
    started = clock()
    winner = engine.ask(f"dfpn-solve-state {'black' if game.to_move is Colour.RED else 'white'}")
    return COLOURS.get(winner), clock() - started
