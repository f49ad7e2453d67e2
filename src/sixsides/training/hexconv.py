"""A convolution over a cell and its six neighbours, as one matrix product.

In bfloat16 on an Arm core this trains four times as fast as PyTorch's own 3x3 convolution.
"""

from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from sixsides.engine.inference import TAPS
from sixsides.training.cudnn import rectified_convolution

_BOARDS_FOR_MEAN = 32


class HexConv(nn.Linear):
    """From [count, height, width, inputs] to `outputs`. Its taps lie `spread` cells away."""

    input_mean: Tensor
    """For each channel, in the last batch that it learnt from."""

    def __init__(self, inputs: int, outputs: int, spread: int = 1) -> None:
        super().__init__(len(TAPS) * inputs, outputs)
        self.spread = spread
        self.register_buffer("input_mean", torch.zeros(inputs), persistent=False)
        self._frozen: tuple[Tensor, Tensor] | None = None

    def as_square(self) -> Tensor:
        """The weights of the same 3x3 convolution. Its taps come in order, less two corners."""
        by_tap = self.weight.view(self.out_features, len(TAPS), -1)
        square = functional.pad(by_tap, (0, 0, 1, 1)).view(self.out_features, 3, 3, -1)
        return square.permute(0, 3, 1, 2)

    def freeze(self, precision: torch.dtype) -> None:
        """Until the next call, a GPU uses the weights as they are now, ready prepared."""
        prepared = self._for_cudnn(precision)
        self._frozen = self._frozen or prepared
        for kept, new in zip(self._frozen, prepared, strict=True):
            kept.copy_(new)

    def rectified(self, planes: Tensor, residual: Tensor | None = None) -> Tensor:
        """The ReLU of its output plus `residual`."""
        if self.weight.requires_grad:
            some = planes.detach()[:_BOARDS_FOR_MEAN]
            self.input_mean.copy_(some.mean((0, 1, 2), dtype=torch.float32))
        if planes.is_cuda:
            weight, bias = self._frozen or self._for_cudnn(planes.dtype)
            return rectified_convolution(planes, weight, bias, residual, self.spread)
        return functional.relu(self(planes) if residual is None else self(planes) + residual)

    def forward(self, input: Tensor) -> Tensor:
        weight, bias = self.weight.to(input.dtype), self.bias.to(input.dtype)
        output: Tensor = _Convolve.apply(input, weight, bias, self.spread)  # type: ignore[no-untyped-call]
        return output

    def _for_cudnn(self, precision: torch.dtype) -> tuple[Tensor, Tensor]:
        return self.as_square().to(precision), self.bias.to(precision)


class _Convolve(torch.autograd.Function):
    """Autograd would scatter the gradient back tap by tap. Gathering it is far quicker."""

    @staticmethod
    def forward(context: Any, planes: Tensor, weight: Tensor, bias: Tensor, spread: int) -> Tensor:
        context.save_for_backward(planes, weight)
        context.spread = spread
        around = _neighbourhoods(planes, spread)
        return functional.linear(around, weight, bias).view(*planes.shape[:3], -1)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor, Tensor, None]:
        planes, weight = context.saved_tensors
        outputs, inputs = len(weight), planes.shape[-1]
        around = _neighbourhoods(gradient, context.spread)
        for_planes = None
        if context.needs_input_grad[0]:
            reversed_weight = weight.view(outputs, len(TAPS), inputs).flip(1).permute(2, 1, 0)
            for_planes = functional.linear(around, reversed_weight.flatten(1)).view_as(planes)
        by_tap = (around.T @ planes.flatten(0, 2)).view(len(TAPS), outputs, inputs)
        for_weight = by_tap.flip(0).transpose(0, 1).flatten(1)
        return for_planes, for_weight, gradient.sum((0, 1, 2)), None


def _neighbourhoods(planes: Tensor, spread: int) -> Tensor:
    """Each cell's seven taps side by side, with zeros from off the board."""
    count, height, width, channels = planes.shape
    cells = functional.pad(planes.reshape(-1, channels), (0, 0, 1, 0))
    # The indices for a larger batch begin with those for a smaller one, so few tables are needed.
    table = _tap_indices(1 << (count - 1).bit_length(), height, width, spread)
    return functional.embedding(table[:count], cells).view(-1, len(TAPS) * channels)


@lru_cache(maxsize=128)
def _tap_indices(count: int, height: int, width: int, spread: int) -> Tensor:
    numbers = torch.arange(1, count * height * width + 1, dtype=torch.int32)
    padded = functional.pad(numbers.view(count, height, width), (spread,) * 4)
    taps = [padded[:, spread * (1 + r) :, spread * (1 + c) :] for r, c in TAPS]
    return torch.stack([tap[:, :height, :width] for tap in taps], dim=-1)
