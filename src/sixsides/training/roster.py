"""Self-play as the trainer sees it: which board is played next, and the games between shifts."""

from collections import Counter

import numpy as np

from sixsides.training.actor import Harvest, Opener, Shift
from sixsides.training.plans import Plan
from sixsides.training.settings import Settings, Shape


class Roster:
    """A shift takes up its board's unfinished games, so few are in flight and they soon end."""

    def __init__(self, settings: Settings, plan: Plan, rng: np.random.Generator) -> None:
        self._settings, self._plan, self._rng = settings, plan, rng
        self._shifts: Counter[Shape] = Counter()
        self._waiting: dict[Shape, list[bytes]] = {shape: [] for shape in settings.sizes}
        self.finished_games: Counter[Shape] = Counter()
        self.games_in_flight = 0
        self.evaluations = 0

    def next_shift(self, open_network: Opener, seconds: float, effort: int) -> Shift:
        """On the board that is furthest behind its share."""
        shares = self._settings.sizes
        shape = min(shares, key=lambda shape: (self._shifts[shape] + 0.5) / shares[shape])
        self._shifts[shape] += 1
        waiting, size = self._waiting[shape], self._plan.table_size(shape)
        games = waiting.pop(0) if waiting else None
        self.games_in_flight += 0 if games else size
        seed = int(self._rng.integers(2**63))
        return Shift(shape, size, games, seconds, effort, seed, open_network)

    def take_back(self, shape: Shape, harvest: Harvest) -> None:
        self._waiting[shape].append(harvest.unfinished)
        self.finished_games[shape] += harvest.finished_games
        self.evaluations += harvest.evaluations
