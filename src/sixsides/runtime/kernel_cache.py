"""Compiled kernels on disk, in the user's own folder, so that the install may be read-only."""

import hashlib
import pickle
import platform
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache, NullCache
from numba.core.codegen import get_host_cpu_features
from numba.core.serialize import dumps

from sixsides.runtime.compilers import announce_compiling
from sixsides.runtime.files import cache_folder, write_atomically

_OWN_IMPORT = re.compile(rb"^from (sixsides[\w.]*) import", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class _CheckedFiles:
    """A file for each signature, with a checksum. Damage or a full disk costs a compile.

    Numba's own files are run unchecked, and two processes can file two signatures under one name.
    """

    def __init__(self, folder: Path, kernel_name: str) -> None:
        self._folder, self._kernel_name = folder, kernel_name

    def load(self, key: object) -> Any:
        try:
            content = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, pickled = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if hashlib.sha256(pickled).digest() != checksum:
            return None
        saved_key, code = pickle.loads(pickled)
        return code if saved_key == key else None

    def save(self, key: object, code: object) -> None:
        pickled = dumps((key, code))
        write_atomically(self._path(key), hashlib.sha256(pickled).digest() + pickled)

    def _path(self, key: object) -> Path:
        name = hashlib.sha256(repr((numba.__version__, key)).encode()).hexdigest()[:16]
        return self._folder / f"{self._kernel_name}.{name}.kernel"


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(Path(self.cache_path), self._impl.filename_base)

    def load_overload(self, *entry: Any) -> Any:
        if (compiled := super().load_overload(*entry)) is None:
            announce_compiling()
        return compiled

    def save_overload(self, *entry: Any) -> None:
        with suppress(OSError):
            super().save_overload(*entry)


def cache_for(function: Callable[..., Any]) -> Any:
    # Numba reads this setting once, when the cache is made. Other libraries keep their own.
    original = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder() / "kernels" / fingerprint(function.__module__))
    try:
        return _Cache(function)
    except RuntimeError:
        return NullCache()  # No folder can be written at all: compile on every run.
    finally:
        numba.config.CACHE_DIR = original


@cache
def processor_features() -> tuple[str, ...]:
    """What kernels may use, by LLVM's names. Numba's NUMBA_CPU_FEATURES overrides it."""
    if numba.config.CPU_FEATURES is not None:
        return tuple(numba.config.CPU_FEATURES.split(","))
    features, listing = get_host_cpu_features().split(","), Path("/proc/cpuinfo")
    if platform.machine() not in ("aarch64", "arm64"):  # An emulator may show its host's listing.
        return tuple(features)
    # LLVM does not look for Arm's byte multiplications. All of Apple's processors have the older.
    flags = listing.read_text().split() if listing.exists() else []
    if "asimddp" in flags or platform.system() == "Darwin":
        features.append("+dotprod")
    return (*features, "+i8mm") if "i8mm" in flags else tuple(features)


@cache
def fingerprint(module: str) -> str:
    """Hash the processor's features, and the source of `module` and all that it imports from here.

    Numba watches only a kernel's own file, and would go on using a callee or a constant that has
    since changed in another. Kernel modules must import with `from sixsides... import`.
    """
    source = Path(str(sys.modules[module].__file__)).read_bytes()
    imported = [fingerprint(name.decode()) for name in _OWN_IMPORT.findall(source)]
    return hashlib.sha256(source + repr((imported, processor_features())).encode()).hexdigest()[:16]
