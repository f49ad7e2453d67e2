"""The nodes and constants of an ONNX model, by the field numbers of `onnx.proto`.

The `onnx` package does this too, but importing it took 0.5 s, as long as all the rest of a start.
"""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet
from numpy.typing import NDArray

_ELEMENT_TYPES = {1: "<f4", 2: "u1", 3: "i1", 6: "<i4", 7: "<i8"}


class Node(NamedTuple):
    operator: str
    inputs: list[str]
    output: str
    attributes: dict[str, list[int]]


class OnnxModel(NamedTuple):
    nodes: list[Node]
    constants: dict[str, NDArray[Any]]
    metadata: dict[str, str]


def read_onnx(content: bytes) -> OnnxModel:
    model = _fields(content)
    graph = _fields(model[7][0])
    metadata = {entry[1][0].decode(): entry[2][0].decode() for entry in map(_fields, model[14])}
    return OnnxModel([*map(_node, graph[1])], dict(map(_constant, graph[5])), metadata)


def _node(message: bytes) -> Node:
    node = _fields(message)
    attributes = {given[1][0].decode(): given[8] for given in map(_fields, node[5])}
    inputs = [name.decode() for name in node[1]]
    return Node(node[4][0].decode(), inputs, node[2][0].decode(), attributes)


def _constant(message: bytes) -> tuple[str, NDArray[Any]]:
    tensor = _fields(message)
    elements = np.frombuffer(tensor[9][0], _ELEMENT_TYPES[tensor[2][0]])
    return tensor[8][0].decode(), elements.reshape(tensor[1])


def _fields(message: bytes) -> dict[int, list[Any]]:
    by_number = defaultdict(list)
    for field in UnknownFieldSet(Empty.FromString(message)):
        by_number[field.field_number].append(field.data)
    return by_number
