"""The levels between Hard and Master: Master, with less thought and some oversights."""

from dataclasses import replace

from numpy.random import Generator

from sixsides.engine.network import LADDER_NETWORK, load_network
from sixsides.engine.tuning import Tuning
from sixsides.hex import Cell, Game
from sixsides.players.master import Master
from sixsides.players.protocol import Decision
from sixsides.runtime.budget import Budget


class Handicapped:
    """Overlooks each good move with the same chance all game long, and plays the next best.

    So its mistakes look like moves. It never overlooks a one-move win or a forced block.
    """

    def __init__(self, master: Master, visits: int, oversight: float) -> None:
        self._master = master
        self._visits = visits
        self._oversight = oversight

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        decision = self._master.choose(game, budget.at_most(self._visits), rng)
        if not isinstance(decision.move, Cell) or game.next_stone_can_be_swapped:
            return decision
        ranking = list(dict.fromkeys([decision.move, *self._master.ranking()]))
        overlooked = rng.geometric(1 - self._oversight) - 1
        move = ranking[min(overlooked, len(ranking) - 1)]
        may_have_let_go = move != decision.move and decision.proven is game.to_move
        return replace(decision, move=move, proven=None if may_have_let_go else decision.proven)


# The levels have a network and a search of their own, so that they stay as Master improves.
_TUNING = Tuning(
    exploration=1.4, untried_penalty=0.25, temperature=1.5, correction=0.0, caution=0.0, batch=8.0
)
# Visits, and the chance of an oversight.
_HANDICAPS = {
    "skilled": (3, 0.2),
    "advanced": (20, 0.07),
    "expert": (120, 0.03),
    "champion": (750, 0.01),
}


def create(name: str) -> Handicapped:
    return Handicapped(
        Master(load_network(LADDER_NETWORK), _TUNING, table_memory=0), *_HANDICAPS[name]
    )
