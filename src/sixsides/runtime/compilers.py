"""Processes that fill the kernels' cache. Numba compiles one thing at a time, and holds the GIL.

A part is the name, as `module:function`, of a function that calls a set of kernels once. These are
not `workers`, whose processes would first run the caller's own script again.
"""

import gc
import logging
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from queue import Empty, SimpleQueue
from threading import Thread

from sixsides.runtime.cores import core_count
from sixsides.runtime.files import cache_folder, install_fingerprint


@cache
def announce_compiling() -> None:
    """Explains the first run's wait. Unless a program sets up logging, that goes to stderr."""
    logging.getLogger("sixsides").warning("Compiling the engines, which are kept for next time.")


def load(part: str) -> None:
    """Run a part in this process, which compiles whatever the cache lacks."""
    resolve_name(part)()
    with suppress(OSError):
        _receipt(part).parent.mkdir(parents=True, exist_ok=True)
        _receipt(part).touch()


def is_worth_compiling(part: str) -> bool:
    """Whether the cache lacks it, and could keep it. This is known without importing Numba."""
    with suppress(OSError):
        _receipt(part).parent.mkdir(parents=True, exist_ok=True)
    return os.access(_receipt(part).parent, os.W_OK) and not _receipt(part).exists()


def compile_in_background(parts: list[str], ended: Callable[[str], None]) -> None:
    """In order, on every core. A part that fails has ended too: loading it will show why."""
    waiting: SimpleQueue[str] = SimpleQueue()
    for part in parts:
        waiting.put(part)
    for _ in range(min(len(parts), core_count())):
        announce_compiling()
        Thread(target=_keep_a_compiler_busy, args=(waiting, ended), daemon=True).start()


def _keep_a_compiler_busy(waiting: SimpleQueue[str], ended: Callable[[str], None]) -> None:
    with suppress(OSError, Empty), _start_compiler() as compiler:
        assert compiler.stdin
        assert compiler.stdout
        while part := waiting.get_nowait():
            with suppress(OSError):
                compiler.stdin.write(f"{part}\n".encode())
                compiler.stdout.readline()
            ended(part)
    with suppress(Empty):  # If no process could be started, nobody must wait for one.
        while True:
            ended(waiting.get_nowait())


def _start_compiler() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
    )


def _receipt(part: str) -> Path:
    return cache_folder() / "kernels" / f"ready-{_edition()}" / part.replace(":", ".")


@cache
def _edition() -> str:
    numba = find_spec("numba")
    assert numba
    traits = install_fingerprint(), sys.version, Path(str(numba.origin)).stat().st_mtime_ns
    return sha256(repr(traits).encode()).hexdigest()[:16]


def _serve() -> None:
    """Compile each part that arrives, and end the moment that the parent does."""
    gc.disable()  # Looking for garbage is a tenth of the work, and the process is short-lived.
    parts: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            parts.put(line.strip())
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        load(parts.get())
        print(flush=True)


if __name__ == "__main__":
    _serve()
