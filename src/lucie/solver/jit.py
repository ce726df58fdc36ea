"""How the solvers are compiled: without the GIL, and once, where the result can be kept.

Numba's private names only save time here. If a release of it changes one, the solvers still run.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic, register_jitable

from lucie.solver.solution import CacheFault

Function = TypeVar("Function", bound=Callable[..., Any])

_faults: set[CacheFault] = set()


def njit(function: Function) -> Function:
    """A kernel that Python calls. It is cached, together with all that it calls."""
    options = _if_known(no_cfunc_wrapper=True)
    kernel = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if not numba.config.DISABLE_JIT:
        try:
            from lucie.solver.caching import KernelCache

            kernel._cache = KernelCache(kernel, _note_fault)
        except Exception as error:
            _note_fault(error)
    return cast(Function, kernel)


def inner(function: Function) -> Function:
    """A function that only compiled code calls, and that neither makes nor returns an array.

    Without wrappers it compiles sooner, and without reference counts it runs faster.
    """
    return _bare(function)


def inlined(function: Function) -> Function:
    """As `inner`, but copied into each caller: for the hottest loops."""
    return _bare(function, forceinline=True)


def shared(function: Function) -> Function:
    """As `inner`, but Python may call it too, and then runs it as it is written."""
    return cast(Function, register_jitable(**_if_known(_nrt=False))(function))


def _bare(function: Function, **options: Any) -> Function:
    options |= _if_known(no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)
    helper = numba.njit(error_model="numpy", **options)(function)
    # With a way in from Python, it needs machine code of its own.
    if "no_cpython_wrapper" in options:
        with suppress(ImportError, AttributeError):
            from lucie.solver.inner_code import InnerCompiler, compile_once

            lean = numba.njit(error_model="numpy", pipeline_class=InnerCompiler, **options)
            helper = lean(function)
            compile_once(helper)
    return cast(Function, helper)


def _if_known(**options: bool) -> dict[str, bool]:
    """Those of these undocumented options that this Numba takes."""
    try:
        from numba.core.cpu import CPUTargetOptions
    except ImportError:
        return {}
    return {name: value for name, value in options.items() if hasattr(CPUTargetOptions, name)}


def is_cached(kernel: Any) -> bool:
    """Whether the kernel is loaded, or can be without compiling."""
    has_code = getattr(getattr(kernel, "_cache", None), "has_code", None)
    return bool(kernel.signatures or (has_code and has_code()))


def cache_fault() -> CacheFault | None:
    """What has kept any kernel of this process out of the cache, so far."""
    # No other folder would help with an unknown Numba, so that comes first.
    return "numba" if "numba" in _faults else "folder" if _faults else None


def _note_fault(error: Exception) -> None:
    _faults.add("folder" if isinstance(error, OSError) else "numba")


def _count_bits(_: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _lowest_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), emit


def _highest_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        zeros = builder.ctlz(args[0], context.get_constant(numba.boolean, False))
        return builder.sub(context.get_constant(numba.int64, 63), zeros)

    return numba.int64(numba.int64), emit


# One machine instruction each, for compiled code only. Of 0 they give 0, 64 and -1.
count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
highest_bit: Callable[[int], int] = intrinsic(_highest_bit)
