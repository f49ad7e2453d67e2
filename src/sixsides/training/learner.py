"""Gradient steps on self-play samples."""

import copy
import time
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sixsides.engine.grid import EMPTY
from sixsides.training.model import Model, Outputs
from sixsides.training.muon import Muon
from sixsides.training.samples import Batch, Samples
from sixsides.training.settings import NetworkSize
from sixsides.training.streams import new_stream

WEIGHT_DECAY = 0.03
HEAD_RATE_SHARE = 0.2
LOSSES = "policy", "value", "move values"
TEACHERS_SHARE = 0.75
"""Of a pupil's targets. The rest is the search's, which is better on average but far noisier."""


class Role(Enum):
    """With the weight of each of the LOSSES. A pupil's values have less noise to learn by heart."""

    TEACHER = 1.0, 2.0, 2.0
    PUPIL = 1.0, 5.0, 4.0


class Pace(NamedTuple):
    rate: float
    averaged_steps: float = 100
    """About how far back the running average reaches."""


class Step(NamedTuple):
    losses: dict[str, float]
    lessons: list[Batch]
    """The same positions, with targets for a pupil."""


class Learner:
    """A model, its optimisers, and the running average of its weights, which is what plays."""

    def __init__(self, model: Model, device: torch.device, role: Role = Role.TEACHER) -> None:
        self.device, self.role = device, role
        self.model = model.to(device)
        self.average = copy.deepcopy(self.model).requires_grad_(False)
        self.precision = _fastest_precision(device)
        layers = model.convolutions
        rest = [p for p in model.parameters() if all(p is not layer.weight for layer in layers)]
        self._optimisers = [
            Muon(layers),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True),
        ]
        self._stream = new_stream(device, is_urgent=True)

    @property
    def size(self) -> NetworkSize:
        return NetworkSize(len(self.model.layout.kinds), self.model.layout.channels)

    def learn(self, batches: list[Batch], pace: Pace) -> Step:
        """Take one step on all the batches, which may differ in shape."""
        weights = np.array(self.role.value, np.float32) / len(batches)
        means, lessons = np.zeros(len(LOSSES)), []
        for features, samples in batches:
            losses, *targets = self._stream.run(self._add_gradients, weights, features, *samples)
            means += losses / len(batches)
            lessons.append(Batch(features, Samples(samples.boards, *targets)))
        self._stream.run(self._take_step, np.array(pace, np.float32))
        return Step(dict(zip(LOSSES, means.tolist(), strict=True)), lessons)

    def warm_up(self, batches: list[Batch]) -> None:
        """Meet these shapes, and learn nothing from them."""
        weightless = np.zeros(len(LOSSES), np.float32)
        for features, samples in batches:
            self._stream.run(self._add_gradients, weightless, features, *samples)
        self._stream.run(self._take_step, np.array(Pace(0, np.inf), np.float32))

    def state(self) -> dict[str, Any]:
        return {
            "layout": self.model.layout._asdict(),
            "model": self.model.state_dict(),
            "average": self.average.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Only the averaged weights must be there."""
        self.model.load_state_dict(state.get("model", state["average"]))
        self.average.load_state_dict(state["average"])
        for optimiser, saved in zip(self._optimisers, state.get("optimisers", ()), strict=False):
            optimiser.load_state_dict(saved)

    def _add_gradients(
        self, weights: Tensor, features: Tensor, boards: Tensor, *given: Tensor
    ) -> list[Tensor]:
        """Returns the losses, and then the targets for a pupil."""
        outputs: Outputs = self.model(features, self.precision)
        policies, move_values, values = (target.view(len(target), -1).float() for target in given)
        logits = outputs.logits.masked_fill(boards.flatten(1) != EMPTY, -1e4)
        searched = ~move_values.isnan()
        move_losses = _value_losses(outputs.move_values, move_values.nan_to_num()) * searched
        losses = torch.stack(
            [
                functional.cross_entropy(logits, policies),
                _value_losses(outputs.values, values.squeeze(1)).mean(),
                move_losses.sum() / searched.sum().clamp(min=1),
            ]
        )
        torch.autograd.backward((losses * weights).sum())
        with torch.no_grad():
            answers = logits.softmax(1), outputs.move_values.tanh(), outputs.values.tanh()
            return [losses.detach()] + [
                target.float().lerp(answer.view_as(target), TEACHERS_SHARE).half()
                for target, answer in zip(given, answers, strict=True)
            ]

    def _take_step(self, pace: Tensor) -> list[Tensor]:
        rate, averaged_steps = pace
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 2.0)
        for optimiser, share in zip(self._optimisers, (1.0, HEAD_RATE_SHARE), strict=True):
            optimiser.param_groups[0].update(lr=rate * share, capturable=pace.is_cuda)
            optimiser.step()
        self.model.zero_grad(set_to_none=False)
        newest_share = 1 / averaged_steps
        for mean, latest in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.lerp_(latest.detach(), newest_share)
        return []


def _value_losses(logits: Tensor, targets: Tensor) -> Tensor:
    """The cross-entropy of win chances, since tanh(x) = 2 sigmoid(2x) - 1."""
    return functional.binary_cross_entropy_with_logits(
        2 * logits, (targets + 1) / 2, reduction="none"
    )


def _fastest_precision(device: torch.device) -> torch.dtype:
    """bfloat16 is several times faster where the processor has it, and far slower where not."""
    if device.type == "cuda":
        return torch.bfloat16

    def seconds(precision: torch.dtype) -> float:
        matrix = torch.ones(256, 256, dtype=precision)
        start = time.thread_time()
        torch.mm(matrix, matrix)
        return time.thread_time() - start

    return min((torch.float32, torch.bfloat16), key=lambda p: min(seconds(p) for _ in range(5)))
