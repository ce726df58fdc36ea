"""How the solvers are compiled: without the GIL, and once, where the result can be kept."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.core.types.misc import unliteral
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def njit(function: Function) -> Function:
    """A kernel that Python calls. It is cached, together with all that it calls."""
    kernel = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    # With no writable folder Numba raises, and the kernel is compiled in each process.
    if not numba.config.DISABLE_JIT:
        with suppress(RuntimeError):
            kernel._cache = _FolderCache(function)
    return cast(Function, kernel)


def inner(function: Function) -> Function:
    """A function that only compiled code calls, and that neither makes nor returns an array.

    Without wrappers it compiles sooner, and without reference counts it runs faster.
    """
    return _bare(function)


def inlined(function: Function) -> Function:
    """As `inner`, but copied into each caller: for the hottest loops."""
    return _bare(function, forceinline=True)


def _bare(function: Function, **options: bool) -> Function:
    options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    helper = numba.njit(error_model="numpy", **options)(function)
    if not numba.config.DISABLE_JIT:
        # Numba would compile it once more for each constant that it is called with.
        template = helper.get_call_template
        helper.get_call_template = lambda args, named: template(tuple(map(unliteral, args)), named)
    return cast(Function, helper)


def is_cached(kernel: Any) -> bool:
    """Whether the kernel is loaded, or can be without compiling."""
    stored = getattr(kernel, "_cache", None)
    return bool(kernel.signatures) or (isinstance(stored, _FolderCache) and stored.has_code())


class _FolderCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, but stale when any file beside the kernel's changes, and never fatal."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = _digest(Path(function.__code__.co_filename).parent)

    def has_code(self) -> bool:
        try:
            return bool(self._cache_file._load_index())
        except Exception:
            return False

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Numba's own method first registers all that a compile needs, which takes 0.15 s.
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:
            # A damaged file can fail in any way; compiling afresh mends it.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, code)


@cache
def _digest(folder: Path) -> bytes:
    shared = [Path(__file__), Path(__file__).with_name("shuffling.py")]
    sources = [*shared, *sorted(folder.glob("*.py"))]
    return sha256(b"".join(path.read_bytes() for path in sources)).digest()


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
