"""The decorator that turns a function into a cached Numba kernel."""

import hashlib
import logging
import pickle
import platform
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Event
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.codegen import get_host_cpu_features
from numba.core.registry import CPUDispatcher
from numba.core.serialize import dumps

from sixsides.files import cache_folder, write_atomically

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OWN_IMPORT = re.compile(rb"^from (sixsides[\w.]*) import", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

has_compiled = Event()
"""Set once this process has begun to compile a kernel that was not in the cache."""


class _Announcer(event.Listener):  # type: ignore[misc]
    """Explains the first run's wait. Unless a program sets up logging, that goes to stderr."""

    def on_start(self, compiling: event.Event) -> None:
        if isinstance(compiling.data["dispatcher"], _Kernel) and not has_compiled.is_set():
            has_compiled.set()
            logging.getLogger("sixsides").warning(
                "Compiling the engines. This takes up to half a minute, and is kept for next time."
            )

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())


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

    def save_overload(self, *entry: Any) -> None:
        with suppress(OSError):
            super().save_overload(*entry)


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        """Numba would compile a callee again for each constant that a caller passes it."""
        return super().get_call_template(tuple(map(numba.types.unliteral, args)), kws)


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile `function` on its first call, free of the GIL, and keep the code on disk.

    The cache is in the user's own folder, so it works when the install is read-only.
    """
    return _compiled(function, _OPTIONS)


def lean_kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A kernel that makes no array, and so need not count references to the ones it is given.

    That counting is atomic, and outweighs the work of a small kernel that is called in a loop.
    """
    return _compiled(function, {**_OPTIONS, "_nrt": False})


def _compiled(
    function: Callable[Arguments, Result], options: dict[str, Any]
) -> Callable[Arguments, Result]:
    compiled = _Kernel(function, targetoptions=dict(options))
    # Numba reads this setting once, when the cache is made. Other libraries keep their own.
    original = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder() / "kernels" / fingerprint(function.__module__))
    try:
        compiled._cache = _Cache(function)
    except RuntimeError:
        pass  # No folder can be written at all: compile on every run.
    finally:
        numba.config.CACHE_DIR = original
    return cast(Callable[Arguments, Result], compiled)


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
