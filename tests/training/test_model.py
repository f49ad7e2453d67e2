import numpy as np
import pytest
import torch
from onnxruntime import InferenceSession
from torch.nn import functional

from sixsides.engine.features import PLANES
from sixsides.engine.inference import TAPS
from sixsides.engine.network import Network
from sixsides.hex.board import DIRECTIONS
from sixsides.training.export import export
from sixsides.training.hexconv import HexConv
from sixsides.training.model import WIDE, Layout, Model
from sixsides.training.muon import LONGEST_WEIGHTS, Muon


@pytest.fixture
def model():
    return noisy_model(Layout.of(3, 20))


def noisy_model(layout):
    torch.manual_seed(0)
    model = Model(layout)
    for parameter in model.parameters():
        parameter.data += 0.05 * torch.randn_like(parameter)
    return model


def features(*shape):
    return torch.randint(256, (*shape, PLANES), dtype=torch.uint8)


def test_the_taps_are_a_cell_and_its_neighbours():
    assert set(TAPS) == {(0, 0)} | {(down, across) for across, down in DIRECTIONS}


@pytest.mark.parametrize("spread", [1, 3])
def test_hexconv_and_its_gradients_match_an_ordinary_convolution(spread):
    layer = HexConv(3, 5, spread).double()
    planes = torch.randn(3, 4, 6, 3, dtype=torch.double, requires_grad=True)
    square = torch.zeros(5, 3, 3, 3, dtype=torch.double)
    for tap, (row, column) in enumerate(TAPS):
        square[:, :, 1 + row, 1 + column] = layer.weight.view(5, 7, 3)[:, tap]
    plain = functional.conv2d(planes.permute(0, 3, 1, 2), square, layer.bias, 1, spread, spread)
    inputs = planes, layer.weight, layer.bias
    expected = plain.permute(0, 2, 3, 1), torch.autograd.grad(plain.square().sum(), inputs)
    result = layer(planes)
    gradients = torch.autograd.grad(result.square().sum(), inputs)
    torch.testing.assert_close((result, gradients), expected)


def test_a_grown_model_gives_the_same_answers():
    model, shown = noisy_model(Layout(("plain", "pooling"), 12, planes=24)), features(2, 5, 7)
    larger = model.grown(8, 24)
    torch.testing.assert_close(larger(shown), model(shown))
    assert (larger.layout.planes, larger.layout.kinds.count(WIDE)) == (PLANES, 2)


def test_a_model_sees_as_far_as_its_layout_says():
    layout = Layout(("plain", WIDE), 16)
    model, shown = noisy_model(layout), features(1, 3, 19)
    changed = shown.clone()
    changed[:, :, 0] ^= 255
    moved = (model(shown).logits - model(changed).logits).view(3, 19).abs().sum(0)
    assert moved.nonzero().max() == layout.reach == 8


@pytest.mark.parametrize("shape", [(5, 9), (1, 1), (2, 19), (19, 19), (12, 8)])
def test_the_kernel_and_onnx_runtime_follow_the_float_model(model, shape):
    shown = features(8, *shape)
    content = export(model, [shown])
    with torch.no_grad():
        exact = model(shown)
    by_runtime = InferenceSession(content).run(["logits", "values"], {"features": shown.numpy()})
    spread = 0.1 if shape == (1, 1) else exact.logits.std()  # One cell has hardly any.
    for logits, values in (Network(content)(shown.numpy()), by_runtime):
        assert np.abs(logits - exact.logits.numpy()).mean() < 0.06 * spread
        assert np.abs(values - exact.values.tanh().numpy()).max() < 0.03


def test_a_silent_block_is_exported_faithfully(model):
    model.blocks[0].first.bias.data -= 100
    model.blocks[0].second.weight.data *= 1e-4
    model.blocks[0].second.bias.data += 1
    test_the_kernel_and_onnx_runtime_follow_the_float_model(model, (5, 9))


def test_muon_neither_shifts_a_layers_outputs_nor_lets_its_weights_grow():
    """The loss wants every output lower, which plain Muon would grant until all were dead."""
    torch.manual_seed(0)
    layer, planes = HexConv(8, 8), torch.rand(8, 15, 15, 8)
    muon = Muon([layer])
    muon.param_groups[0]["lr"] = 0.05
    for _ in range(200):
        layer.zero_grad()
        layer.rectified(planes).mean().backward()
        muon.step()
    assert (layer(planes) > 0).flatten(0, 2).any(0).sum() >= 4
    assert layer.weight.norm(dim=1).max() <= LONGEST_WEIGHTS + 1e-4
