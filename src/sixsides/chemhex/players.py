"""Programs that play ChemHex. None looks at the seed, so none knows the deals to come."""

from collections.abc import Callable

import numpy as np

from sixsides.chemhex.atoms import Element
from sixsides.chemhex.best import best_move
from sixsides.chemhex.game import MAX_MOVES, Game, Move
from sixsides.chemhex.grid import NEIGHBOURS

Player = Callable[[Game, np.random.Generator], Move]
"""Chooses a move in a game that is not over."""


def random(game: Game, rng: np.random.Generator) -> Move:
    moves = game.legal_moves()
    return moves[rng.integers(len(moves))]


def greedy(game: Game, rng: np.random.Generator) -> Move:
    """Leaves the fewest open bonds."""
    moves = game.legal_moves()
    opened = {cell: bonds_opened(game, cell) for cell in {move.cell for move in moves}}
    fewest = min(opened.values())
    tied = [move for move in moves if opened[move.cell] == fewest]
    return tied[rng.integers(len(tied))]


PLAYERS: dict[str, Player] = {
    "random": random,
    "greedy": greedy,
    "best": lambda game, _: best_move(game),
}


def play_out(player: Player, game: Game, rng: np.random.Generator) -> Game:
    while not game.is_over and game.placed < MAX_MOVES:
        game = game.play(player(game, rng))
    return game


def bonds_opened(game: Game, cell: int) -> int:
    """By how many the board's open bonds grow if the held atom goes in `cell`."""
    board, held = game.board, game.held
    joined = board.demands(cell)[0].bit_count()
    if held.bonds:
        return held.bonds.bit_count() - 2 * joined
    if held.element is Element.MYSTERY and joined:
        return -joined
    # A blast takes its victims' open bonds away, and opens their bonds to the survivors.
    victims, change = board.atoms.keys() & NEIGHBOURS[cell].values(), 0
    for victim in victims:
        for side, partner in NEIGHBOURS[victim].items():
            if board.atoms[victim] >> side & 1 and partner not in victims:
                change += 1 if partner in board.atoms else -1
    return change
