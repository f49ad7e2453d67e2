"""What the learner is given, and when: the window of samples, the steps owed, and the rate."""

import math
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from statistics import fmean

import numpy as np

from sixsides.training.checkpoint import History
from sixsides.training.learner import Pace
from sixsides.training.plans import Plan
from sixsides.training.samples import Batch, Samples, Window, count
from sixsides.training.school import School
from sixsides.training.settings import Settings, stage_of

WARM_UP_STEPS = 50
YOUNG_POSITIONS = 100_000
"""The rate starts at twice its value, and is halfway down after so many positions."""
OLD_POSITIONS = 2_500_000
"""From here the rate falls, so that the weights remember about as far back as the window goes."""
SMALLEST_WINDOW, LARGEST_WINDOW = 8_000, 2_000_000
FEWEST_SAMPLES = 32_000
"""A trained network that learnt from fewer would forget the rest."""


class Curriculum:
    def __init__(
        self,
        school: School,
        history: History,
        settings: Settings,
        plan: Plan,
        rng: np.random.Generator,
    ) -> None:
        self._school, self._history, self._settings, self._plan = school, history, settings, plan
        self._rng = rng
        self._preparers = ThreadPoolExecutor(plan.preparers) if plan.preparers else None
        self._learning = ThreadPoolExecutor() if plan.streams else None
        self._prepared: deque[Future[list[Batch]]] = deque()
        self._steps_owed = 0.0
        self._steps_taken = 0
        self._step_seconds = 0.1  # A first guess.
        self._losses: list[dict[str, float]] = []
        self.window = Window()

    def recall(self, samples: list[Samples]) -> None:
        """Take in samples that have been learnt from before."""
        # Old games mislead a network that is still improving fast, so the window starts small.
        limit = min(max(self._history.positions // 6, SMALLEST_WINDOW), LARGEST_WINDOW)
        self.window.add(samples, limit)

    def add(self, samples: list[Samples]) -> None:
        self.recall(samples)
        step_size = self._plan.batch_size * self._batches_per_step
        self._steps_owed += count(samples) * self._settings.reuse / step_size
        if not self._has_enough:
            self._steps_owed = 0

    @property
    def backlog_seconds(self) -> float:
        return int(self._steps_owed) * self._step_seconds

    def step_if_owed(self, share_left: float) -> bool:
        """`share_left` is of the run's time. Returns whether there was a step to take."""
        if self._steps_owed < 1:
            return False
        started, settings = time.monotonic(), self._settings
        self._steps_owed -= 1
        self._steps_taken += 1
        self._history.steps += 1
        batches = self._next_batches()
        if not self._plan.is_rehearsal:
            cooling = 0.1 + 0.9 * share_left / settings.cool_down if settings.cool_down else 1
            rate = settings.rate * rate_share_at(self._history.positions)
            rate *= min(cooling, self._steps_taken / WARM_UP_STEPS, 1)
            pace = Pace(rate, averaged_steps_at(self._history.steps))
            self._losses.append(self._school.learn(batches, pace, self._learning))
        self._step_seconds += (time.monotonic() - started - self._step_seconds) / 8
        return True

    def mean_losses(self) -> dict[str, float]:
        """Since this was last asked."""
        losses, self._losses = self._losses, []
        names = losses[-1] if losses else ()
        return {name: fmean(step[name] for step in losses if name in step) for name in names}

    @property
    def _batches_per_step(self) -> int:
        return min(stage_of(self._history.positions), self._plan.most_batches)

    @property
    def _has_enough(self) -> bool:
        return len(self.window) >= min(self._history.positions // 8, FEWEST_SAMPLES)

    def _next_batches(self) -> list[Batch]:
        if self._preparers is None:
            return _prepare(self._draw())
        while len(self._prepared) <= self._plan.preparers:
            self._prepared.append(self._preparers.submit(_prepare, self._draw()))
        return self._prepared.popleft().result()

    def _draw(self) -> list[Samples]:
        size = self._plan.batch_size
        return [self.window.draw(size, self._rng) for _ in range(self._batches_per_step)]


def rate_share_at(positions: int) -> float:
    """Steps of a given angle wander off in a time that goes by its inverse square."""
    youth = YOUNG_POSITIONS / (YOUNG_POSITIONS + positions)
    return (1 + youth) * math.sqrt(OLD_POSITIONS / max(positions, OLD_POSITIONS))


def averaged_steps_at(steps: int) -> float:
    """A longer average has less noise, and lags too far only while the network is young."""
    return min(max(steps / 150, 100), 400)


def _prepare(drawn: list[Samples]) -> list[Batch]:
    return [Batch.of(samples) for samples in drawn]
