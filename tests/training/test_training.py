import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from threading import Event

import numpy as np
import pytest
import torch

from processes import in_process
from sixsides.engine.network import load_network
from sixsides.errors import SixsidesError
from sixsides.training.checkpoint import CheckpointError, load_checkpoint
from sixsides.training.learner import Learner
from sixsides.training.model import Model
from sixsides.training.run import Trainer
from sixsides.training.samples import Window, join
from sixsides.training.selfplay import Table
from sixsides.training.settings import Settings, parse_sizes

SHIPPED_CHECKPOINT = Path(__file__).parents[2] / "checkpoints/master.pt"
CPU = torch.device("cpu")
TINY = Settings(60, parse_sizes("3,4x3"), blocks=1, channels=8, seed=0, round_seconds=0.1)


def self_play(width, height, games, rng):
    table, parts = Table(width, height, 8, 1, rng), []
    while len(parts) < 2 * games:
        parts += [part for game in table.step(load_network())[1] for part in game]
    return join(parts)


def test_samples_are_in_the_movers_view(rng):
    """Whoever has the shorter way across a rectangle wins, whichever colour they are."""
    wide, tall = sorted(self_play(6, 3, 40, rng), key=lambda part: part.shape)
    assert wide.values.mean() > 0.7
    assert tall.values.mean() < -0.7
    for part in (wide, tall):
        assert part.policies.sum((1, 2)) == pytest.approx(1, abs=0.01)
        assert not part.policies[part.boards != 0].any()
        assert np.isnan(part.move_values[part.boards != 0]).all()


def test_learning_lowers_every_loss(rng):
    torch.manual_seed(0)
    window, learner = Window(), Learner(Model(1, 16), CPU)
    window.add(self_play(4, 4, 40, rng), 10_000)
    batch = window.draw(128, rng)
    first, *_, last = (learner.learn([batch], 0.01) for _ in range(60))
    assert all(last[name] < 0.9 * first[name] for name in first)


def test_the_shipped_network_is_the_shipped_checkpoint(rng):
    learner, _ = load_checkpoint(SHIPPED_CHECKPOINT, CPU)
    learner.precision = torch.float32
    [samples] = self_play(9, 9, 3, rng)
    features = learner.features_of(samples).numpy()
    (logits, values), (exact_logits, exact_values) = (
        load_network()(features),
        learner.evaluate(features),
    )
    assert np.abs(values - exact_values).mean() < 0.04
    assert np.abs(logits - exact_logits).mean() < 0.1 * exact_logits.std()


def test_every_block_of_the_network_in_training_is_alive(rng):
    learner, _ = load_checkpoint(SHIPPED_CHECKPOINT.with_name("latest.pt"), CPU)
    [samples] = self_play(9, 9, 3, rng)
    shares = []
    for block in learner.average.blocks:
        block.first.register_forward_hook(
            lambda _, __, units: shares.append((units > 0).flatten(0, 2).any(0).float().mean())
        )
    learner.evaluate(learner.features_of(samples).numpy())
    assert min(shares) > 0.8


def test_an_abandoned_run_resumes_with_all_that_it_had(tmp_path):
    first = Trainer(tmp_path, None, TINY)
    next(report for report in first.run(Event()) if report.history.steps >= 3)
    second = Trainer(tmp_path, SHIPPED_CHECKPOINT, TINY)
    assert second.history == first.history
    assert len(second._window) == len(first._window)
    torch.testing.assert_close(
        *(t._learner.state()["optimisers"][0]["state"] for t in (first, second))
    )
    torch.testing.assert_close(*(t._learner.state()["average"] for t in (first, second)))


def test_a_network_cannot_shrink(tmp_path):
    with pytest.raises(SixsidesError, match="can only grow"):
        Trainer(tmp_path, SHIPPED_CHECKPOINT, replace(TINY, channels=None))


def test_a_damaged_checkpoint_is_refused_and_left_alone(tmp_path):
    (tmp_path / "checkpoint.pt").write_bytes(b"half a file")
    with pytest.raises(CheckpointError, match="damaged"):
        Trainer(tmp_path, None, TINY)
    assert (tmp_path / "checkpoint.pt").read_bytes() == b"half a file"


def test_the_command_trains_exports_and_gates(tmp_path):
    options = ["--minutes", "0", "--sizes", "4", "--workers", "1", "--gate-games", "2", "--json"]
    done = in_process("train", "--folder", tmp_path, "--start", SHIPPED_CHECKPOINT, *options)
    trained, gate = map(json.loads, done.stdout.splitlines())
    assert trained["games"] > load_checkpoint(SHIPPED_CHECKPOINT, CPU)[1].games
    assert (sum(gate["wins"]), gate["passed"]) == (2, False)


def test_training_imports_nothing_of_the_server():
    script = (
        "import sys, sixsides.training.run, sixsides.arena.score, sixsides.cli.main as cli;"
        "cli.build_app(); print(*{'fastapi', 'pydantic', 'uvicorn'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
