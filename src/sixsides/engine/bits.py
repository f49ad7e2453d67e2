"""Wide sets of bits that kernels hold in registers, with `&`, `|`, `^`, `~`, `==` and truth.

Make arrays of them with `new_bits`, and index those in a kernel like any other array. A kernel is
compiled once for each width that it meets. Plain loops over 64-bit words would keep nothing in
registers from one step to the next.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl
from numpy.typing import NDArray

Bits = int
"""One set. It behaves like a non-negative int, but exists only inside kernels."""
BitsArray = NDArray[Any]

VECTOR_WIDTH = 512
"""Sets this wide go in vector registers: NEON, AVX2 or AVX-512, whichever the processor has."""


class _BitsArray(np.ndarray[Any, Any]):
    """Its class tells Numba what its bytes are."""


class _BitsType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Bits{width}")


def new_bits(shape: int | tuple[int, ...], width: int) -> BitsArray:
    """An array of empty sets, each of `width` bits: a multiple of 64."""
    size, step = int(np.prod(shape)) * width // 8, VECTOR_WIDTH // 8
    memory = np.zeros(size + step, np.uint8)
    aligned = memory[-memory.ctypes.data % step :][:size]
    return aligned.view(f"V{width // 8}").reshape(shape).view(_BitsArray)


def words_of(sets: BitsArray) -> NDArray[np.uint64]:
    """The same memory, with one more axis for each set's 64-bit words, the lowest first."""
    return np.asarray(sets).view(np.uint64).reshape(*sets.shape, sets.itemsize // 8)


def bits_from(values: list[int], width: int) -> BitsArray:
    sets = new_bits(len(values), width)
    sets[:] = [value.to_bytes(width // 8, "little") for value in values]
    return sets


def int_from(item: np.void) -> int:
    return int.from_bytes(item.tobytes(), "little")


def _machine_type(width: int) -> Any:
    return (
        ir.VectorType(ir.IntType(64), width // 64) if width == VECTOR_WIDTH else ir.IntType(width)
    )


typeof_impl.register(_BitsArray)(lambda a, _: types.Array(_BitsType(8 * a.itemsize), a.ndim, "C"))


@register_model(_BitsType)
class _BitsModel(models.PrimitiveModel):  # type: ignore[misc]
    """LLVM would pad 192 bits to 256 in an array, so there they are three words."""

    def __init__(self, manager: Any, kind: _BitsType) -> None:
        super().__init__(manager, kind, _machine_type(kind.width))
        words = ir.ArrayType(ir.IntType(64), kind.width // 64)
        self._stored = words if kind.width % 128 else self.be_type

    def get_data_type(self) -> Any:
        return self._stored

    def as_data(self, builder: Any, value: Any) -> Any:
        if self._stored is self.be_type:
            return value
        words = self._stored(None)
        for place in range(self._stored.count):
            word = builder.trunc(builder.lshr(value, value.type(64 * place)), self._stored.element)
            words = builder.insert_value(words, word, place)
        return words

    def from_data(self, builder: Any, words: Any) -> Any:
        if self._stored is self.be_type:
            return words
        value = self.be_type(0)
        for place in range(self._stored.count):
            word = builder.zext(builder.extract_value(words, place), self.be_type)
            value = builder.or_(value, builder.shl(word, self.be_type(64 * place)))
        return value


def _define(operation: Any, operands: int, result: Any, generate: Callable[..., Any]) -> None:
    """`generate` gets the builder and whole integers. With no `result`, it gives another set."""

    def typed(*kinds: Any) -> Any:
        return (
            (result or kinds[0])
            if isinstance(kinds[0], _BitsType) and len(set(kinds)) == 1
            else None
        )

    def lowered(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if result is None:
            return generate(builder, *values)
        whole = ir.IntType(signature.args[0].width)
        return generate(builder, *(builder.bitcast(value, whole) for value in values))

    typer = (lambda a: typed(a)) if operands == 1 else (lambda a, b: typed(a, b))
    type_callable(operation)(lambda _: typer)
    lower_builtin(operation, *[_BitsType] * operands)(lowered)


def size(bits: Bits) -> int:
    """How many members a set has."""
    return bits.bit_count()


def lowest(bits: Bits) -> int:
    """The least member of a set that is not empty."""
    return (bits & -bits).bit_length() - 1


def without_lowest(bits: Bits) -> Bits:
    return bits & (bits - 1)


_INDEX, _TRUE = ir.IntType(64), ir.Constant(ir.IntType(1), 1)
for _and in (operator.and_, operator.iand):
    _define(_and, 2, None, ir.IRBuilder.and_)
for _or in (operator.or_, operator.ior):
    _define(_or, 2, None, ir.IRBuilder.or_)
_define(operator.xor, 2, None, ir.IRBuilder.xor)
_define(operator.invert, 1, None, ir.IRBuilder.not_)
_define(operator.eq, 2, types.boolean, lambda build, a, b: build.icmp_unsigned("==", a, b))
_define(operator.ne, 2, types.boolean, lambda build, a, b: build.icmp_unsigned("!=", a, b))
_define(bool, 1, types.boolean, lambda build, a: build.icmp_unsigned("!=", a, a.type(0)))
_define(operator.not_, 1, types.boolean, lambda build, a: build.icmp_unsigned("==", a, a.type(0)))
_define(size, 1, types.int64, lambda build, a: build.trunc(build.ctpop(a), _INDEX))
_define(lowest, 1, types.int64, lambda build, a: build.trunc(build.cttz(a, _TRUE), _INDEX))
_define(without_lowest, 1, None, lambda build, a: build.and_(a, build.sub(a, a.type(1))))
