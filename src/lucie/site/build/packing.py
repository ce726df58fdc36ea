"""Runs under Pyodide, among Lucie's sources, and packs what the workers need as bytecode.

The result is a gzipped tar. It holds Lucie's modules and data, and in `library.zip` as much of the
standard library as they and Pyodide import.
"""

import ast
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER, find_spec
from io import BytesIO
from pathlib import Path

_WORKERS = ("lucie.site.keeper", "lucie.site.coach")
_OURS = ("lucie", "pysol_cards")
_COMPILED = {"njit", "inner", "inlined"}  # the decorators of `solver/jit.py`
# What the standard library imports only when it comes to need it.
_LATE = ("_pylong", "_strptime", "encodings.cp437", "stringprep")
_CODECS = ("ascii", "latin_1", "utf_8_sig", "unicode_escape")
_WIDE_CODECS = tuple(f"utf_{bits}{end}" for bits in (16, 32) for end in ("", "_be", "_le"))


def packed() -> bytes:
    own = _import_all()
    for name in (*_LATE, *(f"encodings.{codec}" for codec in _CODECS + _WIDE_CODECS)):
        import_module(name)
    files = {"library.zip": _library()}
    for path in own:
        files[f"{path}c"] = _bytecode(path.read_bytes(), str(path))
    for path in sorted(path for package in _OURS for path in Path(package).rglob("*.*")):
        if path.suffix not in (".py", ".pyc"):
            files[str(path)] = path.read_bytes()
    return _archive(files)


def _import_all() -> list[Path]:
    """Import the workers, and what their modules import inside functions. Gives our own files."""
    wanted, seen = list(_WORKERS), dict[str, Path]()
    while wanted:
        import_module(wanted.pop())
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] in _OURS and name not in seen:
                seen[name] = Path(str(module.__file__)).resolve().relative_to(Path.cwd())
                wanted += _imports_in(seen[name]) if name.startswith("lucie") else []
    return sorted(seen.values())


def _imports_in(path: Path) -> list[str]:
    names: list[str] = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            is_package = hasattr(import_module(node.module), "__path__")
            inner = (f"{node.module}.{alias.name}" for alias in node.names if is_package)
            names += filter(find_spec, inner)
    return names


def _library() -> bytes:
    [whole] = (path for path in sys.path if path.endswith(".zip"))
    # A frozen module has a file too, but needs none.
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    used = {spec.origin for spec in specs if spec and spec.origin}
    part = BytesIO()
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(part, "w") as archive:
        for name in source.namelist():
            if f"{whole}/{name}" in used:
                archive.writestr(zipfile.ZipInfo(f"{name}c"), _bytecode(source.read(name), name))
    return part.getvalue()


def _bytecode(source: bytes, name: str) -> bytes:
    """Without docstrings, but for Pyodide's own modules, which read theirs. Ours keep asserts."""
    tree, is_ours = ast.parse(source), name.startswith("lucie")
    if is_ours:
        _lighten(tree)
    level = 0 if "pyodide" in name or is_ours else 2
    code = compile(tree, name, "exec", dont_inherit=True, optimize=level)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _lighten(tree: ast.Module) -> None:
    """Drop the docstrings, and the bodies of the functions that run as WebAssembly."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            if _COMPILED & set(map(ast.unparse, getattr(node, "decorator_list", ()))):
                node.body = [ast.copy_location(ast.Pass(), node)]
            elif ast.get_docstring(node):
                node.body[0] = ast.copy_location(ast.Pass(), node.body[0])


def _archive(files: dict[str, bytes]) -> bytes:
    import gzip  # only now, or they would be packed too
    import tarfile

    plain = BytesIO()
    with tarfile.open(fileobj=plain, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, BytesIO(content))
    return gzip.compress(plain.getvalue(), mtime=0)
