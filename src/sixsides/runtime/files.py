"""Where Sixsides keeps its own files, and how it writes any."""

import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from io import FileIO
from pathlib import Path
from threading import RLock

WRITING = RLock()
"""Held while a file is incomplete. A process that must end at once takes it first."""


def cache_folder() -> Path:
    if chosen := os.environ.get("SIXSIDES_CACHE"):
        return Path(chosen)
    import platformdirs  # Only here, so that a bare training machine can do without it.

    return platformdirs.user_cache_path("sixsides")


def data_folder() -> Path:
    if chosen := os.environ.get("SIXSIDES_DATA"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("sixsides")


@cache
def install_fingerprint() -> str:
    """A hash of this install's code and networks. A version number would miss a changed clone."""
    package, digest = Path(__file__).parents[1], sha256()
    for path in sorted([*package.rglob("*.py"), *package.glob("engine/*.onnx")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def write_atomically(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one, and never half of either."""
    target = path.resolve()  # A link stays a link.
    draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
    with WRITING:
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            raise _naming(path, error) from error
        finally:
            with suppress(OSError):
                draft.unlink()


def append_whole(file: FileIO, content: bytes) -> None:
    """Add all of `content` to a file that is open for appending or, if the disk fills, none."""
    written = 0
    with WRITING:
        try:
            while written < len(content):
                written += file.write(content[written:])
        except OSError as error:
            if written and file.seekable():
                file.truncate(file.tell() - written)
            raise _naming(file.name, error) from error


def _naming(path: object, error: OSError) -> OSError:
    return OSError(error.errno, error.strerror, str(path))
