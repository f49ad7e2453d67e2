"""What training keeps on disk: the checkpoint, and the recent rounds of samples."""

import io
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch

from sixsides.errors import SixsidesError
from sixsides.files import write_atomically
from sixsides.training.learner import Learner
from sixsides.training.model import Model
from sixsides.training.samples import Samples

FORMAT = 1


class CheckpointError(SixsidesError):
    """A checkpoint or a file of samples cannot be read."""


@dataclass
class History:
    """All that has gone into a network, over every run."""

    rounds: int = 0
    games: int = 0
    positions: int = 0
    steps: int = 0
    hours: dict[str, float] = field(default_factory=dict)
    """By the hardware that they were spent on."""


def save_checkpoint(path: Path, learner: Learner, history: History) -> None:
    content = io.BytesIO()
    shape = {"blocks": len(learner.model.blocks), "channels": learner.model.channels}
    torch.save({"format": FORMAT, **shape, "history": asdict(history), **learner.state()}, content)
    write_atomically(path, content.getvalue())


def load_checkpoint(path: Path, device: torch.device) -> tuple[Learner, History]:
    try:
        saved = torch.load(path, map_location=device, weights_only=True)
        version = saved["format"]
    except OSError as error:
        raise CheckpointError(f"cannot read the checkpoint {path}: {error.strerror}") from error
    except Exception as error:  # PyTorch has no one error for a file that is not its own.
        raise CheckpointError(f"{path} is damaged, or is not a checkpoint") from error
    if version != FORMAT:
        raise CheckpointError(f"{path} has format {version}: it needs a newer Sixsides")
    learner = Learner(Model(saved["blocks"], saved["channels"]), device)
    learner.restore(saved)
    return learner, History(**saved["history"])


def save_samples(path: Path, parts: list[Samples]) -> None:
    arrays = {
        f"{name}{index}": array
        for index, part in enumerate(parts)
        for name, array in part._asdict().items()
    }
    content = io.BytesIO()
    np.savez_compressed(content, format=FORMAT, parts=len(parts), **arrays)
    write_atomically(path, content.getvalue())


def load_samples(path: Path) -> list[Samples]:
    try:
        with np.load(path) as arrays:
            return [
                Samples(*(arrays[f"{name}{index}"] for name in Samples._fields))
                for index in range(arrays["parts"])
            ]
    except Exception as error:  # Nor has NumPy.
        raise CheckpointError(f"the samples in {path} are damaged: delete that file") from error
