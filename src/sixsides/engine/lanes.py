"""A 512-bit value for kernels, with `&`, `|` and `^`, held in vector registers.

LLVM maps it to whatever the processor has: NEON, AVX2 or AVX-512. Plain loops over words leave
that to the vectoriser, which keeps nothing in registers from one cell to the next.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WORDS = 8
LANES = 64 * WORDS

_VECTOR = ir.VectorType(ir.IntType(64), WORDS)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


_lanes = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define_operator(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: _lanes if a == b == _lanes else None)
    lower_builtin(operation, _LanesType, _LanesType)(
        lambda _context, builder, _signature, values: getattr(builder, instruction)(*values)
    )


_define_operator(operator.and_, "and_")
_define_operator(operator.or_, "or_")
_define_operator(operator.xor, "xor")


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    words = context.make_array(signature.args[0])(context, builder, values[0]).data
    first = builder.mul(values[1], ir.Constant(values[1].type, WORDS))
    return builder.bitcast(builder.gep(words, [first]), _VECTOR.as_pointer())


def _load(_typing: Any, array: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8)

    return _lanes(array, types.intp), generate


def _store(_typing: Any, array: Any, row: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=8)

    return types.void(array, types.intp, _lanes), generate


def _count(_typing: Any, value: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        bits = builder.ctpop(builder.bitcast(values[0], ir.IntType(LANES)))
        return builder.trunc(bits, ir.IntType(64))

    return types.int64(_lanes), generate


load = intrinsic(_load)
"""`load(array, row)` reads a row of a contiguous uint64 array [rows, WORDS]."""
store = intrinsic(_store)
"""`store(array, row, lanes)` writes one."""
count_set = intrinsic(_count)
"""`count_set(lanes)` counts the bits that are 1."""
