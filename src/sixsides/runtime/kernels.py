"""The decorator that turns a function into a cached Numba kernel.

Left to itself, Numba optimises a kernel and makes machine code for it, and then does both again for
each caller above it. Here that is done once, in the kernel that Python calls. It halves the wait.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ParamSpec, TypeVar, cast

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from sixsides.runtime.kernel_cache import cache_for

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile `function` on its first call, free of the GIL, and keep the code on disk."""
    return cast(Callable[Arguments, Result], _Kernel(function, _OPTIONS))


def lean_kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A kernel that makes no array, and so need not count references to the ones it is given.

    That counting is atomic, and outweighs the work of a small kernel that is called in a loop.
    """
    return cast(Callable[Arguments, Result], _Kernel(function, {**_OPTIONS, "_nrt": False}))


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """As Python calls it."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        super().__init__(function, targetoptions=dict(options))
        self._cache = cache_for(function)

    @cached_property
    def _callee(self) -> CPUDispatcher:
        options = self.targetoptions | {"no_cpython_wrapper": True}
        return _Callee(self.py_func, targetoptions=options, pipeline_class=_CalleeCompiler)

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self._callee)


class _Callee(CPUDispatcher):  # type: ignore[misc]
    """As other kernels call it."""

    def get_call_template(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        """Numba would compile it again for each constant that a caller passes it."""
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)

    def add_overload(self, compiled: Any) -> None:
        self.overloads[tuple(compiled.signature.args)] = compiled


class _CalleeCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, _library: None, *rest: Any) -> None:
        super().__init__(typing, target, _LinkedOnly(target.codegen(), "callee"), *rest)
        self.state.targetctx.get_executable = lambda library, *_: library


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    """LLVM's code for a callee, which is only ever linked into its callers."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
