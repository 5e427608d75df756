"""Compile a tree of kernels as one program.

Left alone, Numba optimises each function together with all that it calls, and turns that into
machine code, at every level of the tree. With many small kernels that takes minutes. Here a kernel
that another calls is only a *part*: it is lowered once, and optimised where it is linked into an
*entry*, the kernel that Python calls. This leans on Numba's internals, which is why its version is pinned.
"""

from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import PassManager
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering, NopythonRewrites
from numba.core.types.misc import unliteral
from numba.core.untyped_passes import InlineClosureLikes

from ttrai_bots.compiled.indexing import PlainIndexLowering

OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    # Without Numba's runtime a kernel cannot allocate, and pays for no reference counts.
    "_nrt": False,
}
# Kernels have no closures, comprehensions or whole-array arithmetic.
_UNUSED_PASSES = (InlineClosureLikes, NopythonRewrites)


class _PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                manager, builder = self._codegen._function_pass_manager()
                manager.run(function, builder)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        # Numba would write the function's Python environment into machine code that does not exist.
        return SimpleNamespace(set_env=lambda name, environment: None)


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        own = {function.name for function in self._final_module.functions if not function.is_declaration}
        libraries = list(dict.fromkeys(self._linking_libraries))
        for library in libraries:
            if isinstance(library, _PartLibrary):
                libraries.extend(
                    dict.fromkeys(new for new in library._linking_libraries if new not in libraries)
                )
                self._final_module.link_in(library._final_module, preserve=True)
        for library in libraries:
            if not isinstance(library, _PartLibrary):
                self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in own:
                function.linkage = Linkage.internal
        self._linking_libraries: list[Any] = []
        super().finalize()

    def _optimize_final_module(self) -> None:
        # Numba makes a first round of passes to prune reference counts, and kernels have none.
        manager, builder = self._codegen._module_pass_manager()
        manager.run(self._final_module, builder)


class _Passes(PassManager):  # type: ignore[misc]
    def _runPass(self, index: int, step: Any, state: Any) -> None:
        # Numba's own version spells out every argument's type for each pass, and ours run to pages.
        step.analysis = self._analysis
        step.run_pass(state)


class _Compiler(Compiler):  # type: ignore[misc]
    library: type

    def define_pipelines(self) -> list[Any]:
        passes = _Passes("nopython")
        standard = DefaultPassBuilder.define_nopython_pipeline(self.state).passes
        for step, about in standard:
            if step not in _UNUSED_PASSES:
                passes.add_pass(PlainIndexLowering if step is NativeLowering else step, about)
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _PartCompiler(_Compiler):
    library = _PartLibrary


class EntryCompiler(_Compiler):
    library = _EntryLibrary


def _widened(argument: Any) -> Any:
    argument = unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument != types.uint64 else argument


class PartDispatcher(CPUDispatcher):  # type: ignore[misc]
    """A kernel as other kernels call it."""

    def __init__(self, function: Any) -> None:
        options = OPTIONS | {"no_cpython_wrapper": True}
        super().__init__(function, targetoptions=options, pipeline_class=_PartCompiler)

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        # Otherwise each literal, and each width of integer, would compile another copy.
        return super().get_call_template(tuple(map(_widened, arguments)), keywords)
