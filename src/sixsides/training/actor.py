"""A shift of self-play, as a task that any process or node can run. It keeps nothing after."""

import pickle
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache

import numpy as np

from sixsides.engine.network import Network
from sixsides.engine.search import Evaluator, know_nothing
from sixsides.solver.glance import Glancer
from sixsides.training.samples import Samples, join
from sixsides.training.selfplay import Table
from sixsides.training.settings import Shape

Opener = Callable[[], AbstractContextManager[Evaluator]]
"""It travels to an actor, and gives it the network."""


@dataclass(frozen=True)
class Shift:
    shape: Shape
    table_size: int
    unfinished: bytes | None
    """A table's games, pickled, so that the trainer spends no time on them."""
    seconds: float
    effort: int
    seed: int
    open_network: Opener


@dataclass(frozen=True)
class Harvest:
    samples: list[Samples]
    finished_games: int
    unfinished: bytes
    evaluations: int
    processor_seconds: float


def by_kernel(network_file: bytes) -> AbstractContextManager[Evaluator]:
    return nullcontext(Network(network_file))


def work_shift(shift: Shift) -> Harvest:
    warm_up(shift.shape)
    with shift.open_network() as evaluator:
        started, ends = time.thread_time(), time.monotonic() + shift.seconds
        rng = np.random.default_rng(shift.seed)
        unfinished = pickle.loads(shift.unfinished) if shift.unfinished else []
        table = Table(shift.shape, shift.table_size, shift.effort, rng, unfinished)
        evaluations, games = 0, []
        while not evaluations or time.monotonic() < ends:
            count, finished = table.step(evaluator)
            evaluations += count
            games += finished
    samples, left = join([part for game in games for part in game]), pickle.dumps(table.games)
    return Harvest(samples, len(games), left, evaluations, time.thread_time() - started)


@cache
def warm_up(shape: Shape) -> None:
    """Load or compile the kernels of self-play on this board, with no clock running."""
    Glancer(*shape)(np.zeros(shape[::-1], np.int8), 1)
    table = Table((3, 3), 1, 1, np.random.default_rng(0))
    while not table.step(know_nothing)[1]:
        pass
