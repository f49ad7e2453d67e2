"""Network files: sealed ONNX models, and how one becomes a program for the kernel.

The graph is the one that `training.export` writes. Its convolutions are the stem, then each block's
first, second and perhaps pooled one. Its products are the moves, the head, the judge and the value.
"""

import re
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sixsides.engine.features import PLANE_NAMES
from sixsides.engine.inference import LAYER, NO_POOL, TAPS, Floats, Program, steps_of
from sixsides.engine.lanes import GROUP, INPUT_OFFSET, LARGEST_WEIGHT, packed
from sixsides.engine.onnx_reading import OnnxModel, read_onnx
from sixsides.errors import SixsidesError

FORMAT = 2
INPUTS_KEY = "inputs"
"""The model's metadata names its planes under this key. Format 1 had the first 24, unnamed."""

# After the model comes one more field of its protobuf message: its `doc_string` (field 6, 27
# bytes), which holds the format and a checksum of all before it. Damaged weights would play on.
_SEAL = b"\x32\x1bsixsides-network-%d %08x"
_SEAL_LENGTH = len(_SEAL % (FORMAT, 0))


class NetworkError(SixsidesError):
    """A network file is missing or damaged, or needs what this version lacks."""


class _Convolution(NamedTuple):
    weights: Floats  # [outputs, taps, inputs]
    biases: Floats
    spread: int
    unit: float
    """What 1 stands for in the bytes that it reads."""


def seal(model: bytes, version: int = FORMAT) -> bytes:
    """Make a serialised ONNX model into a network file."""
    return model + _SEAL % (version, crc32(model))


def read_program(content: bytes) -> Program:
    """Raises NetworkError with the words that follow the file's name."""
    marked = re.search(rb"sixsides-network-(\d) ", content[-_SEAL_LENGTH:])
    if not marked:
        raise NetworkError(
            "is not a Sixsides network, such as a run's master.onnx, or is cut short"
        )
    if (version := int(marked[1])) > FORMAT:
        raise NetworkError(f"has format {version}: it needs a newer Sixsides")
    if content != seal(content[:-_SEAL_LENGTH], version):
        raise NetworkError("is damaged: its checksum is wrong")
    model = read_onnx(content)
    inputs = model.metadata[INPUTS_KEY].split(",") if version > 1 else PLANE_NAMES[:24]
    if unknown := [name for name in inputs if name not in PLANE_NAMES]:
        raise NetworkError(f"needs the input {unknown[0]!r}, which this Sixsides does not compute")

    (stem, *trunk), unit, dense = _read_graph(model)
    places = [PLANE_NAMES.index(name) for name in inputs]
    weights = np.zeros((*stem.weights.shape[:2], max(places) + 1), np.float32)
    weights[..., places] = stem.weights
    moves, head, judge, value = dense
    # The moves get a group of their own, ahead of the head's.
    both = np.concatenate([_whole_groups(moves.T, 0), head.T])
    last = _Convolution(both[:, None, :-1], both[:, -1], 0, unit)
    return _assemble([stem._replace(weights=weights), *trunk, last], judge, value.ravel())


def _read_graph(model: OnnxModel) -> tuple[list[_Convolution], float, list[Floats]]:
    """The convolutions, the trunk's last unit, and each product's weights over its biases."""
    constants, makers = model.constants, {node.output: node for node in model.nodes}

    def unit_of(name: str) -> float:
        return float(constants[makers[name].inputs[1]])

    def floats_of(name: str) -> Any:
        integers, scales = (constants[part] for part in makers[name].inputs[:2])
        return (integers.T * scales).T.astype(np.float32)

    convolutions, dense, unit = [], [], 0.0
    for operator, (source, *others), _, attributes in model.nodes:
        maker = makers[source].operator if source in makers else None
        if operator == "Conv":
            (square, biases), spread = map(floats_of, others), attributes["pads"][0]
            taps = [(1 + row, 1 + column) for row, column in TAPS] if spread else [(0, 0)]
            weights = np.stack([square[:, :, row, column] for row, column in taps], axis=1)
            convolutions.append(_Convolution(weights, biases, spread, unit_of(source)))
        elif (operator, maker) == ("Transpose", "DequantizeLinear"):
            unit = unit_of(source)
        elif (operator, maker) == ("Add", "MatMul"):
            dense.append(np.vstack([constants[makers[source].inputs[1]], constants[others[0]]]))
    return convolutions, unit, dense


def _assemble(convolutions: list[_Convolution], judge: Floats, value: Floats) -> Program:
    """The planes hold the inputs, then the trunk, then a block's inner units."""
    chain: list[tuple[_Convolution, _Convolution | None]] = []
    for convolution in convolutions:
        if convolution.spread or convolution is convolutions[-1]:
            chain.append((convolution, None))
        else:
            chain[-1] = chain[-1][0], convolution
    channels, _, inputs = _whole_groups(convolutions[0].weights, 0, 2).shape
    trunk, inner = inputs // GROUP, (inputs + channels) // GROUP

    layers = np.zeros(len(chain), LAYER)
    weights: list[NDArray[np.int8]] = []
    steps: list[int] = []
    factors: list[Floats] = []
    pools: list[Floats] = []
    for number, (convolution, pooled) in enumerate(chain):
        is_head, is_second = number == len(chain) - 1, number > 0 and number % 2 == 0
        source = inner if is_second else trunk if number else 0
        unit = 1.0 if is_head else chain[number + 1][0].unit
        # Adding a half makes rounding down round to the nearest.
        biases = convolution.biases / unit + (0 if is_head else 0.5)
        if pooled:
            biases = biases + pooled.biases / unit
            pools.append(_whole_groups(pooled.weights[:, 0].T * convolution.unit / unit, 0, 1))
        integers, layer_factors = _quantised(convolution.weights * convolution.unit / unit, biases)
        layer_steps = steps_of(source, integers.shape[1], convolution.spread)
        layers[number] = (
            sum(map(len, weights)),
            len(steps),
            len(layer_steps),
            sum(map(len, factors)),
            len(layer_factors),
            inner if number % 2 else trunk,
            source,
            len(pools) - 1 if pooled else NO_POOL,
            chain[number - 1][0].unit / unit if is_second else 0,
        )
        weights.append(packed(integers.reshape(len(integers), -1)))
        steps += layer_steps
        factors.append(layer_factors)
    return Program(
        layers,
        np.concatenate(weights),
        np.array(steps, np.int64),
        np.concatenate(factors),
        np.array(pools, np.float32).reshape(-1, channels, channels),
        np.ascontiguousarray(judge),
        value,
    )


def _quantised(weights: Floats, biases: Floats) -> tuple[Any, Floats]:
    """Integers [outputs, groups of inputs, taps, GROUP], and the factors that restore them."""
    weights = _whole_groups(weights, 0, 2)
    gains = np.maximum(np.abs(weights).max((1, 2)), 1e-20) / LARGEST_WEIGHT
    integers = np.rint(weights / gains[:, None, None]).astype(np.int8)
    biases = _whole_groups(biases, 0) + INPUT_OFFSET * gains * integers.sum((1, 2))
    factors = np.stack([gains.reshape(-1, GROUP), biases.reshape(-1, GROUP)], axis=1)
    by_group = integers.reshape(*integers.shape[:2], -1, GROUP).swapaxes(1, 2)
    return by_group, factors.astype(np.float32)


def _whole_groups(array: Any, *axes: int) -> Any:
    missing = [-length % GROUP * (axis in axes) for axis, length in enumerate(array.shape)]
    return np.pad(array, [(0, count) for count in missing])
