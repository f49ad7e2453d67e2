"""These run on the CPU, and again on a GPU where there is one."""

import copy
import gc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import numpy as np
import pytest
import torch
from torch.nn import functional
from torch.nn.utils import parameters_to_vector

from sixsides.engine.features import PLANES
from sixsides.runtime.workers import start_workers
from sixsides.training.cudnn import rectified_convolution
from sixsides.training.evaluators import serve_learner
from sixsides.training.folder import RunFolder
from sixsides.training.hexconv import HexConv
from sixsides.training.learner import Learner, Pace
from sixsides.training.model import Layout, Model
from sixsides.training.plans import PLANS
from sixsides.training.run import Trainer
from sixsides.training.samples import Batch
from sixsides.training.serving import by_server, serve
from sixsides.training.settings import NetworkSize, Settings, parse_sizes

CPU = torch.device("cpu")
PLAN = replace(PLANS["cuda"], largest_table=16, batch_size=32, shift_seconds=0.1, round_seconds=0.2)


@pytest.fixture(params=["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"])
def device(request):
    gc.collect()  # A graph must not be freed while another is being recorded.
    return torch.device(request.param)


def noisy_model():
    torch.manual_seed(0)
    model = Model(Layout.of(3, 16))
    for parameter in model.parameters():
        parameter.data += 0.03 * torch.randn_like(parameter)
    return model


def random_batch(rng, height, width):
    shape = 32, height, width
    samples = Batch.blank(*shape).samples._replace(
        policies=rng.dirichlet([0.05] * height * width, 32).reshape(shape).astype(np.float16),
        move_values=rng.choice([np.nan, 0.5], shape).astype(np.float16),
        values=rng.random(32).astype(np.float16),
    )
    return Batch(rng.integers(256, size=(*shape, PLANES), dtype=np.uint8), samples)


def distance(found, expected):
    return ((found.cpu() - expected).norm() / expected.norm()).item()


@pytest.fixture
def plain_cudnn(monkeypatch, device):
    def add_relu(planes, weight, residual, share, bias, *geometry):
        return (functional.conv2d(planes, weight, bias, *geometry) + share * residual).relu()

    if device == CPU:
        monkeypatch.setattr(torch, "cudnn_convolution_add_relu", add_relu)
        monkeypatch.setattr(
            torch, "cudnn_convolution_relu", lambda *a: functional.conv2d(*a).relu()
        )


@pytest.mark.usefixtures("plain_cudnn")
@pytest.mark.parametrize("spread", [1, 3])
@pytest.mark.parametrize("has_residual", [False, True])
def test_the_fused_convolution_and_its_gradients_match_the_plain_one(device, spread, has_residual):
    def results(layer, convolve, *given):
        planes, residual = (each.requires_grad_() for each in given)
        output = convolve(planes, residual if has_residual else None)
        inputs = [planes, *layer.parameters(), *[residual] * has_residual]
        return output, *torch.autograd.grad(output.square().sum(), inputs)

    def fused(planes, residual):
        torch.full_like(planes, torch.nan)  # The output will be given this memory.
        return rectified_convolution(planes, twin.as_square(), twin.bias, residual, spread)

    layer, given = HexConv(16, 16, spread), torch.randn(2, 8, 5, 7, 16)
    twin = copy.deepcopy(layer).to(device)
    found = results(twin, fused, *given.clone().to(device))
    assert max(map(distance, found, results(layer, layer.rectified, *given))) < 0.01


def test_replayed_steps_go_where_the_cpus_go(device, rng):
    learner, plain = Learner(noisy_model(), device), Learner(noisy_model(), CPU)
    plain.precision, start = torch.float32, parameters_to_vector(plain.model.parameters()).detach()
    learner.warm_up([Batch.blank(32, 5, 5)])
    assert distance(parameters_to_vector(learner.model.parameters()), start) < 1e-6
    for rate in (0.002, 0.01, 0.0, 0.005, 0.01):
        batches = [random_batch(rng, 5, 5), random_batch(rng, 4, 6)]
        found, expected = (each.learn(batches, Pace(rate, 3)) for each in (learner, plain))
        assert found.losses == pytest.approx(expected.losses, rel=0.03)
    moved = (parameters_to_vector(each.average.parameters()).cpu() for each in (learner, plain))
    assert distance(*(weights - start for weights in moved)) < 0.4


def test_actors_get_their_own_answers_from_the_latest_weights(device, rng):
    learner, reference = Learner(Model(Layout.of(3, 16)), device), noisy_model()
    shapes = [(count, *shape, PLANES) for count in (1, 9, 16) for shape in ((5, 5), (4, 6))] * 4
    tables = [rng.integers(256, size=shape, dtype=np.uint8) for shape in shapes]

    def act(features):
        with opener() as evaluate:
            return [evaluate(features) for _ in range(5)][-1]

    with serve_learner(learner, {(5, 5), (6, 4)}, PLAN) as publish, ThreadPoolExecutor(8) as actors:
        learner.average.load_state_dict(reference.state_dict())
        opener = publish()
        answers = [*actors.map(act, tables)]
    for features, (logits, values) in zip(tables, answers, strict=True):
        expected = reference(torch.from_numpy(features))
        np.testing.assert_allclose(logits, expected.logits.detach(), atol=0.02)
        np.testing.assert_allclose(values, expected.values.tanh().detach(), atol=0.01)


def test_the_servers_failure_reaches_the_actor():
    def broken(_features):
        raise RuntimeError("out of memory")

    with (
        serve([broken], PLAN) as address,
        by_server(address) as evaluate,
        pytest.raises(RuntimeError, match="out of memory"),
    ):
        evaluate(np.zeros((1, 3, 3, PLANES), np.uint8))


def test_a_run_teaches_its_pupil_with_actors_in_other_processes(tmp_path, device):
    settings = Settings(
        60, parse_sizes("5,4x3"), blocks=1, channels=16, pupils=(NetworkSize(1, 8),)
    )
    trainer = Trainer(RunFolder(tmp_path), None, settings, replace(PLAN, device=device.type))
    stop = Event()
    with start_workers(2) as workers:
        for finished in trainer.run(workers, stop):
            if "1x8 policy" in finished.losses:
                stop.set()
    assert all(learner.model.blocks[0].second.weight.any() for learner in trainer.school.learners)
