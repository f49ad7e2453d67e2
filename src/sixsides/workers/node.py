"""How the nodes of a cluster know that they would all play and prove alike."""

from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


@cache
def fingerprint() -> str:
    """A hash of this install's code and network. A version number would miss a changed clone."""
    digest = sha256()
    for path in sorted(_PACKAGE.rglob("*")):
        if path.suffix in (".py", ".onnx"):
            digest.update(path.read_bytes())
    return digest.hexdigest()
