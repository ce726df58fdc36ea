"""`solver.buffers` on ctypes, which lays records out as NumPy does."""

import ctypes
import weakref
from collections.abc import Iterable
from importlib import import_module
from typing import Any

Kind = Any
Buffer = Any
Struct = Any

BOOL, FLOAT64 = ctypes.c_bool, ctypes.c_double
INT8, INT16, INT32, INT64 = ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64
UINT8, UINT32, UINT64 = ctypes.c_uint8, ctypes.c_uint32, ctypes.c_uint64

MOST_MEGABYTES = 160  # with Python's own, within what `web/site/python/kernels.js` allows

size_of = ctypes.sizeof


class _Record(ctypes.Structure):
    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    def __setitem__(self, name: str, value: object) -> None:
        setattr(self, name, value)


def record(*fields: Any, alias: object = None) -> Kind:
    laid = [(name, _shaped(kind, *shape)) for name, kind, *shape in fields]
    return type("Record", (_Record,), {"_fields_": laid})


def zeros(kind: Kind, *shape: int) -> Buffer:
    return _shaped(kind, shape)()


def uncleared(kind: Kind, count: int) -> Buffer:
    """ctypes would clear it. Untouched, it takes none of the device's memory."""
    kernels, shaped = import_module("kernels"), kind * count
    if not (address := kernels.malloc(size_of(shaped) or 1)):
        raise MemoryError
    buffer = shaped.from_address(address)
    weakref.finalize(buffer, kernels.free, address)
    return buffer


def holding(kind: Kind, items: Iterable[Any]) -> Buffer:
    listed = list(items)
    return (kind * len(listed))(*listed)


def over(data: bytearray, kind: Kind, *shape: int) -> Buffer:
    return _shaped(kind, shape).from_buffer(data)


def _shaped(kind: Kind, shape: int | tuple[int, ...] = ()) -> Kind:
    for length in (shape,) if isinstance(shape, int) else reversed(shape):
        kind *= length
    return kind
