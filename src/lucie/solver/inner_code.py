"""Compiling a function that only compiled code calls, with none of the work that it does not need.

This rests on Numba's private names, so `jit` can do without it.
"""

from typing import Any

from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.types.misc import unliteral
from numba.extending import lower_cast


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """The kernel optimises all that it calls, and makes the only machine code that runs."""
        self._shared_module = self._final_module.clone()
        for function in self._shared_module.functions:
            if not function.is_declaration:
                function.linkage = "linkonce_odr"
                self._final_module.get_function(function.name).linkage = "available_externally"


class InnerCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _ForLinking(state.targetctx.codegen(), state.func_id.func_qualname)
        return super().define_pipelines()


def compile_once(helper: Any) -> None:
    """Numba would compile it again for each constant and each length of array that it is given."""
    template = helper.get_call_template
    helper.get_call_template = lambda args, named: template(tuple(map(_general, args)), named)


def _general(kind: Any) -> Any:
    if isinstance(kind, types.NestedArray):
        return types.Array(kind.dtype, kind.ndim, kind.layout)
    return unliteral(kind)


@lower_cast(types.NestedArray, types.Array)  # type: ignore[untyped-decorator]
def _as_array(_context: Any, _builder: Any, _from: Any, _to: Any, array: Any) -> Any:
    return array  # the two differ only in what their types know
