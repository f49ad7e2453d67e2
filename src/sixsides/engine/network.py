"""The policy-and-value network, run on the CPU by ONNX Runtime."""

from functools import cache
from pathlib import Path
from zlib import crc32

import onnxruntime

from sixsides.engine.features import Features
from sixsides.engine.search import Floats
from sixsides.errors import SixsidesError

SHIPPED_NETWORK = Path(__file__).with_name("master.onnx")

# A network file is an ONNX model, then one more field of the model's protobuf message: its
# `doc_string` (field 6, 27 bytes), which holds the format's version and a checksum of all before
# it. ONNX Runtime alone would play on, badly, with damaged weights.
_SEAL = b"\x32\x1bsixsides-network-1 %08x"
_SEAL_LENGTH = len(_SEAL % 0)


class NetworkError(SixsidesError):
    """A network file is missing or damaged."""


def seal(model: bytes) -> bytes:
    """Make a serialised ONNX model into a network file."""
    return model + _SEAL % crc32(model)


class Network:
    """An Evaluator that any number of threads may call at once, each using one core."""

    def __init__(self, content: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])

    def __call__(self, features: Features) -> tuple[Floats, Floats]:
        logits, values = self._session.run(["logits", "values"], {"features": features})
        return logits, values


@cache
def load_network(path: Path = SHIPPED_NETWORK) -> Network:
    remedy = "; reinstall Sixsides" if path == SHIPPED_NETWORK else ""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise NetworkError(f"cannot read the network {path}: {error.strerror}{remedy}") from error
    if content != seal(content[:-_SEAL_LENGTH]):
        raise NetworkError(f"the network {path} is damaged: its checksum is wrong{remedy}")
    return Network(content)
