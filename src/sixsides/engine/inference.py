"""The network's kernel: convolutions in bytes, a tile of twelve cells at a time.

All planes lie in one array, as [group of channels, row, column, GROUP] with a margin of zeros, so a
tap is a fixed step in that array.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.features import Features
from sixsides.engine.lanes import (
    BIAS,
    GROUP,
    LANES,
    add_products,
    no_sums,
    store_bytes,
    store_floats,
)
from sixsides.hex import MAX_SIZE
from sixsides.runtime.kernels import kernel, lean_kernel

Floats = NDArray[np.float32]

TAPS = ((-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0))
"""(row, column) offsets of a cell and its neighbours. Reversing the order negates each one."""
WIDEST_SPREAD = 3
"""A layer's taps may lie this many cells from their centre."""
PAIRS_PER_TILE = 6
"""Their sums take 24 of Arm's 32 vector registers."""
NO_POOL = -1

_ROW = (MAX_SIZE + WIDEST_SPREAD + 1) * GROUP
_ORIGIN = WIDEST_SPREAD * (_ROW + GROUP)
_SPARE_PAIR = _ORIGIN + (MAX_SIZE + WIDEST_SPREAD) * _ROW
"""A place out of the taps' reach, to fill the last tile."""
PLANE = _SPARE_PAIR + (WIDEST_SPREAD + 1) * _ROW
"""The bytes of one group of channels."""

LAYER = np.dtype(
    [
        ("first_weight", np.int64),
        ("first_step", np.int64),
        ("steps", np.int64),
        ("first_factor", np.int64),
        ("groups", np.int64),  # Of its outputs.
        ("target", np.int64),  # The group of planes that its first outputs go to.
        ("source", np.int64),
        ("pool", np.int64),  # Which of the `pools` shifts its outputs, or NO_POOL.
        ("carry", np.float32),  # For a residual: how much of the target's old bytes is kept.
    ],
    align=True,
)


class Program(NamedTuple):
    """A network, laid out for the kernel. Its last layer is the head, which gives floats."""

    layers: NDArray[Any]  # [layers] of LAYER
    weights: NDArray[np.int8]
    steps: NDArray[np.int64]  # From a cell's place to each group of inputs that a layer reads.
    factors: Floats  # [groups of all layers, GAIN and BIAS, GROUP]
    pools: Floats  # [pools, channels in, channels out]
    judge: Floats  # [the head's means, its maxima and a 1; units]
    value: Floats  # [units and a 1]


def steps_of(source: int, groups: int, spread: int) -> list[int]:
    """For each of `groups` from `source` on, its taps. With no spread, that is the cell alone."""
    taps = [spread * (row * _ROW + column * GROUP) for row, column in TAPS] if spread else [0]
    return [(source + group) * PLANE + tap for group in range(groups) for tap in taps]


@cache
def tiles_of(height: int, width: int) -> NDArray[np.int64]:
    """[tiles, PAIRS_PER_TILE] places of two cells side by side. An odd row ends off the board."""
    pairs = [_ORIGIN + r * _ROW + c * GROUP for r in range(height) for c in range(0, width, 2)]
    pairs += [_SPARE_PAIR] * (-len(pairs) % PAIRS_PER_TILE)
    return np.array(pairs, np.int64).reshape(-1, PAIRS_PER_TILE)


def new_planes(program: Program) -> NDArray[np.uint8]:
    """Scratch space for one thread and one board shape."""
    groups = (program.layers["target"] + program.layers["groups"])[:-1].max()
    return np.zeros(groups * PLANE, np.uint8)


@kernel
def infer(
    program: Program,
    tiles: NDArray[np.int64],
    planes: NDArray[np.uint8],
    features: Features,
    logits: Floats,
    values: Floats,
) -> None:
    """Fill `logits` [count, cells] and `values` [count] from [count, height, width, PLANES]."""
    count, height, width, _ = features.shape
    layers, factors = program.layers, program.factors.copy()
    head = np.empty((layers[-1].groups, tiles.size * 2, GROUP), np.float32)
    scratch = np.empty(len(program.judge) + len(program.value) + program.pools.shape[1], np.float32)
    for index in range(count):
        _lay_out(planes, features[index], layers[0].target)
        for number in range(len(layers)):
            layer = layers[number]
            if layer.pool != NO_POOL:
                _shift_by_means(program, layer, factors, planes, height, width, scratch)
            _convolve(program, layer, factors, tiles, planes, head, number == len(layers) - 1)
            if width % 2 and number < len(layers) - 1:
                _clear_column(planes, layer, height, width)
        values[index] = _read_head(program, head, height, width, logits[index], scratch)


@lean_kernel
def _lay_out(planes: NDArray[np.uint8], features: Features, groups: int) -> None:
    height, width, _ = features.shape
    words, given = planes.view(np.uint64), features.view(np.uint64)
    for group in range(groups):
        for row in range(height):
            start = (_ORIGIN + group * PLANE + row * _ROW) // GROUP
            for column in range(width):
                words[start + column] = given[row, column, group]


@lean_kernel
def _convolve(
    program: Program,
    layer: Any,
    factors: Floats,
    tiles: NDArray[np.int64],
    planes: NDArray[np.uint8],
    head: Floats,
    is_head: bool,
) -> None:
    """Six pairs of cells share each load of the weights. Only named sums stay in registers."""
    weights, steps = program.weights, program.steps[layer.first_step :][: layer.steps]
    for tile in range(len(tiles)):
        at_a, at_b, at_c = tiles[tile, 0], tiles[tile, 1], tiles[tile, 2]
        at_d, at_e, at_f = tiles[tile, 3], tiles[tile, 4], tiles[tile, 5]
        block = layer.first_weight
        for group in range(layer.groups):
            a = b = c = d = e = f = no_sums()
            for index in range(len(steps)):
                step = steps[index]
                a = add_products(a, planes, at_a + step, weights, block)
                b = add_products(b, planes, at_b + step, weights, block)
                c = add_products(c, planes, at_c + step, weights, block)
                d = add_products(d, planes, at_d + step, weights, block)
                e = add_products(e, planes, at_e + step, weights, block)
                f = add_products(f, planes, at_f + step, weights, block)
                block += GROUP * GROUP
            row = layer.first_factor + group
            if is_head:
                at = (group * len(tiles) + tile) * PAIRS_PER_TILE * LANES
                for pair, sums in enumerate((a, b, c, d, e, f)):
                    store_floats(sums, head, at + pair * LANES, factors, row)
                continue
            target, carry = (layer.target + group) * PLANE, layer.carry
            store_bytes(a, planes, at_a + target, factors, row, carry)
            store_bytes(b, planes, at_b + target, factors, row, carry)
            store_bytes(c, planes, at_c + target, factors, row, carry)
            store_bytes(d, planes, at_d + target, factors, row, carry)
            store_bytes(e, planes, at_e + target, factors, row, carry)
            store_bytes(f, planes, at_f + target, factors, row, carry)


@lean_kernel
def _clear_column(planes: NDArray[np.uint8], layer: Any, height: int, column: int) -> None:
    words = planes.view(np.uint64)
    for group in range(layer.target, layer.target + layer.groups):
        for row in range(height):
            words[(_ORIGIN + group * PLANE + row * _ROW) // GROUP + column] = 0


@lean_kernel
def _shift_by_means(
    program: Program,
    layer: Any,
    factors: Floats,
    planes: NDArray[np.uint8],
    height: int,
    width: int,
    shifts: Floats,
) -> None:
    """Set the layer's biases for this position, from each input's mean over the board."""
    pool, words = program.pools[layer.pool], planes.view(np.uint64)
    even_bytes = np.uint64(0x00FF00FF00FF00FF)
    for output in range(len(pool)):
        shifts[output] = program.factors[layer.first_factor + output // GROUP, BIAS, output % GROUP]
    for group in range(layer.groups):
        for first_row in range(0, height, 13):  # As many rows as four 16-bit sums in a word hold.
            evens = odds = np.uint64(0)
            for row in range(first_row, min(first_row + 13, height)):
                cells = words[(_ORIGIN + (layer.source + group) * PLANE + row * _ROW) // GROUP :]
                for column in range(width):
                    evens += cells[column] & even_bytes
                    odds += cells[column] >> np.uint64(8) & even_bytes
            for channel in range(GROUP):
                total = (odds if channel % 2 else evens) >> np.uint64(channel // 2 * 16)
                mean = np.float32((total & np.uint64(0xFFFF)) / (height * width))
                _add_multiple(shifts, pool[group * GROUP + channel], mean)
    for output in range(len(pool)):
        factors[layer.first_factor + output // GROUP, BIAS, output % GROUP] = shifts[output]


@lean_kernel
def _read_head(
    program: Program, head: Floats, height: int, width: int, logits: Floats, scratch: Floats
) -> float:
    """The head's first group holds the move logits. The rest is pooled into the value."""
    stride, channels = width + width % 2, (len(head) - 1) * GROUP
    summary, units = scratch[: 2 * channels + 1], scratch[2 * channels + 1 :]
    for row in range(height):
        for column in range(width):
            logits[row * width + column] = head[0, row * stride + column, 0]
    for channel in range(channels):
        cells, total, highest = head[1 + channel // GROUP], np.float32(0), np.float32(0)
        for row in range(height):
            part = cells[row * stride :]
            for column in range(width):
                unit = max(part[column, channel % GROUP], np.float32(0))
                total, highest = total + unit, max(highest, unit)
        summary[channel], summary[channels + channel] = total / (height * width), highest
    summary[-1] = 1
    for unit_index in range(len(program.value)):
        units[unit_index] = 0
    for index in range(len(summary)):
        _add_multiple(units, program.judge[index], summary[index])
    value = program.value[-1]
    for index in range(len(program.value) - 1):
        value += max(units[index], 0) * program.value[index]
    return math.tanh(value)


@lean_kernel
def _add_multiple(totals: Floats, row: Floats, times: np.float32) -> None:
    for index in range(len(row)):
        totals[index] += times * row[index]
