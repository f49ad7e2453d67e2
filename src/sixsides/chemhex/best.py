"""The `best` player, which gives the hints."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sixsides.chemhex.features import features_after
from sixsides.chemhex.game import Game, Move

SHIPPED_WEIGHTS = Path(__file__).with_name("best.json")


def best_move(game: Game) -> Move:
    """The move that leaves the board whose patterns the learnt weights like most."""
    moves = game.legal_moves()
    return moves[int((features_after(game, moves) @ _weights()).argmax())]


def warm_up() -> None:
    best_move(Game.new("0"))


@cache
def _weights() -> NDArray[np.float32]:
    return np.array(json.loads(SHIPPED_WEIGHTS.read_bytes()), np.float32)
