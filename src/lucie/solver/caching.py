"""Compiled kernels on disk. This rests on Numba's private names, so `jit` can do without it.

Numba's own cache writes an index before the data, and reuses the data's name: one failed write
leaves a new index pointing at old code. Here there is no index. A file's name says all that its
code was made from, and the file appears whole or not at all.
"""

import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

import llvmlite
import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps

# All of Lucie whose functions or constants may be compiled into a kernel.
SOURCE_FOLDERS = (Path(__file__).parent, Path(__file__).parents[1] / "rules")
_CHECKSUM_SIZE = sha256().digest_size


class KernelCache(NullCache):  # type: ignore[misc]
    """One kernel's files. What goes wrong with them is handed to `report`, and never raised."""

    def __init__(self, kernel: Any, report: Callable[[Exception], None]) -> None:
        """Raises OSError if there is no folder to write in."""
        # Under other names Numba would never call this object, and nobody would know.
        hooks = {"load_overload", "save_overload"}
        if not (isinstance(kernel._cache, NullCache) and hooks <= set(dir(NullCache))):
            raise TypeError("Numba's cache has another interface")
        try:
            self._packer = CompileResultCacheImpl(kernel.py_func)
        except RuntimeError as error:
            raise OSError(error) from error
        source = Path(kernel.py_func.__code__.co_filename)
        self._folder = Path(self._packer.locator.get_cache_path())
        sources = [_digest_of(folder) for folder in (*SOURCE_FOLDERS, source.parent)]
        self._digest = _short_hash((sources, [each.__version__ for each in (numba, llvmlite, np)]))
        self._name = f"{source.stem}.{kernel.py_func.__name__}"
        self._context, self._report = kernel.targetctx, report

    def has_code(self) -> bool:
        try:
            return any(map(_read, self._folder.glob(f"{self._stem()}.*.kernel")))
        except Exception as error:
            self._report(error)
            return False

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            if not (content := _read(self._path(signature))):
                return None
            # Numba's own cache first registers all that a compile needs, which takes 0.15 s.
            rtsys.initialize(context)
            return self._packer.rebuild(context, pickle.loads(content))
        except Exception as error:
            self._report(error)
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        try:
            if self._packer.check_cachable(code):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._remove_stale()  # first, since a full disk may need the room
                _write(self._path(signature), dumps(self._packer.reduce(code)))
        except Exception as error:
            self._report(error)

    def _stem(self) -> str:
        processor = _short_hash(self._context.codegen().magic_tuple())
        return f"{self._name}.{sys.implementation.cache_tag}.{self._digest}.{processor}"

    def _path(self, signature: Any) -> Path:
        return self._folder / f"{self._stem()}.{_short_hash(signature)}.kernel"

    def _remove_stale(self) -> None:
        """Of every kernel in the folder, since one that was renamed cannot remove its own."""
        # Another Python may share the folder, with a Numba of its own.
        ours = self._folder.glob(f"*.{sys.implementation.cache_tag}.*.kernel*")
        for path in [path for path in ours if self._digest not in path.name]:
            with suppress(OSError):
                path.unlink()


@cache
def _digest_of(folder: Path) -> str:
    """Of the sources in a folder and all below it, wherever the folder lies."""
    paths = sorted(path for path in folder.rglob("*.py") if path.is_file())
    if not paths:  # as in a zip file
        raise FileNotFoundError(f"no sources can be seen in {folder}")
    return _short_hash([(path.relative_to(folder).parts, path.read_bytes()) for path in paths])


def _short_hash(value: object) -> str:
    # Short, because Windows limits the length of a path.
    return sha256(repr(value).encode()).hexdigest()[:12]


def _read(path: Path) -> bytes | None:
    """None for a file that is missing or damaged: compiling afresh replaces it."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    return content if sha256(content).digest() == checksum else None


def _write(path: Path, content: bytes) -> None:
    part = path.with_name(f"{path.name}.{uuid4().hex[:8]}")
    try:
        part.write_bytes(sha256(content).digest() + content)
        part.replace(path)
    except PermissionError:
        # Windows replaces no file that is open, as when another process has just written it.
        if not _read(path):
            raise
    finally:
        part.unlink(missing_ok=True)
