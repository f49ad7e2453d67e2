"""Finding puzzles in games between Sixsides' own levels. Nothing is timed, so a seed replays."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from sixsides.engine.distances import stones_needed
from sixsides.hex import Cell, Colour, Game, Position
from sixsides.lessons.defender import TABLE_MEMORY
from sixsides.lessons.puzzles import Puzzle
from sixsides.players import Budget, create_player
from sixsides.players.bridges import bridge_saves
from sixsides.solver import Solver

SIZES = (5, 6, 7, 8, 9, 6, 7)
"""They take turns. The middle sizes, which suit a phone, come twice."""
RIVALS = ("hard", "skilled", "advanced", "robo-200")
PANEL = ("easy", "medium", "hard", "robo-50", "robo-800", "skilled")
TRIES = 4
"""For each of the panel."""

MOST_NODES = 1000
"""A harder proof would keep a reader waiting, and the tests too."""
MOST_WINNING = 2
FEWEST_NEEDED = 3
"""The stones that each side must still need, so that no puzzle is a last link or a last block."""
LEAST_MISSED = 0.25


def generate(count: int, seed: int) -> Iterator[Puzzle]:
    """At most one puzzle from a game, and none twice, even turned round."""
    rng, solver = np.random.default_rng(seed), Solver(memory=TABLE_MEMORY)
    seen: set[Position] = set()
    for number in range(count):
        size, puzzle = SIZES[number % len(SIZES)], None
        while puzzle is None or puzzle.position in seen:
            found = list(_puzzles_in(_play_game(size, rng), solver, rng))
            puzzle = found[rng.integers(len(found))] if found else None
        seen |= {puzzle.position, puzzle.position.half_turned()}
        yield puzzle


def difficulty(puzzle: Puzzle) -> float:
    """Up to 1 each for how well the move hides, among how many, and how much there is to read."""
    choices = len(puzzle.position.empty_cells()) / max(SIZES) ** 2
    return puzzle.missed + choices + math.log(puzzle.nodes, MOST_NODES)


def _play_game(size: int, rng: Generator) -> list[Game]:
    """Each stage of one game. The first two stones fall at random, so that games differ."""
    players = {colour: create_player(RIVALS[rng.integers(len(RIVALS))]) for colour in Colour}
    game, stages = Game.new(size), []
    game = game.play(*(game.position.cells[i] for i in rng.permutation(size * size)[:2]))
    while not game.is_over:
        game = game.play(players[game.to_move].choose(game, Budget(), rng).move)
        stages.append(game)
    return stages


def _puzzles_in(stages: list[Game], solver: Solver, rng: Generator) -> Iterator[Puzzle]:
    """From the end of the game backwards, until the proofs grow too long."""
    for game in reversed(stages):
        position, cut = game.position, game.last_stone
        if not cut or min(stones_needed(position, colour) for colour in Colour) < FEWEST_NEEDED:
            continue
        if game.to_move is Colour.BLUE:
            position, cut = position.mirrored(), cut.mirrored()
        solver.clear()
        before = solver.nodes
        winners = solver.solve_moves(position, Budget(visits=MOST_NODES))
        if None in winners.values():
            return
        winning = tuple(cell for cell, winner in winners.items() if winner is Colour.RED)
        if 0 < len(winning) <= MOST_WINNING and not {*winning} & {*bridge_saves(position, cut)}:
            missed = _share_missed(position, winning, rng)
            if missed >= LEAST_MISSED:
                yield Puzzle(position, winning, missed, solver.nodes - before)


def _share_missed(position: Position, winning: Sequence[Cell], rng: Generator) -> float:
    game = Game.from_position(position)
    moves = [create_player(level).choose(game, Budget(), rng).move for level in PANEL * TRIES]
    return round(sum(move not in winning for move in moves) / len(moves), 2)
