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

from sixsides.runtime.kernel_cache import KernelCache

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_UNUSED_PASSES = {
    *("InlineClosureLikes", "MakeFunctionToJitFunction", "InlineInlinables", "InlineOverloads"),
    *("RewriteSemanticConstants", "DeadBranchPrune", "NopythonRewrites", "RewriteDynamicRaises"),
    *("FindLiterallyCalls", "LiteralUnroll", "LiteralPropagationSubPipelinePass"),
}
"""Kernels have no closures, comprehensions or `literal_unroll`, and do not branch on types."""


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile `function` on its first call, free of the GIL, and keep the code on disk."""
    return cast(Callable[Arguments, Result], _Kernel(function, _OPTIONS))


def lean_kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A kernel that makes no array, and so need not count references to the ones it is given.

    That counting is atomic, and outweighs the work of a small kernel that is called in a loop.
    """
    return cast(Callable[Arguments, Result], _Kernel(function, {**_OPTIONS, "_nrt": False}))


def inlined_kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A lean kernel that is copied into its callers. A call passes seven words for each array."""
    options = {**_OPTIONS, "_nrt": False, "forceinline": True}
    return cast(Callable[Arguments, Result], _Kernel(function, options))


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """As Python calls it."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        super().__init__(function, targetoptions=dict(options), pipeline_class=_Compiler)
        self._cache = KernelCache(function)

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


class _Code(JITCodeLibrary):  # type: ignore[misc]
    """LLVM's code for a kernel, optimised in one pass where Numba would take three."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _CalleeCode(_Code):
    """It is only ever linked into its callers."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Compiler(Compiler):  # type: ignore[misc]
    code = _Code

    def __init__(self, typing: Any, target: Any, _library: None, *rest: Any) -> None:
        super().__init__(typing, target, self.code(target.codegen(), "kernel"), *rest)
        self.state.library.enable_object_caching()

    def define_pipelines(self) -> Any:
        [pipeline] = super().define_pipelines()
        pipeline.passes = [p for p in pipeline.passes if p[0].__name__ not in _UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]


class _CalleeCompiler(_Compiler):
    code = _CalleeCode

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.state.targetctx.get_executable = lambda library, *_: library
