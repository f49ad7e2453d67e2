"""A convolution over a cell and its six neighbours, as one matrix product.

In bfloat16 on an Arm core this trains four times as fast as PyTorch's own 3x3 convolution.
"""

from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

TAPS = ((-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0))
"""(row, column) offsets. Reversing the order negates each one."""


class HexConv(nn.Linear):
    """From [count, height, width, inputs] to the same with `outputs`."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(len(TAPS) * inputs, outputs)

    def forward(self, input: Tensor) -> Tensor:
        weight, bias = self.weight.to(input.dtype), self.bias.to(input.dtype)
        output: Tensor = _Convolve.apply(input, weight, bias)  # type: ignore[no-untyped-call]
        return output


class _Convolve(torch.autograd.Function):
    """Autograd would scatter the gradient back tap by tap. Gathering it is far quicker."""

    @staticmethod
    def forward(context: Any, planes: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        context.save_for_backward(planes, weight)
        return functional.linear(_neighbourhoods(planes), weight, bias).view(*planes.shape[:3], -1)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor, Tensor]:
        planes, weight = context.saved_tensors
        outputs, inputs = len(weight), planes.shape[-1]
        around = _neighbourhoods(gradient)
        for_planes = None
        if context.needs_input_grad[0]:
            reversed_weight = weight.view(outputs, len(TAPS), inputs).flip(1).permute(2, 1, 0)
            for_planes = functional.linear(around, reversed_weight.flatten(1)).view_as(planes)
        by_tap = (around.T @ planes.flatten(0, 2)).view(len(TAPS), outputs, inputs)
        return for_planes, by_tap.flip(0).transpose(0, 1).flatten(1), gradient.sum((0, 1, 2))


def _neighbourhoods(planes: Tensor) -> Tensor:
    """Each cell's seven taps side by side, with zeros from off the board."""
    count, height, width, channels = planes.shape
    cells = functional.pad(planes.reshape(-1, channels), (0, 0, 1, 0))
    # The indices for a larger batch begin with those for a smaller one, so few tables are needed.
    table = _tap_indices(1 << (count - 1).bit_length(), height, width, planes.device)
    return functional.embedding(table[:count], cells).view(-1, len(TAPS) * channels)


@lru_cache(maxsize=128)
def _tap_indices(count: int, height: int, width: int, device: torch.device) -> Tensor:
    numbers = torch.arange(1, count * height * width + 1, dtype=torch.int32, device=device)
    padded = functional.pad(numbers.view(count, height, width), (1, 1, 1, 1))
    taps = [padded[:, 1 + r : 1 + r + height, 1 + c : 1 + c + width] for r, c in TAPS]
    return torch.stack(taps, dim=-1)
