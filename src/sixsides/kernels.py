"""The decorator that turns a function into a cached Numba kernel."""

import hashlib
import logging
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

from sixsides.files import cache_folder

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OWN_IMPORT = re.compile(rb"^from (sixsides[\w.]*) import", re.MULTILINE)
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


class _Cache(FunctionCache):  # type: ignore[misc]
    """A damaged file or a full disk costs a compile. Numba's own cache would fail every run."""

    def load_overload(self, *key: Any) -> Any:
        try:
            return super().load_overload(*key)
        except Exception:  # Unpickling has no one error.
            with suppress(OSError):
                self.flush()
            return None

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
