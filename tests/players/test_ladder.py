"""A person who can beat a level must still be able to after Master has improved.

So each level's moves in a fixed game are pinned. Processors round differently, so a few may differ.
A change that fails here changes a level: play it against the last release before pinning it anew.
"""

from hashlib import sha256

import numpy as np
import pytest

from sixsides.engine.network import LADDER_NETWORK
from sixsides.hex import Game
from sixsides.players import Budget, create_player

GAME = "c2 e5 c6 c5 d5 e3 d4 d3 b4 c4 g3 f4 a6 b6 f3 e4 g4 f6 g6 g5"
REPLIES = {
    "skilled": "e5 c6 c5 b6 c7 d4 d3 b4 c7 f4 f4 a6 b5 g4 e4 g4 g5 g6 g5 i4",
    "advanced": "e5 c6 c5 b6 e3 d4 d3 b4 c4 f4 f4 a6 b6 g4 e4 g4 f6 g6 g5 i4",
    "expert": "e5 c6 c5 d5 e3 d4 d3 b4 c4 f4 f4 a6 b6 g4 b8 g4 f6 g6 g5 i4",
    "champion": "e5 c6 c5 d5 e3 d4 d3 b4 c4 f4 f4 a6 b6 g4 e4 a7 f6 e6 g5 i4",
}
VISITS = {"skilled": 3, "advanced": 20, "expert": 120, "champion": 750}


def decisions(level):
    moves = GAME.split()
    for plies in range(1, len(moves) + 1):
        game, rng = Game.new(9).play(*moves[:plies]), np.random.default_rng(plies)
        yield create_player(level).choose(game, Budget(), rng)


@pytest.mark.parametrize("level", REPLIES)
def test_a_level_plays_as_it_always_has(level):
    made = list(decisions(level))
    pairs = zip(made, REPLIES[level].split(), strict=True)
    assert sum(str(decision.move) != pinned for decision, pinned in pairs) <= 2
    assert made[0].visits == pytest.approx(VISITS[level], abs=2)


def test_the_levels_network_is_never_replaced():
    assert sha256(LADDER_NETWORK.read_bytes()).hexdigest().startswith("73b6f8929360d3b8")
