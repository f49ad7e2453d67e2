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
from numba.core.caching import NullCache
from numba.core.codegen import get_host_cpu_features
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from sixsides.runtime.compilers import announce_compiling
from sixsides.runtime.files import cache_folder, write_atomically

_OWN_IMPORT = re.compile(rb"^from (sixsides[\w.]*) import", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(NullCache):  # type: ignore[misc]
    """A file for each signature, with a checksum. Damage or a full disk costs a compile.

    Numba's own files are run unchecked, and two processes can file two signatures under one name.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder = cache_folder() / "kernels" / fingerprint(function.__module__)
        self._name = function.__name__

    def load_overload(self, signature: Any, target: Any) -> Any:
        target.refresh()
        with suppress(OSError):
            content = self._path(signature, target).read_bytes()
            checksum, pickled = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
            if hashlib.sha256(pickled).digest() == checksum:
                saved_signature, parts = pickle.loads(pickled)
                if saved_signature == signature:
                    return CompileResult._rebuild(target, *parts)
        announce_compiling()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, "a global array is too large to cache"
        pickled = dumps((signature, compiled._reduce()))
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            path = self._path(signature, compiled.target_context)
            write_atomically(path, hashlib.sha256(pickled).digest() + pickled)

    def _path(self, signature: Any, target: Any) -> Path:
        traits = sys.version, numba.__version__, target.codegen().magic_tuple(), signature
        name = hashlib.sha256(repr(traits).encode()).hexdigest()[:16]
        return self._folder / f"{self._name}.{name}.kernel"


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
