"""A shift of self-play, as a task that any process or node can run. It keeps nothing after."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from sixsides.engine.network import load_network
from sixsides.engine.search import Evaluator
from sixsides.solver.glance import Glancer
from sixsides.training.games import SelfPlayGame
from sixsides.training.samples import Samples, join
from sixsides.training.selfplay import Table
from sixsides.training.settings import Shape


@dataclass(frozen=True)
class Shift:
    shape: Shape
    table_size: int
    unfinished: list[SelfPlayGame]
    seconds: float
    effort: int
    seed: int
    weights: bytes
    evaluator_of: Callable[[bytes], Evaluator]


@dataclass(frozen=True)
class Harvest:
    samples: list[Samples]
    finished_games: int
    unfinished: list[SelfPlayGame]
    evaluations: int
    processor_seconds: float


def work_shift(shift: Shift) -> Harvest:
    evaluator = shift.evaluator_of(shift.weights)
    warm_up(shift.shape)
    started, ends = time.thread_time(), time.monotonic() + shift.seconds
    rng = np.random.default_rng(shift.seed)
    table = Table(shift.shape, shift.table_size, shift.effort, rng, shift.unfinished)
    evaluations, games = 0, []
    while not evaluations or time.monotonic() < ends:
        count, finished = table.step(evaluator)
        evaluations += count
        games += finished
    samples = join([part for game in games for part in game])
    return Harvest(samples, len(games), table.games, evaluations, time.thread_time() - started)


@cache
def warm_up(shape: Shape) -> None:
    """Load or compile the kernels of self-play on this board, with no clock running."""
    Glancer(*shape)(np.zeros(shape[::-1], np.int8), 1)
    table = Table((3, 3), 1, 1, np.random.default_rng(0))
    while not table.step(load_network())[1]:
        pass
