"""A GPU's plan without the GPU: what the processors can feed it, and whether the games end."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from sixsides.runtime.workers import Workers
from sixsides.training.folder import RunFolder
from sixsides.training.plans import PLANS
from sixsides.training.run import Trainer
from sixsides.training.settings import Settings


@dataclass(frozen=True)
class Rehearsal:
    evaluations_per_second: float
    positions_per_second: float
    steps: int
    games_in_flight: int
    finished_games: dict[str, int]
    """By board."""

    def __str__(self) -> str:
        games = ", ".join(f"{count:,} on {board}" for board, count in self.finished_games.items())
        return (
            f"The actors fed {self.evaluations_per_second:,.0f} evaluations a second, and gave"
            f" {self.positions_per_second:,.0f} positions a second for {self.steps:,} steps.\n"
            f"Games in flight: {self.games_in_flight:,}. Finished: {games}."
        )


def rehearse(
    start: Path | None,
    settings: Settings,
    workers: Workers,
    stop: Event,
    report: Callable[[str], None],
) -> Rehearsal:
    """Nothing is kept, since the stand-in's games would spoil a run."""
    with TemporaryDirectory() as folder:
        trainer = Trainer(RunFolder(Path(folder)), start, settings, PLANS["rehearsal"])
        history, roster = trainer.history, trainer.roster
        positions, steps = history.positions, history.steps
        for finished in trainer.run(workers, stop):
            report(str(finished))
        seconds = time.monotonic() - trainer.started
    return Rehearsal(
        roster.evaluations / seconds,
        (history.positions - positions) / seconds,
        history.steps - steps,
        roster.games_in_flight,
        {
            f"{width}x{height}": roster.finished_games[width, height]
            for width, height in settings.sizes
        },
    )
