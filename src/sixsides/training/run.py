"""The training loop: play a round, learn from it, save, and again."""

import platform
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import numpy as np
import torch

from sixsides.engine.network import Network
from sixsides.engine.search import Evaluator
from sixsides.errors import SixsidesError
from sixsides.training.checkpoint import (
    History,
    load_checkpoint,
    load_samples,
    save_checkpoint,
    save_samples,
)
from sixsides.training.export import export
from sixsides.training.learner import Learner
from sixsides.training.model import Model
from sixsides.training.samples import Samples, Window, join
from sixsides.training.selfplay import Table
from sixsides.training.settings import Settings, Shape

NEW_BLOCKS, NEW_CHANNELS = 6, 32
# A CPU is as quick with 8 positions as with more. A GPU needs hundreds.
GAMES_PER_TABLE = {"cpu": 12, "cuda": 384}
BATCH_SIZE = {"cpu": 128, "cuda": 1024}
SHAPES_PER_STEP = 2
SLICES_PER_ROUND = 16
SHORTEST_ROUND = 0.1
WARM_UP_STEPS = 50
SMALLEST_WINDOW, LARGEST_WINDOW = 8_000, 2_000_000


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
            f" {self.evaluations_per_second:,.0f} evaluations/s{losses}"
        )


class Trainer:
    """Trains in `folder`, going on from its checkpoint, or else from `start`, or else afresh."""

    def __init__(self, folder: Path, start: Path | None, settings: Settings) -> None:
        torch.set_num_threads(settings.workers)
        self.checkpoint = folder / "checkpoint.pt"
        self._samples = folder / "samples"
        self._samples.mkdir(parents=True, exist_ok=True)
        self._settings = settings
        self._learner, self.history = _open_learner(
            self.checkpoint if self.checkpoint.exists() else start, settings
        )
        self._rng = np.random.default_rng(
            None if settings.seed is None else [settings.seed, self.history.rounds]
        )
        self._workers = [_Worker(settings, rng) for rng in self._rng.spawn(settings.workers)]
        self._window = Window()
        for path in sorted(self._samples.glob("*.npz")):
            self._window.add(load_samples(path), self._window_limit)
            self.history.rounds = max(self.history.rounds, int(path.stem))
        self._steps_this_run = 0

    def run(self, stop: Event) -> Iterator[Round]:
        """Train until the time is up or `stop` is set. Each round is on disk before it is told."""
        started = time.monotonic()
        seconds = 60 * self._settings.minutes
        while not stop.is_set():
            round_started = time.monotonic()
            left = seconds - (round_started - started)
            if left <= 0 and len(self._window):  # The export needs at least one game.
                return
            length = min(max(left, SHORTEST_ROUND), self._settings.round_seconds)
            games, pace = self._play(length, stop)
            positions = self._keep(games)
            losses = self._learn(positions, max(left, 0) / seconds if seconds else 0, stop)
            hours = self.history.hours.get(self._hardware, 0.0)
            self.history.hours[self._hardware] = hours + (time.monotonic() - round_started) / 3600
            save_checkpoint(self.checkpoint, self._learner, self.history)
            yield Round(self.history, pace, losses)

    def network_file(self) -> bytes:
        """The averaged weights, as Master would load them."""
        if not len(self._window):
            raise SixsidesError("no game has finished yet, so there is nothing to export")
        batches = (self._window.draw(32, self._rng) for _ in range(6))
        return export(self._learner.average, map(self._learner.features_of, batches))

    def _play(self, seconds: float, stop: Event) -> tuple[list[list[Samples]], float]:
        # On a CPU the int8 export is the faster, but it takes samples to calibrate.
        exported = self._settings.device == "cpu" and len(self._window)
        evaluator = Network(self.network_file()) if exported else self._learner.evaluate
        started = time.monotonic()
        with ThreadPoolExecutor(len(self._workers)) as pool:
            results = list(pool.map(lambda w: w.play(evaluator, seconds, stop), self._workers))
        evaluations = sum(count for count, _ in results)
        games = [game for _, finished in results for game in finished]
        return games, evaluations / (time.monotonic() - started)

    def _keep(self, games: list[list[Samples]]) -> int:
        """Put a round's games in the window and on disk. Returns their number of positions."""
        parts = join([part for game in games for part in game])
        positions = sum(len(part.values) for part in parts)
        self.history.rounds += 1
        self.history.games += len(games)
        self.history.positions += positions
        save_samples(self._samples / f"{self.history.rounds:07}.npz", parts)
        self._window.add(parts, self._window_limit)
        for path in sorted(self._samples.glob("*.npz"))[: -len(self._window.rounds)]:
            path.unlink()
        return positions

    def _learn(self, positions: int, share_left: float, stop: Event) -> dict[str, float]:
        # A checkpoint travels without its samples. Learning from the first few would overfit.
        if len(self._window) < min(self.history.positions // 8, 4 * SMALLEST_WINDOW):
            return {}
        settings, size = self._settings, BATCH_SIZE[self._settings.device]
        cooling = min(1.0, 0.1 + 0.9 * share_left / max(settings.cool_down, 1e-9))
        losses = []
        for _ in range(round(positions * settings.reuse / (size * SHAPES_PER_STEP))):
            if stop.is_set():
                break
            self._steps_this_run += 1
            self.history.steps += 1
            rate = settings.rate * cooling * min(1.0, self._steps_this_run / WARM_UP_STEPS)
            batches = [self._window.draw(size, self._rng) for _ in range(SHAPES_PER_STEP)]
            losses.append(self._learner.learn(batches, rate))
        names = losses[0] if losses else ()
        return {name: sum(step[name] for step in losses) / len(losses) for name in names}

    @property
    def _window_limit(self) -> int:
        """Old games mislead a network that is still improving fast, so the window starts small."""
        return min(max(self.history.positions // 6, SMALLEST_WINDOW), LARGEST_WINDOW)

    @property
    def _hardware(self) -> str:
        cores = f"{self._settings.workers} x {platform.machine()} core"
        return (
            cores if self._settings.device == "cpu" else f"{torch.cuda.get_device_name()}, {cores}"
        )


class _Worker:
    """One thread's self-play. Its games carry on from one round to the next."""

    def __init__(self, settings: Settings, rng: np.random.Generator) -> None:
        self._settings = settings
        self._rng = rng
        self._tables: dict[Shape, Table] = {}

    def play(
        self, evaluator: Evaluator, seconds: float, stop: Event
    ) -> tuple[int, list[list[Samples]]]:
        """Share `seconds` among the board sizes. Returns the evaluations and the finished games."""
        evaluations, games = 0, []
        ends = time.monotonic() + seconds
        while time.monotonic() < ends and not stop.is_set():
            table = self._pick_table()
            slice_ends = min(ends, time.monotonic() + seconds / SLICES_PER_ROUND)
            while time.monotonic() < slice_ends and not stop.is_set():
                count, finished = table.step(evaluator)
                evaluations += count
                games += finished
        return evaluations, games

    def _pick_table(self) -> Table:
        sizes = self._settings.sizes
        shape = list(sizes)[self._rng.choice(len(sizes), p=list(sizes.values()))]
        if shape not in self._tables:
            games = GAMES_PER_TABLE[self._settings.device]
            self._tables[shape] = Table(*shape, games, self._settings.effort, self._rng)
        return self._tables[shape]


def _open_learner(checkpoint: Path | None, settings: Settings) -> tuple[Learner, History]:
    if settings.device == "cuda" and not torch.cuda.is_available():
        raise SixsidesError("PyTorch finds no CUDA GPU here: use --device cpu")
    device = torch.device(settings.device)
    if settings.seed is not None:
        torch.manual_seed(settings.seed)
    if checkpoint is None:
        model = Model(settings.blocks or NEW_BLOCKS, settings.channels or NEW_CHANNELS)
        return Learner(model, device), History()

    learner, history = load_checkpoint(checkpoint, device)
    had = len(learner.model.blocks), learner.model.channels
    wanted = settings.blocks or had[0], settings.channels or had[1]
    if wanted[0] < had[0] or wanted[1] < had[1]:
        raise SixsidesError(
            f"{checkpoint} has {had[0]} blocks of {had[1]} channels: a network can only grow"
        )
    if wanted != had:
        learner = Learner(learner.average.grown(*wanted), device)
    return learner, history
