"""Muon: momentum whose step is made orthogonal, so that no direction of a layer learns slowly.

The network has no normalisation layers, and plain Muon kills whole blocks of it: weights grow,
steps shift every output of a layer at once, and units fall below zero for good. So here a step
leaves each output's mean as it was, and does not lengthen a unit's weights past a limit.

PyTorch has a Muon from 2.9 on, but it always works in bfloat16, which most CPUs only emulate.
"""

import torch
from torch import Tensor

from sixsides.engine.inference import TAPS
from sixsides.training.hexconv import HexConv

MOMENTUM = 0.95
LONGEST_WEIGHTS = 1.25
"""A unit's weights of about this length pass a signal on at the size that it came in."""
# Five rounds of this odd polynomial bring every singular value near to 1.
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


class Muon(torch.optim.Optimizer):
    """For the layers' weights. The rate is the angle, in radians, that a step turns a unit by."""

    def __init__(self, layers: list[HexConv]) -> None:
        super().__init__([layer.weight for layer in layers], {"lr": 0.0})
        self._by_shape: dict[torch.Size, list[HexConv]] = {}
        for layer in layers:
            self._by_shape.setdefault(layer.weight.shape, []).append(layer)

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        rate = self.param_groups[0]["lr"]
        for layers in self._by_shape.values():
            steps = _orthogonalised(torch.stack([self._direction(layer) for layer in layers]))
            for layer, step in zip(layers, steps, strict=True):
                limit = _lengths(layer.weight).clamp(min=LONGEST_WEIGHTS)
                moved = layer.weight - rate * limit * step
                moved *= (limit / _lengths(moved)).clamp(max=1)
                layer.bias.sub_((moved - layer.weight) @ _input_means(layer))
                layer.weight.copy_(moved)

    def _direction(self, layer: HexConv) -> Tensor:
        weight, bias = layer.weight, layer.bias
        assert weight.grad is not None
        assert bias.grad is not None
        gradient = weight.grad - torch.outer(bias.grad, _input_means(layer))
        momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
        momentum.lerp_(gradient, 1 - MOMENTUM)
        return gradient.lerp(momentum, MOMENTUM)


def _input_means(layer: HexConv) -> Tensor:
    return layer.input_mean.repeat(len(TAPS))


def _lengths(weight: Tensor) -> Tensor:
    lengths: Tensor = weight.norm(dim=1, keepdim=True)
    return lengths


def _orthogonalised(matrices: Tensor) -> Tensor:
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = matrices @ matrices.mT
        matrices = linear * matrices + (cubic * gram + quintic * gram @ gram) @ matrices
    return matrices
