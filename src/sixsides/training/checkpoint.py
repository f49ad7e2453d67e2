"""The checkpoint: the learners, their history and, when it travels, the newest samples."""

import io
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, NamedTuple

import torch

from sixsides.errors import SixsidesError
from sixsides.training.learner import Learner, Role
from sixsides.training.model import PLAIN, POOLING, Layout, Model
from sixsides.training.samples import Samples, count, join, pack, unpack
from sixsides.training.school import School

FORMAT = 3
PORTABLE_BYTES = 8 * 2**20 - 2**16
"""A checkpoint that is kept in a repository stays under 8 MiB."""
_PYTORCH_START = re.compile(rb"PK\x03\x04.*/data\.pkl", re.DOTALL)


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
    """On the clock, by the hardware that they were spent on."""
    core_hours: float = 0.0
    """The processor time really used."""


class Checkpoint(NamedTuple):
    school: School
    history: History
    samples: list[Samples]


def checkpoint_file(school: School, history: History) -> bytes:
    return _serialised(_contents(school, history))


def portable_file(school: School, history: History, rounds: list[list[Samples]]) -> bytes:
    """A checkpoint within PORTABLE_BYTES, with as many of the last `rounds` as there is room for.

    A large network sheds its optimisers' state, then its latest weights, then half of its bits.
    """
    saved = _contents(school, history)
    states = [saved, *saved["pupils"]]
    for part in ("optimisers", "model"):
        if _room(saved) < PORTABLE_BYTES / 2:
            for state in states:
                del state[part]
    if _room(saved) < PORTABLE_BYTES / 2:
        for state in states:
            state["average"] = {name: weights.half() for name, weights in state["average"].items()}
    if (room := _room(saved)) < 0:
        raise CheckpointError("the network is too large for a checkpoint of 8 MiB")

    packed = pack(_merged(rounds))
    while rounds and len(packed) > room:
        surplus = count(_merged(rounds)) * (1 - room / len(packed))
        while surplus >= 0 and rounds:
            surplus, rounds = surplus - count(rounds[0]), rounds[1:]
        packed = pack(_merged(rounds))
    return _serialised({**saved, "samples": torch.frombuffer(bytearray(packed), dtype=torch.uint8)})


def load_checkpoint(path: Path, device: torch.device) -> Checkpoint:
    saved = _read(path)
    if (version := saved["format"]) > FORMAT:
        raise CheckpointError(f"{path} has format {version}: it needs a newer Sixsides")
    if version == 1:
        saved = _from_first_format(saved)
    pupils = [_restored(state, device, Role.PUPIL) for state in saved.get("pupils", ())]
    school = School(_restored(saved, device, Role.TEACHER), pupils)
    samples = unpack(saved["samples"].numpy().tobytes()) if "samples" in saved else []
    return Checkpoint(school, History(**saved["history"]), samples)


def load_samples(path: Path) -> list[Samples]:
    try:
        return unpack(path.read_bytes())
    except Exception as error:  # Nor has NumPy.
        raise CheckpointError(f"the samples in {path} are damaged: delete that file") from error


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            is_pytorchs = _PYTORCH_START.match(file.read(1024))
    except OSError as error:
        raise CheckpointError(f"cannot read the checkpoint {path}: {error.strerror}") from error
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True) if is_pytorchs else None
    except UnpicklingError:  # It holds another program's objects.
        saved = None
    except Exception as error:  # PyTorch has no one error for a broken file.
        raise CheckpointError(f"the checkpoint {path} is damaged") from error
    if not isinstance(saved, dict) or not {"format", "history"} <= saved.keys():
        raise CheckpointError(f"{path} is not a checkpoint, such as a run's checkpoint.pt")
    return saved


def _restored(state: dict[str, Any], device: torch.device, role: Role) -> Learner:
    learner = Learner(Model(Layout(**state["layout"])), device, role)
    learner.restore(state)
    return learner


def _contents(school: School, history: History) -> dict[str, Any]:
    teacher, *pupils = (learner.state() for learner in school.learners)
    return {"format": FORMAT, "history": asdict(history), **teacher, "pupils": pupils}


def _serialised(saved: dict[str, Any]) -> bytes:
    content = io.BytesIO()
    torch.save(saved, content)
    return content.getvalue()


def _room(saved: dict[str, Any]) -> int:
    return PORTABLE_BYTES - len(_serialised(saved))


def _merged(rounds: list[list[Samples]]) -> list[Samples]:
    return join([part for parts in rounds for part in parts])


def _from_first_format(saved: dict[str, Any]) -> dict[str, Any]:
    kinds = tuple(POOLING if index % 3 == 1 else PLAIN for index in range(saved["blocks"]))
    layout = Layout(kinds, saved["channels"], planes=24)
    core_hours = sum(
        hours * int(re.findall(r"(\d+) x ", hardware)[-1])
        for hardware, hours in saved["history"]["hours"].items()
    )
    history = {**saved["history"], "core_hours": core_hours}
    return {**saved, "layout": layout._asdict(), "history": history}
