import io
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.metadata import requires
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
from sixsides.training.curriculum import averaged_steps_at, rate_share_at
from sixsides.training.export import export
from sixsides.training.folder import RunFolder
from sixsides.training.learner import Learner, Pace, Role
from sixsides.training.model import Layout, Model
from sixsides.training.plans import PLANS
from sixsides.training.run import Trainer
from sixsides.training.samples import Batch, count, features_of
from sixsides.training.school import School
from sixsides.training.settings import NetworkSize, Settings, parse_sizes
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
    first, *_, last = (learner.learn([batch], Pace(0.01)).losses for _ in range(60))
    assert all(last[name] < 0.9 * first[name] for name in first)


def test_the_weights_that_play_follow_those_that_learn(rng):
    learner = Learner(Model(Layout.of(1, 8)), CPU)
    before = parameters_to_vector(learner.average.parameters())
    learner.learn([Batch.of(*self_play(5, 5, 5, rng))], Pace(0.1, averaged_steps=50))
    latest, mean = (parameters_to_vector(m.parameters()) for m in (learner.model, learner.average))
    assert (latest - before).abs().max() > 0.01
    torch.testing.assert_close(mean, before + (latest - before) / 50)


def test_the_repositorys_checkpoint_is_small_alive_and_ready_to_go_on():
    school, _, samples = load_checkpoint(LATEST, CPU)
    learner = school.to_ship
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
    states = [trainer.school.teacher.state() for trainer in (first, second)]
    torch.testing.assert_close(*(state["optimisers"][0]["state"] for state in states))
    torch.testing.assert_close(*(state["average"] for state in states))


def test_a_rehearsal_reports_its_games_and_keeps_nothing(tmp_path):
    done = in_process("train", "--rehearse", "--folder", tmp_path / "run", *MOMENT)
    report = json.loads(done.stdout)
    assert report["finished_games"]["4x4"] > 0
    assert report["games_in_flight"] == PLANS["cuda"].largest_table
    assert not [*tmp_path.iterdir()]


def test_a_run_of_the_first_format_goes_on_with_its_weights_and_samples(tmp_path):
    folder = Path(shutil.copytree(RELEASED_RUN, tmp_path / "run"))
    saved = torch.load(folder / "checkpoint.pt", weights_only=True)
    school, history, _ = load_checkpoint(folder / "checkpoint.pt", CPU)
    torch.testing.assert_close(school.teacher.state()["model"], saved["model"])
    assert history.core_hours == pytest.approx(sum(saved["history"]["hours"].values()))

    trainer = Trainer(RunFolder(folder), None, replace(TINY, blocks=None, channels=None), BRISK)
    assert len(trainer.curriculum.window) == history.positions
    shown = features_of(trainer.curriculum.window.draw(16, np.random.default_rng(0)).boards)
    logits = trainer.school.teacher.average(torch.from_numpy(shown)).logits.numpy()
    assert np.abs(load_network(folder / "master.onnx")(shown)[0] - logits).mean() < 0.01


@pytest.mark.parametrize(
    ("room", "is_whole"), [(500_000, True), (200_000, False), (100_000, False)]
)
def test_a_portable_checkpoint_keeps_the_newest_samples(tmp_path, monkeypatch, rng, room, is_whole):
    monkeypatch.setattr(checkpoint, "PORTABLE_BYTES", room)
    pupil, path = Learner(Model(Layout.of(1, 8)), CPU, Role.PUPIL), tmp_path / "portable.pt"
    school = School(Learner(Model(Layout.of(2, 16)), CPU), [pupil])
    [part], [newest] = self_play(7, 7, 40, rng), self_play(4, 4, 5, rng)
    noisy = [[part._replace(policies=rng.random(part.policies.shape))] for _ in range(200)]
    path.write_bytes(portable_file(school, History(), [*noisy, [newest]]))
    assert 0.8 * room < path.stat().st_size < room + 2000
    assert ("model" in torch.load(path, weights_only=True)) == is_whole
    loaded = load_checkpoint(path, CPU)
    np.testing.assert_array_equal(loaded.samples[-1].boards, newest.boards)
    weights = ([each.state()["average"] for each in s.learners] for s in (loaded.school, school))
    torch.testing.assert_close(*weights, atol=1e-3, rtol=0)


def test_a_network_cannot_shrink(tmp_path):
    with pytest.raises(SixsidesError, match="can only grow"):
        Trainer(RunFolder(tmp_path), LATEST, replace(TINY, channels=None), BRISK)


def test_pupils_are_kept_and_exported_and_the_first_would_ship(tmp_path):
    sizes = NetworkSize(1, 8), NetworkSize(2, 8)
    trained(tmp_path, replace(TINY, blocks=2, channels=16, pupils=sizes))
    as_it_was, folder = replace(TINY, blocks=None, channels=None), RunFolder(tmp_path)
    for chosen, expected in ((None, sizes), (sizes[1:], sizes[1:])):
        trainer = Trainer(folder, None, replace(as_it_was, pupils=chosen), BRISK)
        assert tuple(pupil.size for pupil in trainer.school.pupils) == expected
        assert all(pupil.model.blocks[0].second.weight.any() for pupil in trainer.school.pupils)
        trainer.save_networks()
        assert folder.network.read_bytes() == folder.pupil(expected[0]).read_bytes()


def test_a_pupil_takes_over_only_where_its_teacher_is_not_lost(tmp_path):
    first = trained(tmp_path / "old", replace(TINY, channels=16, pupils=(NetworkSize(1, 8),)))
    old, new = RunFolder(tmp_path / "old"), RunFolder(tmp_path / "new")
    [learner] = Trainer(new, old.checkpoint, TINY, BRISK).school.learners
    torch.testing.assert_close(learner.state()["model"], first.school.to_ship.state()["average"])
    assert learner.role is Role.TEACHER
    with pytest.raises(SixsidesError, match="1 blocks of 16 channels: a network can only grow"):
        Trainer(old, None, TINY, BRISK)


def test_a_pupil_learns_what_only_its_teacher_knows(rng):
    """The search's targets here say nothing: every move is alike, and every position even."""
    torch.manual_seed(0)
    teacher = Learner(load_checkpoint(LATEST, CPU).school.to_ship.average.requires_grad_(), CPU)
    school = School(teacher, [pupil := Learner(Model(Layout.of(1, 16)), CPU, Role.PUPIL)])
    [part] = self_play(5, 5, 20, rng)
    empty = part.boards == 0
    policies = (empty / empty.sum((1, 2), keepdims=True)).astype(np.float16)
    batch = Batch.of(part._replace(policies=policies, values=0 * part.values))
    lessons = teacher.learn([batch], Pace(0)).lessons
    assert lessons[0].samples.policies.sum((1, 2)) == pytest.approx(1, abs=0.01)
    np.testing.assert_array_equal(
        *map(np.isnan, (lessons[0].samples.move_values, part.move_values))
    )
    for _ in range(80):
        pupil.learn(lessons, Pace(0.02))
    values = [
        each.model(torch.from_numpy(batch.features)).values.tanh() for each in school.learners
    ]
    assert torch.stack(values).corrcoef()[0, 1] > 0.9


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--pupils", "7"], "such as 7x48"),
        (["--pupils", "7x48,0x48"], "1 to 40 blocks"),
        (["--device", "cuda", "--ray", "head:6379"], "leave out --ray"),
    ],
)
def test_options_that_cannot_be_met_are_refused(tmp_path, options, cause):
    assert cause in in_process("train", "--folder", tmp_path / "run", *options).stderr
    assert not [*tmp_path.iterdir()]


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


def test_training_needs_only_what_a_bare_machine_has_and_an_actor_no_pytorch():
    declared = {re.match(r"\w+", line)[0].lower() for line in requires("sixsides")}
    listed = {"numpy", "numba", "torch", "onnx", "protobuf", "typer", "rich", "platformdirs"}
    others = declared - listed - {"sixsides"}
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({others}));"
        "import sixsides.training.actor; print('torch' in sys.modules);"
        "import sixsides.training.run, sixsides.training.gate, sixsides.cli.main as cli;"
        "cli.build_app()"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_the_rate_starts_doubled_and_halves_again_by_ten_million_positions():
    shares = [rate_share_at(positions) for positions in (0, 100_000, 2_500_000, 10_000_000)]
    assert shares == pytest.approx([2, 1.5, 1, 0.5], abs=0.04)


def test_the_average_lengthens_as_the_network_matures():
    assert [averaged_steps_at(steps) for steps in (0, 30_000, 10**6)] == [100, 200, 400]
