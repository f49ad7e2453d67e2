"""A lock that kernels can take without the GIL: one word, held only for microseconds."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from sixsides.runtime.kernels import lean_kernel

SpinLock = NDArray[np.int64]


def new_lock() -> SpinLock:
    return np.zeros(1, np.int64)


@lean_kernel
def acquire(lock: SpinLock) -> None:
    while _exchange(lock, 1):
        pass


@lean_kernel
def release(lock: SpinLock) -> None:
    _exchange(lock, 0)


def _typed_exchange(_typing: Any, lock: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word = context.make_array(signature.args[0])(context, builder, values[0]).data
        return builder.atomic_rmw("xchg", word, values[1], "acq_rel")

    return types.int64(lock, types.int64), generate


_exchange = intrinsic(_typed_exchange)
