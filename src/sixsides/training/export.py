"""The model as an int8 ONNX file.

The graph is in QDQ form with unsigned activations and signed weights. Any ONNX runtime can run it,
and `engine.network_file` reads it for our own kernel.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from sixsides.engine.features import FULL, PLANE_NAMES
from sixsides.engine.lanes import LARGEST_WEIGHT
from sixsides.engine.network_file import INPUTS_KEY, seal
from sixsides.training.hexconv import HexConv
from sixsides.training.model import Block, Model

Span = tuple[float, float]


def export(model: Model, calibration: Iterable[Tensor]) -> bytes:
    """The network file for `model`, scaled to what it computes on batches of real features."""
    inputs, outputs = _measure_spans(model, calibration)
    graph = _Graph()
    planes = graph.node("Cast", "features", to=TensorProto.FLOAT)
    planes = graph.node("Transpose", planes, perm=[0, 3, 1, 2])
    planes = graph.rounded(graph.node("Div", planes, graph.constant(np.float32(FULL))), (0, 1))

    def layer(planes: str, module: nn.Linear, relu: bool) -> str:
        low, high = outputs[module]
        # Rounding into a span that starts at zero is itself the ReLU.
        return graph.rounded(graph.convolution(planes, module), (0 if relu else low, high))

    planes = layer(planes, model.stem, relu=True)
    for block in model.blocks:
        assert isinstance(block, Block)
        inner = layer(planes, block.first, relu=True)
        change = layer(inner, block.second, relu=False)
        if block.pooled is not None:
            mean = graph.rounded(graph.node("GlobalAveragePool", inner), inputs[block.pooled])
            shift = layer(mean, block.pooled, relu=False)
            (low, high), (least, most) = outputs[block.second], outputs[block.pooled]
            change = graph.rounded(graph.node("Add", change, shift), (low + least, high + most))
        planes = graph.rounded(graph.node("Add", planes, change), outputs[block])

    # The heads' outputs stay in float, so that close moves and values stay apart.
    cells = graph.node("Transpose", planes, perm=[0, 2, 3, 1])
    cells = graph.node("Reshape", cells, graph.constant(np.array([0, -1, model.layout.channels])))
    graph.output("logits", graph.node("Flatten", graph.dense(cells, model.moves, outputs=1)))
    head = graph.node("Relu", graph.dense(cells, model.head))
    pools = [graph.node(pool, head, axes=[1], keepdims=0) for pool in ("ReduceMean", "ReduceMax")]
    judged = graph.node("Relu", graph.dense(graph.node("Concat", *pools, axis=1), model.judge))
    values = graph.node("Tanh", graph.dense(judged, model.value))
    graph.output("values", graph.node("Reshape", values, graph.constant(np.array([-1]))))
    return seal(graph.serialised(PLANE_NAMES[: model.layout.planes]))


def _measure_spans(
    model: Model, calibration: Iterable[Tensor]
) -> tuple[dict[nn.Module, Span], dict[nn.Module, Span]]:
    """The range of each layer's inputs, and of its outputs."""
    inputs: dict[nn.Module, Span] = {}
    outputs: dict[nn.Module, Span] = {}

    def widen(module: nn.Module, arguments: tuple[Tensor, ...], result: Tensor) -> None:
        for spans, seen in ((inputs, arguments[0]), (outputs, result)):
            low, high = spans.get(module, (0, 1e-3))
            spans[module] = min(low, seen.min().item()), max(high, seen.max().item())

    watched = [module for module in model.modules() if isinstance(module, nn.Linear | Block)]
    hooks = [module.register_forward_hook(widen) for module in watched]
    with torch.no_grad():
        for features in calibration:
            model(features)
    for hook in hooks:
        hook.remove()
    return inputs, outputs


class _Graph:
    """An ONNX graph under construction. Its methods take and return the names of tensors."""

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._outputs: list[Any] = []
        self._scales: dict[str, np.float32] = {}

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def constant(self, value: Any) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def output(self, name: str, tensor: str) -> None:
        self._nodes.append(helper.make_node("Identity", [tensor], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def rounded(self, tensor: str, span: Span) -> str:
        """The tensor clamped to `span` and held in 256 steps."""
        low, high = span
        scale = np.float32((high - low) / 255)
        steps = self.constant(scale), self.constant(np.uint8(round(-low / scale)))
        name = self.node("DequantizeLinear", self.node("QuantizeLinear", tensor, *steps), *steps)
        self._scales[name] = scale
        return name

    def convolution(self, planes: str, layer: nn.Linear) -> str:
        """A HexConv as a 3x3 convolution with two corners empty, or a Linear as a 1x1."""
        if isinstance(layer, HexConv):
            weight, spread = _array(layer.as_square()), layer.spread
        else:
            weight, spread = _array(layer.weight)[:, :, None, None], 0
        bias = _array(layer.bias)
        scales = np.maximum(np.abs(weight).max((1, 2, 3)), 1e-4) / LARGEST_WEIGHT
        # Where the inputs are all but silent, the bias would not fit its 32 bits.
        scales = np.maximum(scales, np.abs(bias) / (2**30 * self._scales[planes]))
        return self.node(
            "Conv",
            planes,
            self._integers(weight, scales, np.int8),
            self._integers(bias, scales * self._scales[planes], np.int32),
            pads=[spread] * 4,
            dilations=[max(spread, 1)] * 2,
        )

    def dense(self, tensor: str, layer: nn.Linear, outputs: int | None = None) -> str:
        product = self.node("MatMul", tensor, self.constant(_array(layer.weight)[:outputs].T))
        return self.node("Add", product, self.constant(_array(layer.bias)[:outputs]))

    def serialised(self, inputs: tuple[str, ...]) -> bytes:
        shape: list[str | int] = ["count", "height", "width", len(inputs)]
        features = helper.make_tensor_value_info("features", TensorProto.UINT8, shape)
        graph = helper.make_graph(
            self._nodes, "sixsides", [features], self._outputs, self._constants
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        helper.set_model_props(model, {INPUTS_KEY: ",".join(inputs)})
        return bytes(model.SerializeToString())

    def _integers(self, array: Any, scales: Any, kind: type[np.signedinteger[Any]]) -> str:
        """A constant stored as integers, with a scale for each output channel."""
        stored = np.rint(array.T / scales).T.astype(kind)
        parts = stored, scales.astype(np.float32), np.zeros(len(scales), kind)
        return self.node("DequantizeLinear", *map(self.constant, parts), axis=0)


def _array(parameter: Tensor) -> Any:
    return parameter.detach().cpu().numpy()
