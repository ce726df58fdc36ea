"""`solver.jit` where the kernels are compiled already: see `site/build/kernels.py`."""

import ctypes
import math
from array import array
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

_RESULTS = 4  # words at the head of a call, before its arguments


def njit(function: Callable[..., Any]) -> Callable[..., Any]:
    name = f"{function.__module__}.{function.__name__}"

    def kernel(*arguments: Any) -> Any:
        words = [0] * _RESULTS
        for argument in arguments:
            if isinstance(argument, ctypes.Array):
                before, after = _description(type(argument))
                words += (*before, ctypes.addressof(argument), *after)
            else:
                words.append(argument)
        call = array("q", words)
        count = _runner()(name, call.buffer_info()[0])
        if count < 0:
            raise RuntimeError(f"{name} failed")
        return call[0] if count == 1 else tuple(call[:count])

    return kernel


@cache
def _runner() -> Any:
    return import_module("kernels").run  # from `web/site/python/kernels.js`


@lru_cache(maxsize=200)
def _description(kind: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The words before and after a buffer's address, as Numba spreads an array with no owner."""
    shape, strides = [], []
    while issubclass(kind, ctypes.Array):
        shape.append(kind._length_)
        kind = kind._type_
        strides.append(ctypes.sizeof(kind))
    return (0, 0, math.prod(shape), strides[-1]), (*shape, *strides)


def inner(function: Callable[..., Any]) -> None:
    """Only compiled code calls these."""


def shared(function: Callable[..., Any]) -> Callable[..., Any]:
    return function


inlined = inner
count_bits = lowest_bit = highest_bit = is_cached = None
