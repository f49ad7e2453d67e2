"""Robo: plain Monte Carlo, and nothing smarter, because the lessons explain this very method."""

from dataclasses import dataclass

from numpy.random import Generator

from sixsides.engine.playouts import win_rates
from sixsides.hex import Action, Game
from sixsides.players.protocol import Decision
from sixsides.runtime.budget import Budget


@dataclass(frozen=True)
class Robo:
    """Tries each empty cell, finishes the game at random, and plays the cell that won most."""

    finishes: int

    def choose(self, game: Game, budget: Budget, rng: Generator) -> Decision:
        game.check_running()
        cells = game.position.empty_cells()
        rates = dict(zip(cells, win_rates(game.position, cells, self.finishes, rng), strict=True))
        highest = max(rates.values())
        tied = [cell for cell, rate in rates.items() if rate == highest]
        visits = self.finishes * len(cells)
        if game.can_swap and game.last_stone:
            # The swap is one more move to try: it is worth what the first stone was worth.
            [swapped] = win_rates(game.start, [game.last_stone], self.finishes, rng)
            visits += self.finishes
            if swapped > highest:
                return Decision(Action.SWAP, rates, visits)
        return Decision(tied[rng.integers(len(tied))], rates, visits)


def create(name: str) -> Robo:
    return Robo(int(name.removeprefix("robo-")))
