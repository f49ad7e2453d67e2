"""The training loop: actors play in their own processes, and this one learns and saves."""

import copy
import math
import platform
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from threading import Event

import numpy as np
import torch

from sixsides.engine import network
from sixsides.errors import SixsidesError
from sixsides.runtime.files import write_atomically
from sixsides.runtime.workers import THIS_PROCESS, Workers, share_out
from sixsides.training.actor import Harvest, Opener, Shift, by_kernel, warm_up, work_shift
from sixsides.training.checkpoint import Checkpoint, History, checkpoint_file, load_checkpoint
from sixsides.training.curriculum import Curriculum
from sixsides.training.evaluators import serve_learner
from sixsides.training.export import export
from sixsides.training.folder import RunFolder
from sixsides.training.learner import Learner
from sixsides.training.model import Layout, Model
from sixsides.training.plans import Plan
from sixsides.training.roster import Roster
from sixsides.training.samples import Batch, Samples, count, features_of, join
from sixsides.training.school import School
from sixsides.training.settings import MATURE_EFFORT, NetworkSize, Settings, stage_of

NEW_BLOCKS, NEW_CHANNELS = 4, 32
SHORTEST_SHIFT = 0.05
PUBLISHING_SECONDS = 8.0
"""How old the actors' weights may be. An export takes about a tenth of a second."""


@dataclass(frozen=True)
class Round:
    """What a finished round reports."""

    history: History
    evaluations_per_second: float
    losses: dict[str, float]

    def __str__(self) -> str:
        history = self.history
        losses = "".join(f", {name} loss {loss:.3f}" for name, loss in self.losses.items())
        return (
            f"Round {history.rounds}: {history.games:,} games, {history.positions:,} positions,"
            f" {history.core_hours:.2f} core-hours,"
            f" {self.evaluations_per_second:,.0f} evaluations/s{losses}"
        )


class Trainer:
    """Trains in `folder`, going on from its checkpoint, or else from `start`, or else afresh."""

    def __init__(
        self, folder: RunFolder, start: Path | None, settings: Settings, plan: Plan
    ) -> None:
        self._folder, self._settings, self._plan = folder, settings, plan
        self.school, self.history, carried = _open(folder, start, settings, plan)
        rounds = folder.rounds()
        if not rounds:
            rounds[self.history.rounds] = carried
            folder.add_round(self.history.rounds, carried)
        self.history.rounds = max(self.history.rounds, *rounds)
        self._rng = np.random.default_rng(
            None if settings.seed is None else [settings.seed, self.history.rounds]
        )
        self.roster = Roster(settings, plan, self._rng)
        self.curriculum = Curriculum(self.school, self.history, settings, plan, self._rng)
        self.curriculum.recall([part for parts in rounds.values() for part in parts])
        self._round_sizes = deque(map(count, rounds.values()))
        self._unsaved: list[Samples] = []
        self.started = self._ends = math.inf
        self._warm_up()

    def run(self, workers: Workers, stop: Event) -> Iterator[Round]:
        """Train until the time is up or `stop` is set. Each round is on disk before it is told."""
        # Learning takes about half of the processors' time.
        on_cpu = self._plan.device == "cpu"
        torch.set_num_threads(max(self._settings.workers // 2, 1) if on_cpu else 1)
        with self._publishing() as publish:
            self.started = time.monotonic()
            self._ends = self.started + 60 * self._settings.minutes
            self._start_round()
            shifts = self._shifts(publish, workers, stop)
            for shift, harvest in share_out(work_shift, shifts, workers, meanwhile=self._learn):
                self._take(shift, harvest, workers)
                if stop.is_set():
                    break
                if self._round_started + self._plan.round_seconds <= time.monotonic() < self._ends:
                    yield self._save_round()
        while not stop.is_set() and self._learn():
            pass
        yield self._save_round()

    def save_networks(self) -> None:
        """The one that would ship, and each pupil."""
        network_file = cache(self._network_file)  # A second export would calibrate differently.
        for pupil in self.school.pupils:
            write_atomically(self._folder.pupil(pupil.size), network_file(pupil))
        write_atomically(self._folder.network, network_file(self.school.to_ship))

    def _network_file(self, learner: Learner) -> bytes:
        """The averaged weights, as Master would load them."""
        return export(copy.deepcopy(learner.average).cpu(), self._calibration())

    def _warm_up(self) -> None:
        """Before the clock starts, and so that this machine's actors find the kernels compiled."""
        for shape in self._settings.sizes:
            warm_up(shape)
        next(self._calibration())
        if not self._plan.streams:
            network.warm_up()
        elif not self._plan.is_rehearsal:
            shapes = {*self.curriculum.window.shapes, *self._settings.views}
            batches = [Batch.blank(self._plan.batch_size, *shape) for shape in shapes]
            for learner in self.school.learners:
                learner.warm_up(batches)

    def _publishing(self) -> AbstractContextManager[Callable[[], Opener]]:
        teacher = self.school.teacher
        if self._plan.streams:
            return serve_learner(teacher, self._settings.views, self._plan)
        return nullcontext(lambda: partial(by_kernel, self._network_file(teacher)))

    def _shifts(
        self, publish: Callable[[], Opener], workers: Workers, stop: Event
    ) -> Iterator[Shift]:
        plan, opener, published = self._plan, None, -math.inf
        patience = 0 if workers is THIS_PROCESS else plan.backlog_seconds
        while True:
            while self.curriculum.backlog_seconds > patience and not stop.is_set():
                self._learn()
            left = self._ends - time.monotonic()
            if stop.is_set() or (left <= 0 and opener and len(self.curriculum.window)):
                return
            is_stale = time.monotonic() - published > min(PUBLISHING_SECONDS, plan.round_seconds)
            if opener is None or is_stale:
                opener, published = publish(), time.monotonic()
            # Shifts that all ended together would leave the learner idle, and then swamp it.
            seconds = min(
                max(left, SHORTEST_SHIFT), plan.shift_seconds * self._rng.uniform(0.5, 1.5)
            )
            effort = self._settings.effort or min(stage_of(self.history.positions), MATURE_EFFORT)
            yield self.roster.next_shift(opener, seconds, effort)

    def _take(self, shift: Shift, harvest: Harvest, workers: Workers) -> None:
        self.roster.take_back(shift.shape, harvest)
        self.history.games += harvest.finished_games
        self.history.positions += count(harvest.samples)
        if workers is not THIS_PROCESS:
            self.history.core_hours += harvest.processor_seconds / 3600
        self.curriculum.add(harvest.samples)
        self._unsaved += harvest.samples

    def _learn(self) -> bool:
        left = max(self._ends - time.monotonic(), 0)
        return self.curriculum.step_if_owed(left and left / (60 * self._settings.minutes))

    def _calibration(self) -> Iterator[torch.Tensor]:
        """Recent positions. Before there are any, boards with stones at random."""
        window = self.curriculum.window
        for _ in range(6):
            if len(window):
                boards = window.draw(16, self._rng).boards
            else:
                boards = self._rng.choice(3, (16, 9, 9), p=(0.7, 0.15, 0.15)).astype(np.int8)
            yield torch.from_numpy(features_of(boards))

    def _start_round(self) -> None:
        self._round_started, self._processor_started = time.monotonic(), time.process_time()
        self._evaluations_before = self.roster.evaluations

    def _save_round(self) -> Round:
        history, seconds = self.history, time.monotonic() - self._round_started
        pace = (self.roster.evaluations - self._evaluations_before) / seconds
        history.rounds += 1
        history.hours[self._hardware] = history.hours.get(self._hardware, 0) + seconds / 3600
        history.core_hours += (time.process_time() - self._processor_started) / 3600
        self._start_round()

        self._folder.add_round(history.rounds, join(self._unsaved))
        self._round_sizes.append(count(self._unsaved))
        self._unsaved = []
        while sum(self._round_sizes) - self._round_sizes[0] > len(self.curriculum.window):
            self._round_sizes.popleft()
        self._folder.keep_rounds(len(self._round_sizes))
        write_atomically(self._folder.checkpoint, checkpoint_file(self.school, history))
        return Round(history, pace, self.curriculum.mean_losses())

    @property
    def _hardware(self) -> str:
        cores = f"{self._settings.workers} x {platform.machine()} core"
        return cores if self._plan.device == "cpu" else f"{torch.cuda.get_device_name()}, {cores}"


def _open(folder: RunFolder, start: Path | None, settings: Settings, plan: Plan) -> Checkpoint:
    if plan.device == "cuda" and not torch.cuda.is_available():
        raise SixsidesError("PyTorch finds no CUDA GPU here: use --device cpu")
    device = torch.device(plan.device)
    if settings.seed is not None:
        torch.manual_seed(settings.seed)
    source = folder.checkpoint if folder.checkpoint.exists() else start
    if source is None:
        layout = Layout.of(settings.blocks or NEW_BLOCKS, settings.channels or NEW_CHANNELS)
        school, history, samples = Checkpoint(School(Learner(Model(layout), device)), History(), [])
    else:
        school, history, samples = load_checkpoint(source, device)

    had = school.teacher.size
    size = NetworkSize(settings.blocks or had.blocks, settings.channels or had.channels)
    # A pupil may take over only in a new folder, since the teacher is then left behind.
    seeds = [school.teacher] if source == folder.checkpoint else school.learners
    if not any(learner.size.fits_in(size) for learner in seeds):
        smallest = min((learner.size for learner in seeds), key=lambda size: size.work)
        raise SixsidesError(
            f"{source} has {smallest.blocks} blocks of {smallest.channels} channels:"
            " a network can only grow"
        )
    return Checkpoint(school.resized(size, settings.pupils), history, samples)
