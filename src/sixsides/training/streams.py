"""Work on a device, from arrays to arrays.

A GPU runs this network's kernels faster than Python can launch them. So there a piece of work is
recorded as a CUDA graph the first time that it meets a shape, and replayed after that.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

Work = Callable[..., Sequence[Tensor]]
"""A replay runs none of its Python, so whatever it changes must be changed in place."""


class Stream(Protocol):
    def run(self, work: Work, *arrays: NDArray[Any]) -> list[NDArray[Any]]:
        """For one thread at a time. While a shape is new to one stream, all others must rest."""
        ...


def new_stream(device: torch.device, is_urgent: bool = False) -> Stream:
    """Streams share a GPU, and an urgent one's kernels go first."""
    return _CudaStream(is_urgent) if device.type == "cuda" else _CpuStream()


class _CpuStream:
    def run(self, work: Work, *arrays: NDArray[Any]) -> list[NDArray[Any]]:
        return [result.contiguous().numpy() for result in work(*map(torch.from_numpy, arrays))]


class _Mirrored(NamedTuple):
    """A tensor on the GPU, and memory on the host that it can be copied through with no wait."""

    device: Tensor
    host: Tensor
    array: NDArray[Any]

    @classmethod
    def of(cls, tensor: Tensor) -> "_Mirrored":
        host = torch.empty(tensor.shape, dtype=tensor.dtype, pin_memory=True)
        return cls(tensor, host, host.numpy())


class _Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    inputs: list[_Mirrored]
    outputs: list[_Mirrored]


class _CudaStream:
    def __init__(self, is_urgent: bool) -> None:
        self._stream = torch.cuda.Stream(priority=-is_urgent)  # type: ignore[no-untyped-call]
        # An ordinary wait spins, and would take a core from the actors.
        self._done = torch.cuda.Event(blocking=True)  # type: ignore[no-untyped-call]
        self._memory = torch.cuda.graph_pool_handle()
        self._recordings: dict[tuple[object, ...], _Recording] = {}

    def run(self, work: Work, *arrays: NDArray[Any]) -> list[NDArray[Any]]:
        key = work, *(array.shape for array in arrays)
        with torch.cuda.stream(self._stream):
            if key not in self._recordings:
                results, self._recordings[key] = self._run_and_record(work, arrays)
                return results
            graph, inputs, outputs = self._recordings[key]
            for given, array in zip(inputs, arrays, strict=True):
                np.copyto(given.array, array)
                given.device.copy_(given.host, non_blocking=True)
            graph.replay()
            for result in outputs:
                result.host.copy_(result.device, non_blocking=True)
            self._done.record(self._stream)
        self._done.synchronize()
        return [result.array.copy() for result in outputs]

    def _run_and_record(
        self, work: Work, arrays: Sequence[NDArray[Any]]
    ) -> tuple[list[NDArray[Any]], _Recording]:
        """Recording does none of the work, so it is still done only once."""
        torch.cuda.synchronize()
        inputs = [torch.from_numpy(array).cuda() for array in arrays]
        results = [result.contiguous().cpu().numpy() for result in work(*inputs)]
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, self._memory, self._stream):
            outputs = [result.contiguous() for result in work(*inputs)]
        return results, _Recording(
            graph, [*map(_Mirrored.of, inputs)], [*map(_Mirrored.of, outputs)]
        )
