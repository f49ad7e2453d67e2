"""The gate that a network must pass to replace the shipped one, and the shipping itself."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

import torch

from sixsides.arena.entrants import NETWORK_PREFIX
from sixsides.arena.match import Match, Networks, Outcome, play_game, read_networks
from sixsides.arena.sprt import Sprt
from sixsides.errors import SixsidesError
from sixsides.runtime.files import write_atomically
from sixsides.runtime.workers import Workers, share_out
from sixsides.training.checkpoint import load_checkpoint, portable_file
from sixsides.training.folder import RunFolder

TEST = Sprt(0, 70)
SECONDS = 0.1
"""Equal time, so that a larger network must pay for its slowness."""
SIZES = (11, 13, 11, 19)
"""The openings take these boards in turn."""


@dataclass(frozen=True)
class Gate:
    folder: RunFolder
    shipped: Path

    @property
    def players(self) -> tuple[str, str]:
        return f"{NETWORK_PREFIX}{self.folder.network}", f"{NETWORK_PREFIX}{self.shipped}"

    def matches(self, most_games: int, seed: int) -> list[Match]:
        return [
            Match(self.players, size, most_games, seed + turn, SECONDS, resigns=True)
            for turn, size in enumerate(SIZES)
        ]

    def play(self, matches: list[Match], workers: Workers) -> Iterator[Outcome]:
        """Games until the sequential test decides, or they run out."""
        play = partial(_play, matches, read_networks(matches[0]))
        played = share_out(play, range(matches[0].games), workers)
        return TEST.until_decided(outcome for _, outcome in played)

    def record(self, passed: bool) -> None:
        verdict = {"format": 1, "networks": self._digests(), "passed": passed}
        write_atomically(self.folder.verdict, json.dumps(verdict).encode())

    def has_passed(self) -> bool:
        """Whether these very two networks have met, and the run's won."""
        try:
            verdict = json.loads(self.folder.verdict.read_bytes())
            return bool(verdict["passed"] and verdict["networks"] == self._digests())
        except (FileNotFoundError, ValueError):
            return False

    def _digests(self) -> list[str]:
        return [
            sha256(path.read_bytes()).hexdigest() for path in (self.folder.network, self.shipped)
        ]


@dataclass(frozen=True)
class Repository:
    """A clone of Sixsides."""

    root: Path

    def __post_init__(self) -> None:
        if not self.network.is_file():
            raise SixsidesError(
                f"{self.root.resolve()} is not a clone of Sixsides: no {self.network}"
            )

    @property
    def network(self) -> Path:
        return self.root / "src/sixsides/engine/master.onnx"

    @property
    def checkpoint(self) -> Path:
        return self.root / "checkpoints/latest.pt"

    def keep_checkpoint(self, folder: RunFolder) -> None:
        """Never over one that has had more training, as from a run that began afresh."""
        cpu = torch.device("cpu")
        school, history, _ = load_checkpoint(folder.checkpoint, cpu)
        if self.checkpoint.exists():
            kept = load_checkpoint(self.checkpoint, cpu).history
            if kept.positions > history.positions:
                raise SixsidesError(
                    f"{self.checkpoint} has learnt from more positions than {folder.checkpoint}:"
                    " delete it first if you mean to replace it"
                )
        self.checkpoint.parent.mkdir(exist_ok=True)
        write_atomically(
            self.checkpoint, portable_file(school, history, [*folder.rounds().values()])
        )


def _play(matches: list[Match], networks: Networks, number: int) -> Outcome:
    return play_game(matches[number // 2 % len(matches)], number, networks)
