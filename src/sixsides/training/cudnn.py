"""A convolution with its bias, residual and ReLU, as one kernel of a GPU.

Apart, the last three take longer than the first. PyTorch has this kernel, but not its gradient.
"""

from typing import Any

import torch
from torch import Tensor

_STRIDE = 1, 1


def rectified_convolution(
    planes: Tensor, weight: Tensor, bias: Tensor, residual: Tensor | None, spread: int
) -> Tensor:
    """On [count, height, width, channels], by a 3x3 `weight` whose taps are `spread` apart."""
    residual = None if residual is None else residual.permute(0, 3, 1, 2)
    output: Tensor = _Fused.apply(planes.permute(0, 3, 1, 2), weight, bias, residual, spread)  # type: ignore[no-untyped-call]
    return output.permute(0, 2, 3, 1)


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any,
        planes: Tensor,
        weight: Tensor,
        bias: Tensor,
        residual: Tensor | None,
        spread: int,
    ) -> Tensor:
        context.geometry = geometry = _STRIDE, (spread, spread), (spread, spread)
        if residual is None:
            output = torch.cudnn_convolution_relu(planes, weight, bias, *geometry, 1)
        else:
            output = torch.cudnn_convolution_add_relu(
                planes, weight, residual, 1, bias, *geometry, 1
            )
        context.save_for_backward(planes, weight, output)
        return output

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        planes, weight, output = context.saved_tensors
        *needed, has_residual, _ = context.needs_input_grad
        gradient = torch.ops.aten.threshold_backward(gradient, output, 0)
        gradients = torch.ops.aten.convolution_backward(
            gradient, planes, weight, [len(weight)], *context.geometry, False, (0, 0), 1, needed
        )
        return *gradients, gradient if has_residual else None, None
