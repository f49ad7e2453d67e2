"""Asking a level for its move, with an engine borrowed from the server's."""

from functools import partial

from sixsides.hex import Game
from sixsides.players import Budget, Decision, create_player, find_level
from sixsides.thinking.engines import ENGINES
from sixsides.web.http.pool import Lane


def lane_of(level: str) -> Lane:
    return Lane.THINKING if find_level(level).takes_thinking_time else Lane.QUICK


def decide(level: str, game: Game, budget: Budget, seed: int | None = None) -> Decision:
    from numpy.random import default_rng

    with ENGINES.lend(level, game.position, partial(create_player, level)) as player:
        return player.choose(game, budget, default_rng(seed))
