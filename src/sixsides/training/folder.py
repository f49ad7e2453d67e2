"""The files of a training run."""

from dataclasses import dataclass
from pathlib import Path

from sixsides.runtime.files import write_atomically
from sixsides.training.checkpoint import load_samples
from sixsides.training.samples import Samples, pack
from sixsides.training.settings import NetworkSize


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def checkpoint(self) -> Path:
        return self.path / "checkpoint.pt"

    @property
    def network(self) -> Path:
        return self.path / "master.onnx"

    def pupil(self, size: NetworkSize) -> Path:
        return self.path / f"pupil-{size}.onnx"

    @property
    def verdict(self) -> Path:
        """What the last gate found."""
        return self.path / "gate.json"

    def rounds(self) -> dict[int, list[Samples]]:
        """The samples of the rounds that are kept, the oldest first."""
        return {int(path.stem): load_samples(path) for path in self._round_files()}

    def add_round(self, number: int, samples: list[Samples]) -> None:
        (self.path / "samples").mkdir(parents=True, exist_ok=True)
        write_atomically(self.path / f"samples/{number:07}.npz", pack(samples))

    def keep_rounds(self, last: int) -> None:
        for path in self._round_files()[:-last]:
            path.unlink()

    def _round_files(self) -> list[Path]:
        return sorted(self.path.glob("samples/[0-9]*.npz"))
