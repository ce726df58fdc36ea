"""Changes to WebAssembly modules, for which there is no linker at hand.

LLVM's one object file of the kernels becomes a module that can be loaded beside Python. It is a
valid module already, whose code finds its constants from `__memory_base`. Only the constants
themselves would be loaded at address 0, over Python's memory. So they are moved to that base, and
whatever else would need a linker is refused.
"""

from collections.abc import Collection, Iterator
from io import BytesIO

MOST_CONSTANTS = 2**16  # bytes; `web/site/python/kernels.js` sets this much aside

_HEADER = 8
_CUSTOM, _IMPORTS, _EXPORTS, _DATA, _DATA_COUNT = 0, 2, 7, 11, 12
_FUNCTION, _GLOBAL = 0, 3
_PROVIDED = ("__linear_memory", "__stack_pointer", "__memory_base")
_GET_GLOBAL, _END = b"\x23", b"\x0b"


class NeedsLinker(Exception):
    pass


class _Reader(BytesIO):
    def number(self) -> int:
        """In LEB128. None of ours is negative."""
        value, shift = 0, 0
        while (byte := self.read(1)[0]) & 0x80:
            value, shift = value | (byte & 0x7F) << shift, shift + 7
        return value | byte << shift

    def counted(self) -> bytes:
        return self.read(self.number())


def made_loadable(object_file: bytes) -> bytes:
    module, base = object_file[:_HEADER], None
    for kind, content in _sections(object_file):
        if kind == _CUSTOM and _Reader(content).counted() == b"reloc.DATA":
            raise NeedsLinker("a constant holds an address")
        if kind == _IMPORTS:
            base = _index_of_base(_imports(_Reader(content)))
        if kind == _DATA:
            if base is None:
                raise NeedsLinker("no code asks for the constants by their address")
            place = _GET_GLOBAL + _number(base) + _END
            content = _number(1) + _number(0) + place + _counted(_constants(_Reader(content)))
        if kind not in (_CUSTOM, _DATA_COUNT):
            module += bytes([kind]) + _counted(content)
    return module


def imported_names(module: bytes) -> list[str]:
    return [name for name, _ in _imports(_Reader(dict(_sections(module))[_IMPORTS]))]


def exporting_only(names: Collection[str], module: bytes) -> bytes:
    parts = [module[:_HEADER]]
    for kind, content in _sections(module):
        if kind == _EXPORTS:
            reader = _Reader(content)
            exports = [
                (reader.counted(), reader.read(1), reader.number()) for _ in range(reader.number())
            ]
            kept = [
                _counted(name) + of + _number(at)
                for name, of, at in exports
                if name.decode() in names
            ]
            content = _number(len(kept)) + b"".join(kept)
        parts += bytes([kind]), _counted(content)
    return b"".join(parts)


def _sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    reader = _Reader(module[_HEADER:])
    while kind := reader.read(1):
        yield kind[0], reader.counted()


def _imports(reader: _Reader) -> Iterator[tuple[str, int]]:
    """The name and the kind of each."""
    for _ in range(reader.number()):
        _, name, kind = reader.counted(), reader.counted().decode(), reader.read(1)[0]
        yield name, kind
        # A function's type; else a global's type and mutability, or a memory's limits.
        for _ in range(1 if kind == _FUNCTION else 2):
            reader.number()


def _index_of_base(imports: Iterator[tuple[str, int]]) -> int | None:
    global_names = []
    for name, kind in imports:
        if name not in _PROVIDED:
            raise NeedsLinker(f"the kernels need {name}")
        if kind == _GLOBAL:
            global_names.append(name)
    return global_names.index("__memory_base") if "__memory_base" in global_names else None


def _constants(data: _Reader) -> bytes:
    joined = b""
    for _ in range(data.number()):
        _flags, _constant, offset, _end = data.number(), data.read(1), data.number(), data.read(1)
        joined = joined.ljust(offset, b"\0") + data.counted()
    if len(joined) > MOST_CONSTANTS:
        raise NeedsLinker(f"the kernels have {len(joined)} bytes of constants")
    return joined


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)


def _counted(content: bytes) -> bytes:
    return _number(len(content)) + content
