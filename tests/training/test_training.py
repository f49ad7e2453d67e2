import io
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

import numpy as np
import pytest
import torch
from torch.nn.utils import parameters_to_vector

from processes import in_process
from sixsides.arena.sprt import Sprt
from sixsides.engine.network import SHIPPED_NETWORK, load_network
from sixsides.errors import SixsidesError
from sixsides.runtime.workers import THIS_PROCESS
from sixsides.training import checkpoint, gate
from sixsides.training.checkpoint import CheckpointError, History, load_checkpoint, portable_file
from sixsides.training.curriculum import rate_share_at
from sixsides.training.evaluators import by_pytorch
from sixsides.training.export import export
from sixsides.training.folder import RunFolder
from sixsides.training.learner import AVERAGE_OVER_STEPS, Learner
from sixsides.training.model import Layout, Model
from sixsides.training.plans import PLANS
from sixsides.training.run import Trainer
from sixsides.training.samples import Batch, count, features_of
from sixsides.training.settings import Settings, parse_sizes
from training_games import self_play

LATEST = Path(__file__).parents[2] / "checkpoints/latest.pt"
RELEASED_RUN = Path(__file__).parents[1] / "released/run-93b4737"
CPU = torch.device("cpu")
TINY = Settings(60, parse_sizes("5,4x3"), blocks=1, channels=8, effort=1, seed=0)
BRISK = replace(PLANS["cpu"], shift_seconds=0.05, round_seconds=0.1)
MOMENT = ["--minutes", 0, "--sizes", 4, "--workers", 1, "--json"]


def trained(folder, settings=TINY, plan=BRISK):
    """A trainer that has taken three steps, and saved them."""
    trainer = Trainer(RunFolder(folder), None, settings, plan)
    goal = trainer.history.steps + 3
    next(r for r in trainer.run(THIS_PROCESS, Event()) if r.history.steps >= goal)
    return trainer


def test_learning_lowers_every_loss(rng):
    torch.manual_seed(0)
    learner, batch = Learner(Model(Layout.of(1, 16)), CPU), Batch.of(*self_play(5, 5, 40, rng))
    first, *_, last = (learner.learn([batch], 0.01) for _ in range(60))
    assert all(last[name] < 0.9 * first[name] for name in first)


def test_the_weights_that_play_follow_those_that_learn(rng):
    learner = Learner(Model(Layout.of(1, 8)), CPU)
    before = parameters_to_vector(learner.average.parameters())
    learner.learn([Batch.of(*self_play(5, 5, 5, rng))], 0.1)
    latest, mean = (parameters_to_vector(m.parameters()) for m in (learner.model, learner.average))
    assert (latest - before).abs().max() > 0.01
    torch.testing.assert_close(mean, before + (latest - before) / AVERAGE_OVER_STEPS)


def test_the_repositorys_checkpoint_is_small_alive_and_ready_to_go_on():
    learner, _, samples = load_checkpoint(LATEST, CPU)
    assert [*LATEST.parent.iterdir()] == [LATEST]
    assert LATEST.stat().st_size < 8 * 2**20
    assert learner.model.layout.reach >= 18
    assert count(samples) > 32_000
    shares = []
    for block in learner.average.blocks:
        block.first.register_forward_hook(
            lambda _, __, units: shares.append((units > 0).flatten(0, 2).any(0).float().mean())
        )
    [boards] = [part.boards[:100] for part in samples if part.shape == (11, 11)]
    learner.average(torch.from_numpy(features_of(boards)))
    assert min(shares) > 0.8


def test_an_abandoned_run_resumes_with_all_that_it_had(tmp_path):
    first = trained(tmp_path)
    second = Trainer(RunFolder(tmp_path), LATEST, TINY, BRISK)
    assert second.history == first.history
    assert len(second.curriculum.window) == len(first.curriculum.window)
    states = [trainer.learner.state() for trainer in (first, second)]
    torch.testing.assert_close(*(state["optimisers"][0]["state"] for state in states))
    torch.testing.assert_close(*(state["average"] for state in states))


def test_a_gpus_plan_works_on_a_cpu(tmp_path):
    plan = replace(
        PLANS["cuda"],
        device="cpu",
        evaluator_of=partial(by_pytorch, device="cpu"),
        batch_size=32,
        shift_seconds=0.05,
        round_seconds=0.1,
    )
    assert trained(tmp_path, plan=plan).learner.model.blocks[0].second.weight.any()


def test_a_rehearsal_reports_its_games_and_keeps_nothing(tmp_path):
    done = in_process("train", "--rehearse", "--folder", tmp_path / "run", *MOMENT)
    report = json.loads(done.stdout)
    assert report["finished_games"]["4x4"] > 0
    assert report["games_in_flight"] == PLANS["cuda"].table_size
    assert not [*tmp_path.iterdir()]


def test_a_run_of_the_first_format_goes_on_with_its_weights_and_samples(tmp_path):
    folder = Path(shutil.copytree(RELEASED_RUN, tmp_path / "run"))
    saved = torch.load(folder / "checkpoint.pt", weights_only=True)
    learner, history, _ = load_checkpoint(folder / "checkpoint.pt", CPU)
    torch.testing.assert_close(learner.state()["model"], saved["model"])
    assert history.core_hours == pytest.approx(sum(saved["history"]["hours"].values()))

    trainer = Trainer(RunFolder(folder), None, replace(TINY, blocks=None, channels=None), BRISK)
    assert len(trainer.curriculum.window) == history.positions
    shown = features_of(trainer.curriculum.window.draw(16, np.random.default_rng(0)).boards)
    logits = trainer.learner.average(torch.from_numpy(shown)).logits.numpy()
    assert np.abs(load_network(folder / "master.onnx")(shown)[0] - logits).mean() < 0.01


@pytest.mark.parametrize(
    ("room", "is_whole"), [(400_000, True), (200_000, False), (100_000, False)]
)
def test_a_portable_checkpoint_keeps_the_newest_samples(tmp_path, monkeypatch, rng, room, is_whole):
    monkeypatch.setattr(checkpoint, "PORTABLE_BYTES", room)
    learner, path = Learner(Model(Layout.of(2, 16)), CPU), tmp_path / "portable.pt"
    [part], [newest] = self_play(7, 7, 40, rng), self_play(4, 4, 5, rng)
    noisy = [[part._replace(policies=rng.random(part.policies.shape))] for _ in range(200)]
    path.write_bytes(portable_file(learner, History(), [*noisy, [newest]]))
    assert 0.8 * room < path.stat().st_size < room + 2000
    assert ("model" in torch.load(path, weights_only=True)) == is_whole
    loaded = load_checkpoint(path, CPU)
    np.testing.assert_array_equal(loaded.samples[-1].boards, newest.boards)
    weights = (each.state()["average"] for each in (loaded.learner, learner))
    torch.testing.assert_close(*weights, atol=1e-3, rtol=0)


def test_a_network_cannot_shrink(tmp_path):
    with pytest.raises(SixsidesError, match="can only grow"):
        Trainer(RunFolder(tmp_path), LATEST, replace(TINY, channels=None), BRISK)


def test_a_file_that_is_no_checkpoint_is_named_and_left_alone(tmp_path):
    def saved(value):
        content = io.BytesIO()
        torch.save(value, content)
        return content.getvalue()

    for content, cause in (
        (LATEST.read_bytes()[:100_000], "is damaged"),
        (b"(;FF[4]GM[11])", "is not a checkpoint"),
        (saved({"format": 1, "weights": torch.zeros(3)}), "is not a checkpoint"),
        (saved(torch.nn.Linear(1, 1)), "is not a checkpoint"),
    ):
        (tmp_path / "checkpoint.pt").write_bytes(content)
        with pytest.raises(CheckpointError, match=cause):
            Trainer(RunFolder(tmp_path), None, TINY, BRISK)
        assert (tmp_path / "checkpoint.pt").read_bytes() == content


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """Its shipped network knows nothing, and its gate is quick."""
    monkeypatch.setattr(gate, "SIZES", (9,))
    monkeypatch.setattr(gate, "SECONDS", 0.001)
    monkeypatch.setattr(gate, "TEST", Sprt(0, 300))
    network = tmp_path / "clone/src/sixsides/engine/master.onnx"
    network.parent.mkdir(parents=True)
    shown = torch.from_numpy(features_of(np.zeros((1, 5, 5), np.int8)))
    network.write_bytes(export(Model(Layout.of(1, 8)), [shown]))
    return gate.Repository(tmp_path / "clone")


def ship(run, clone, *options):
    common = ["--folder", run, "--repository", clone.root, "--jobs", 1, "--seed", 0, "--json"]
    done = in_process("ship", *common, *options)
    return [*map(json.loads, done.stdout.splitlines())] or done.stderr


def test_a_run_goes_on_from_the_repository_and_ships_once_it_passes(tmp_path, clone):
    run, before = tmp_path / "run", clone.network.read_bytes()
    done = in_process("train", "--folder", run, "--start", LATEST, "--gate-games", 2, *MOMENT)
    history, gated = map(json.loads, done.stdout.splitlines())
    assert history["rounds"] > load_checkpoint(LATEST, CPU).history.rounds
    assert (sum(gated["wins"]), gated["sprt"]["accepted"], gated["passed"]) == (2, None, False)

    assert ship(run, clone, "--gate-games", 2)[-1]["network"] is None
    assert clone.network.read_bytes() == before
    assert count(load_checkpoint(clone.checkpoint, CPU).samples) > 32_000

    gated, shipped = ship(run, clone)
    assert (gated["passed"], shipped["network"]) == (True, str(clone.network))
    assert clone.network.read_bytes() == (run / "master.onnx").read_bytes()


def test_a_network_that_is_shown_to_be_weaker_does_not_ship(tmp_path, clone):
    trained(run := tmp_path / "run")
    clone.network.rename(RunFolder(run).network)
    shutil.copy(SHIPPED_NETWORK, clone.network)
    gated, shipped = ship(run, clone)
    assert (gated["sprt"]["accepted"], gated["passed"], shipped["network"]) == ("low", False, None)
    assert clone.network.read_bytes() == SHIPPED_NETWORK.read_bytes()


def test_a_pass_is_good_for_those_two_networks_alone(tmp_path, clone):
    run = RunFolder(tmp_path)
    shutil.copy(SHIPPED_NETWORK, run.network)
    passage = gate.Gate(run, clone.network)
    passage.record(False)
    assert not passage.has_passed()
    passage.record(True)
    assert passage.has_passed()
    shutil.copy(clone.network, run.network)
    assert not passage.has_passed()


def test_a_young_run_does_not_replace_an_older_checkpoint(tmp_path, clone):
    trained(tmp_path / "run")
    clone.checkpoint.parent.mkdir()
    shutil.copy(LATEST, clone.checkpoint)
    assert "has learnt from more positions" in ship(tmp_path / "run", clone)
    assert clone.checkpoint.read_bytes() == LATEST.read_bytes()


def test_training_imports_nothing_of_the_server_and_an_actor_no_pytorch():
    script = (
        "import sys, sixsides.training.actor; print('torch' in sys.modules);"
        "import sixsides.training.run, sixsides.training.gate, sixsides.cli.main as cli;"
        "cli.build_app(); print(*{'fastapi', 'pydantic', 'uvicorn'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_the_rate_starts_doubled_and_halves_again_by_ten_million_positions():
    shares = [rate_share_at(positions) for positions in (0, 100_000, 2_500_000, 10_000_000)]
    assert shares == pytest.approx([2, 1.5, 1, 0.5], abs=0.04)
