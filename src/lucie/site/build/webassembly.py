"""Makes LLVM's one object file a module that can be loaded beside Python, with no linker.

An object file is a valid module already, whose code finds its constants from `__memory_base`. Only
the constants themselves would be loaded at address 0, over Python's memory. So they are moved to
that base, and whatever else would need a linker is refused.
"""

from io import BytesIO

MOST_CONSTANTS = 2**16  # bytes; `web/site/python/kernels.js` sets this much aside

_HEADER = 8
_CUSTOM, _IMPORTS, _DATA, _DATA_COUNT = 0, 2, 11, 12
_GLOBAL = 3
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
    reader = _Reader(object_file)
    module, base = reader.read(_HEADER), None
    while kind := reader.read(1):
        content = reader.counted()
        if kind[0] == _CUSTOM and _Reader(content).counted() == b"reloc.DATA":
            raise NeedsLinker("a constant holds an address")
        if kind[0] == _IMPORTS:
            base = _index_of_base(_Reader(content))
        if kind[0] == _DATA:
            if base is None:
                raise NeedsLinker("no code asks for the constants by their address")
            place = _GET_GLOBAL + _number(base) + _END
            content = _number(1) + _number(0) + place + _counted(_constants(_Reader(content)))
        if kind[0] not in (_CUSTOM, _DATA_COUNT):
            module += kind + _counted(content)
    return module


def _index_of_base(imports: _Reader) -> int | None:
    global_names = []
    for _ in range(imports.number()):
        _, name, kind = imports.counted(), imports.counted().decode(), imports.read(1)[0]
        if name not in _PROVIDED:
            raise NeedsLinker(f"the kernels need {name}")
        if kind == _GLOBAL:
            global_names.append(name)
        imports.number(), imports.number()  # a global's type and mutability, or a memory's limits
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
