"""Exact counts from fixed searches and proofs. A change that is not meant to alter play keeps them.

They use the ladder's network, which never changes. If play is meant to change, a match decides,
and then these take the new numbers.
"""

from zlib import crc32

import pytest
from numpy.random import default_rng

from sixsides import Game
from sixsides.engine.network import LADDER_NETWORK, load_network
from sixsides.engine.tuning import MASTERS_TUNING
from sixsides.players import Budget, create_player
from sixsides.players.master import Master
from sixsides.review.analysis import Analyst
from sixsides.solver import Solver


def own_game(player, game, visits):
    """Its length, the positions examined, and a checksum of its moves."""
    rng, examined = default_rng(1), 0
    while not game.is_over:
        decision = player.choose(game, Budget(visits=visits), rng)
        game, examined = game.play(decision.move), examined + decision.visits
    return len(game.moves), examined, crc32(" ".join(map(str, game.moves)).encode())


@pytest.mark.parametrize(
    ("game", "signature"),
    [
        (Game.new(7, swap_rule=True), (33, 1278, 2428439453)),
        (Game.new(11), (60, 2694, 4232773958)),
        (Game.new(13, 10), (31, 1375, 1486754469)),
    ],
)
def test_master_plays_the_same_game(game, signature):
    master = Master(load_network(LADDER_NETWORK), MASTERS_TUNING)
    assert own_game(master, game, 60) == signature


@pytest.mark.parametrize(
    ("level", "signature"),
    [
        ("easy", (30, 984, 3886079852)),
        ("hard", (29, 1069, 1775187756)),
        ("skilled", (29, 126, 4250899680)),
        ("expert", (33, 3670, 4098750374)),
        ("robo-50", (29, 72550, 3770174776)),
    ],
)
def test_a_level_plays_the_same_game(level, signature):
    assert own_game(create_player(level), Game.new(8, swap_rule=True), None) == signature


@pytest.mark.parametrize(
    ("game", "signature"),
    [
        (Game.new(7).play("c3"), ("red", 432)),
        (Game.new(7).play("a2", "b3", "c4", "d2"), ("blue", 69)),
    ],
)
def test_a_proof_takes_the_same_nodes(game, signature):
    solver = Solver(load_network(LADDER_NETWORK))
    solution = solver.solve(game.position)
    assert (str(solution.winner), solver.nodes) == signature


def test_an_analysis_spreads_its_visits_the_same_way():
    analyst = Analyst(load_network(LADDER_NETWORK))
    analyst.move_to(Game.new(11).play("c2", "f6"), rivals=6)
    found = analyst.think(Budget(visits=300), prove=False)
    visits = {str(candidate.move): candidate.visits for candidate in found.candidates[:4]}
    assert visits == {"d7": 257, "d6": 8, "c8": 8, "g6": 8}
