"""The policy-and-value network, run on the CPU."""

import threading
from functools import cache
from pathlib import Path

import numpy as np

from sixsides.engine.features import PLANES, Features
from sixsides.engine.inference import Floats, infer, new_planes, tiles_of
from sixsides.engine.lanes import GROUP
from sixsides.engine.network_file import NetworkError, read_program

SHIPPED_NETWORK = Path(__file__).with_name("master.onnx")
LADDER_NETWORK = Path(__file__).with_name("ladder.onnx")
"""For the levels below Master. It is never trained further, so that they keep their strength."""


class Network:
    """An Evaluator that any number of threads may call at once, each using one core."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self._program = read_program(content)
        self.planes = int(self._program.layers[0]["target"]) * GROUP
        self._scratch = threading.local()

    def __call__(self, features: Features) -> tuple[Floats, Floats]:
        count, height, width, planes = features.shape
        if planes < self.planes or planes % GROUP:
            raise ValueError(f"the network reads {self.planes} planes, not {planes}")
        scratch = self._scratch
        if getattr(scratch, "shape", None) != (height, width):  # The margins must be zeros.
            scratch.planes, scratch.shape = new_planes(self._program), (height, width)
        logits, values = np.empty((count, height * width), np.float32), np.empty(count, np.float32)
        features = np.ascontiguousarray(features)
        infer(self._program, tiles_of(height, width), scratch.planes, features, logits, values)
        return logits, values


def read_network(path: Path) -> Network:
    remedy = "; reinstall Sixsides" if path in (SHIPPED_NETWORK, LADDER_NETWORK) else ""
    try:
        return Network(path.read_bytes())
    except OSError as error:
        raise NetworkError(f"cannot read the network {path}: {error.strerror}{remedy}") from error
    except NetworkError as error:
        raise NetworkError(f"the network {path} {error}{remedy}") from None


@cache
def load_network(path: Path = SHIPPED_NETWORK) -> Network:
    """Read once, and shared by all who ask."""
    return read_network(path)


def warm_up() -> None:
    load_network(LADDER_NETWORK)(np.zeros((1, 1, 1, PLANES), np.uint8))
