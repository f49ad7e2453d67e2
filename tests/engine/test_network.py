import os
import subprocess
import sys

import numpy as np
import onnx
import pytest
from onnxruntime import InferenceSession

from sixsides import Game
from sixsides.engine.features import PLANE_NAMES
from sixsides.engine.grid import stones_of
from sixsides.engine.network import LADDER_NETWORK, SHIPPED_NETWORK, Network, load_network
from sixsides.engine.network_file import NetworkError, seal
from sixsides.runtime.kernel_cache import processor_features
from sixsides.training.samples import features_of

MOVES = "c2 f6 d7 d8 f7 e7 e6 g5 c8 b10 c9 c10".split()  # noqa: SIM905
BYTE_INSTRUCTIONS = ("+i8mm", "+dotprod", "+avxvnni", "+avx512vnni", "+avx2")


@pytest.fixture
def shown():
    games = [Game.new(11).play(*MOVES[:plies]) for plies in range(0, len(MOVES) + 1, 2)]
    return features_of(np.array([stones_of(game.position) for game in games]))


def with_inputs(names):
    """The ladder's network, in today's format."""
    model = onnx.load(LADDER_NETWORK)
    onnx.helper.set_model_props(model, {"inputs": ",".join(names)})
    return seal(model.SerializeToString())


def test_a_network_of_the_first_format_gives_the_answers_that_it_always_did(shown):
    network = load_network(LADDER_NETWORK)
    assert b"sixsides-network-1" in network.content
    inputs = {"features": shown[..., :24].copy()}
    old_logits, old_values = InferenceSession(network.content).run(["logits", "values"], inputs)
    logits, values = network(shown)
    assert np.abs(logits - old_logits).mean() < 0.06 * old_logits.std()
    assert values == pytest.approx(old_values, abs=0.04)


def test_a_network_gets_the_inputs_that_it_names(shown):
    moved = Network(with_inputs(PLANE_NAMES[:-25:-1]))
    answers = moved(shown[..., ::-1]), load_network(LADDER_NETWORK)(shown)
    np.testing.assert_allclose(*(logits for logits, _ in answers), atol=0.2)
    with pytest.raises(NetworkError, match="needs the input 'luck'"):
        Network(with_inputs(["luck", *PLANE_NAMES[1:24]]))


def test_a_smaller_board_sees_nothing_of_the_last_one(shown):
    used, small = Network(load_network().content), shown[:, :5, :7]
    fresh = used(small)
    used(shown)
    np.testing.assert_array_equal(used(small)[0], fresh[0])


def test_a_missing_damaged_or_newer_network_is_refused(tmp_path):
    path, content = tmp_path / "master.onnx", bytearray(SHIPPED_NETWORK.read_bytes())
    with pytest.raises(NetworkError, match="cannot read the network"):
        load_network(path)
    content[len(content) // 2] ^= 1
    for damaged, cause in (
        (content, "is damaged"),
        (content[:1000], "cut short"),
        (b"", "is not a"),
    ):
        path.write_bytes(damaged)
        with pytest.raises(NetworkError, match=cause):
            load_network(path)
    path.write_bytes(seal(b"", 3))
    with pytest.raises(NetworkError, match="needs a newer Sixsides"):
        load_network(path)


def test_an_emulated_x86_is_not_given_its_hosts_arm_instructions(monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setattr("pathlib.Path.read_text", lambda _: "Features: asimddp i8mm")
    monkeypatch.setattr("sixsides.runtime.kernel_cache.get_host_cpu_features", lambda: "+avx2")
    assert processor_features.__wrapped__() == ("+avx2",)


def test_each_lesser_instruction_set_of_this_processor_agrees(shown, tmp_path):
    script = (
        "import numpy as n; from sixsides.engine.network import load_network;"
        "n.save('logits', load_network()(n.load('shown.npy'))[0])"
    )
    np.save(tmp_path / "shown", shown)
    expected, features = load_network()(shown)[0], [*processor_features()]
    for best in [name for name in BYTE_INSTRUCTIONS if name in features]:
        features.remove(best)
        environment = {**os.environ, "NUMBA_CPU_FEATURES": ",".join(features)}
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
        assert np.abs(np.load(tmp_path / "logits.npy") - expected).mean() < 0.02 * expected.std()
