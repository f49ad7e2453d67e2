"""Gradient steps on self-play samples."""

import copy
import time
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from sixsides.engine.grid import EMPTY
from sixsides.training.hexconv import HexConv
from sixsides.training.model import Model, Outputs
from sixsides.training.muon import Muon
from sixsides.training.samples import Batch

WEIGHT_DECAY = 0.03
HEAD_RATE_SHARE = 0.2
AVERAGE_OVER_STEPS = 100
LOSS_WEIGHTS = {"policy": 1.0, "value": 2.0, "move values": 2.0}


class Learner:
    """A model, its optimisers, and the running average of its weights, which is what plays."""

    def __init__(self, model: Model, device: torch.device) -> None:
        self.device = device
        self.model = model.to(device)
        self.average = copy.deepcopy(self.model).requires_grad_(False)
        self.precision = _fastest_precision(device)
        layers = [layer for layer in model.modules() if isinstance(layer, HexConv)]
        rest = [p for p in model.parameters() if all(p is not layer.weight for layer in layers)]
        self._optimisers = [
            Muon(layers),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True),
        ]

    def learn(self, batches: list[Batch], rate: float) -> dict[str, float]:
        """Take one step on all the batches, which may differ in shape. Returns the losses."""
        self.model.zero_grad()
        means = torch.zeros(len(LOSS_WEIGHTS), device=self.device)
        weights = torch.tensor(list(LOSS_WEIGHTS.values()), device=self.device)
        for batch in batches:
            losses = self._losses(batch) / len(batches)
            torch.autograd.backward(losses @ weights)
            means += losses.detach()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 2.0)
        for optimiser, share in zip(self._optimisers, (1.0, HEAD_RATE_SHARE), strict=True):
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
        for mean, latest in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.lerp_(latest.detach(), 1 / AVERAGE_OVER_STEPS)
        return dict(zip(LOSS_WEIGHTS, means.tolist(), strict=True))

    def state(self) -> dict[str, Any]:
        return {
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

    def _losses(self, batch: Batch) -> Tensor:
        outputs: Outputs = self.model(
            torch.from_numpy(batch.features).to(self.device), self.precision
        )
        boards, policies, move_values, values = (
            torch.from_numpy(field).to(self.device).reshape(len(field), -1).float()
            for field in batch.samples
        )
        logits = outputs.logits.masked_fill(boards != EMPTY, -1e4)
        searched = ~move_values.isnan()
        move_losses = _value_losses(outputs.move_values, move_values.nan_to_num()) * searched
        return torch.stack(
            [
                functional.cross_entropy(logits, policies),
                _value_losses(outputs.values, values.squeeze(1)).mean(),
                move_losses.sum() / searched.sum().clamp(min=1),
            ]
        )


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
