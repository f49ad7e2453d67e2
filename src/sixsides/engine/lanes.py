"""The processor's byte multiplications, for the network's kernel.

A step multiplies 2 cells of 8 unsigned bytes by 8 x 8 signed weights, and adds to 2 x 8 sums that
stay in registers. Each instruction set does that in its own way, and all give the same answers.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from sixsides.runtime.kernel_cache import processor_features

GROUP = 8
"""Channels are stored, and multiplied, in groups of this many."""
LANES = 2 * GROUP
GAIN, BIAS = 0, 1
LARGEST_WEIGHT = 64
"""With seven-bit weights, x86 processors that lack VNNI cannot overflow their 16-bit sums."""

_I8, _I16, _I32, _F32 = ir.IntType(8), ir.IntType(16), ir.IntType(32), ir.FloatType()
Builder = Any
Value = Any


def _vector(element: Any, count: int = LANES) -> Any:
    return ir.VectorType(element, count)


def _filled(kind: Any, number: int) -> Value:
    return ir.Constant(kind, [number] * kind.count)


def _pick(build: Builder, vector: Value, lanes: Any) -> Value:
    lanes = [int(lane) for lane in lanes]
    return build.shuffle_vector(vector, vector, ir.Constant(_vector(_I32, len(lanes)), lanes))


def _parts(build: Builder, vector: Value, count: int) -> list[Value]:
    return [_pick(build, vector, part) for part in np.split(np.arange(vector.type.count), count)]


def _joined(build: Builder, parts: list[Value]) -> Value:
    if len(parts) == 1:
        return parts[0]
    low, high = _joined(build, parts[: len(parts) // 2]), _joined(build, parts[len(parts) // 2 :])
    count = 2 * low.type.count
    return build.shuffle_vector(low, high, ir.Constant(_vector(_I32, count), list(range(count))))


def _call(build: Builder, name: str, result: Any, *values: Value) -> Value:
    kind = ir.FunctionType(result, [value.type for value in values])
    return build.call(cgutils.get_or_insert_function(build.module, kind, name), values)


def _by_matrices(build: Builder, sums: Value, cells: Value, weights: Value) -> Value:
    """Arm's i8mm: 2 cells by 2 outputs an instruction."""
    name = "llvm.aarch64.neon.usmmla.v4i32.v16i8"
    quarters = zip(_parts(build, sums, 4), _parts(build, weights, 4), strict=True)
    return _joined(build, [_call(build, name, part.type, part, cells, w) for part, w in quarters])


def _by_fours(dot: Callable[..., Value], outputs: int) -> Callable[..., Value]:
    """For an instruction that adds 4 products to each of `outputs` sums."""

    def step(build: Builder, sums: Value, cells: Value, weights: Value) -> Value:
        runs, fours = GROUP // outputs, build.bitcast(cells, _vector(_I32, 4))
        totals, blocks = _parts(build, sums, 2 * runs), _parts(build, weights, 2 * runs)
        for cell, half, run in np.ndindex(2, 2, runs):
            block, place = blocks[half * runs + run], cell * runs + run
            inputs = build.bitcast(_pick(build, fours, [2 * cell + half] * outputs), block.type)
            totals[place] = dot(build, totals[place], inputs, block)
        return _joined(build, totals)

    return step


def _arm_dot(build: Builder, sums: Value, inputs: Value, weights: Value) -> Value:
    signed = build.xor(inputs, _filled(inputs.type, -128))
    return _call(build, "llvm.aarch64.neon.sdot.v4i32.v16i8", sums.type, sums, weights, signed)


def _vnni_dot(build: Builder, sums: Value, inputs: Value, weights: Value) -> Value:
    words = (build.bitcast(value, sums.type) for value in (inputs, weights))
    return _call(build, "llvm.x86.avx512.vpdpbusd.256", sums.type, sums, *words)


def _avx2_dot(build: Builder, sums: Value, inputs: Value, weights: Value) -> Value:
    pairs = _call(build, "llvm.x86.avx2.pmadd.ub.sw", _vector(_I16), inputs, weights)
    fours = _call(build, "llvm.x86.avx2.pmadd.wd", sums.type, pairs, _filled(pairs.type, 1))
    return build.add(sums, fours)


def _plain_dot(build: Builder, sums: Value, inputs: Value, weights: Value) -> Value:
    wide = _vector(_I16, inputs.type.count)
    products = build.mul(build.zext(inputs, wide), build.sext(weights, wide))
    pairs = build.add(*(_pick(build, products, range(odd, wide.count, 2)) for odd in (0, 1)))
    for odd in (0, 1):
        half = _pick(build, pairs, range(odd, pairs.type.count, 2))
        sums = build.add(sums, build.sext(half, sums.type))
    return sums


class _InstructionSet(NamedTuple):
    step: Callable[..., Value]
    depth: int = 4
    """How many of one output's weights lie side by side."""
    outputs_in_a_row: int = GROUP
    """How many of one cell's sums lie side by side."""
    input_offset: int = 0
    """It takes this from every input, to make it a signed byte."""


_BY_FEATURE = {
    "+i8mm": _InstructionSet(_by_matrices, depth=8, outputs_in_a_row=2),
    "+dotprod": _InstructionSet(_by_fours(_arm_dot, 4), input_offset=128),
    "+avxvnni": _InstructionSet(_by_fours(_vnni_dot, 8)),
    "+avx512vnni": _InstructionSet(_by_fours(_vnni_dot, 8)),
    "+avx2": _InstructionSet(_by_fours(_avx2_dot, 8)),
}
_CHOSEN = next(
    (chosen for feature, chosen in _BY_FEATURE.items() if feature in processor_features()),
    _InstructionSet(_by_fours(_plain_dot, 4)),
)
INPUT_OFFSET = _CHOSEN.input_offset


def packed(weights: NDArray[np.int8]) -> NDArray[np.int8]:
    """From [outputs, inputs] to the order that the steps read, one group of outputs at a time."""
    by_step = weights.reshape(len(weights) // GROUP, GROUP, -1, _CHOSEN.depth)
    return by_step.transpose(0, 2, 1, 3).ravel()


class _SumsType(types.Type):  # type: ignore[misc]
    pass


_SUMS = _SumsType("Sums")
register_model(_SumsType)(lambda m, kind: models.PrimitiveModel(m, kind, _vector(_I32)))


def _address(context: Any, build: Builder, array: Any, place: list[Value], kind: Any) -> Value:
    """`place` is an array of the type `array`, and an index into its data."""
    value, at = place
    data = context.make_array(array)(context, build, value).data
    return build.bitcast(build.gep(data, [at], inbounds=True), kind.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def no_sums(_typing: Any) -> Any:
    return _SUMS(), lambda *_: _filled(_vector(_I32), 0)


@intrinsic  # type: ignore[untyped-decorator]
def add_products(_typing: Any, sums: Any, planes: Any, at: Any, weights: Any, step: Any) -> Any:
    """One step, on the bytes from `planes[at]` and `weights[step]` on."""

    def generate(context: Any, build: Builder, _signature: Any, values: list[Value]) -> Value:
        # Numba may not know of these instructions, and llvmlite's `add` knows no such attribute.
        set.add(build.function.attributes, f'"target-features"="{",".join(processor_features())}"')
        cells = _address(context, build, planes, values[1:3], _vector(_I8))
        block = _address(context, build, weights, values[3:5], _vector(_I8, GROUP**2))
        return _CHOSEN.step(build, values[0], *(build.load(a, align=1) for a in (cells, block)))

    return _SUMS(sums, planes, types.intp, weights, types.intp), generate


@intrinsic  # type: ignore[untyped-decorator]
def store_floats(_typing: Any, sums: Any, floats: Any, at: Any, factors: Any, group: Any) -> Any:
    """Write gain * sum + bias from `floats[at]` on. `factors` is [groups, GAIN and BIAS, GROUP]."""

    def generate(context: Any, build: Builder, _signature: Any, values: list[Value]) -> Value:
        place = _address(context, build, floats, values[1:3], _vector(_F32))
        build.store(_scaled(context, build, values[0], factors, values[3:5]), place, align=4)
        return context.get_dummy_value()

    return types.void(sums, floats, types.intp, factors, types.intp), generate


@intrinsic  # type: ignore[untyped-decorator]
def store_bytes(
    _typing: Any, sums: Any, planes: Any, at: Any, factors: Any, group: Any, carry: Any
) -> Any:
    """Likewise, plus `carry` times the old bytes, and held within a byte: that is the ReLU."""

    def generate(context: Any, build: Builder, _signature: Any, values: list[Value]) -> Value:
        place, reals = _address(context, build, planes, values[1:3], _vector(_I8)), _vector(_F32)
        total = cgutils.alloca_once(build, reals)
        build.store(_scaled(context, build, values[0], factors, values[3:5]), total)
        with build.if_then(build.fcmp_ordered("!=", values[5], _F32(0))):
            old = build.uitofp(build.load(place, align=1), reals)
            share = _pick(build, build.insert_element(reals(None), values[5], _I32(0)), [0] * LANES)
            build.store(_multiply_add(build, old, share, build.load(total)), total)
        result = build.fptosi(build.load(total), _vector(_I32))
        # In two stages, because each is one instruction.
        for narrower, low, high in ((_I16, -(2**15), 2**15 - 1), (_I8, 0, 255)):
            wide = f"v16i{result.type.element.width}"
            for name, limit in ((f"llvm.smax.{wide}", low), (f"llvm.smin.{wide}", high)):
                result = _call(build, name, result.type, result, _filled(result.type, limit))
            result = build.trunc(result, _vector(narrower))
        build.store(result, place, align=1)
        return context.get_dummy_value()

    return types.void(sums, planes, types.intp, factors, types.intp, types.float32), generate


def _scaled(context: Any, build: Builder, sums: Value, array: Any, row: list[Value]) -> Value:
    """Gain * sum + bias: the first cell's channels, then the second's."""
    factors, group = row
    at = build.mul(group, group.type(2 * GROUP))
    both = build.load(_address(context, build, array, [factors, at], _vector(_F32)), align=4)
    gain, bias = (_joined(build, [half, half]) for half in _parts(build, both, 2))
    by_cell = np.arange(LANES).reshape(-1, 2, _CHOSEN.outputs_in_a_row).swapaxes(0, 1).ravel()
    return _multiply_add(build, build.sitofp(_pick(build, sums, by_cell), gain.type), gain, bias)


def _multiply_add(build: Builder, *values: Value) -> Value:
    return _call(build, "llvm.fmuladd.v16f32", values[0].type, *values)
