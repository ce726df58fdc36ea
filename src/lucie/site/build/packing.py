"""Runs under Pyodide, among Lucie's sources, and packs what the workers need as bytecode.

Each part is a gzipped tar, and holds only what the one before lacks: the modules that Pyodide
imports as it starts; the keeper's modules and data; and the coach's.
"""

import ast
import marshal
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import MAGIC_NUMBER, find_spec
from io import BytesIO
from pathlib import Path
from typing import Any

_OURS = ("lucie", "pysol_cards")
_COMPILED = {"njit", "inner", "inlined"}  # the decorators of `solver/jit.py`
# What the standard library imports only when it comes to need it.
_LATE = ("_pylong", "heapq", "warnings")
_CODECS = ("ascii", "latin_1", "utf_8_sig", "unicode_escape")
_WIDE_CODECS = tuple(f"utf_{bits}{end}" for bits in (16, 32) for end in ("", "_be", "_le"))


def write_parts(folder: str, started: Iterable[str]) -> None:
    """`started` names the modules that were imported before this one."""
    library = _compiled(started)
    for name in (*_LATE, *(f"encodings.{codec}" for codec in _CODECS + _WIDE_CODECS)):
        import_module(name)
    # The solver loads its kernels within functions, which only the coach calls.
    keeper = _code_of("lucie.site.keeper", but_within="lucie.solver")
    coach = _code_of("lucie.site.coach")
    coach = {name: code for name, code in coach.items() if name not in keeper}
    keeper = {name: code for name, code in keeper.items() if name not in library}
    for path in sorted(path for package in _OURS for path in Path(package).rglob("*.*")):
        if path.suffix not in (".py", ".pyc"):
            part = coach if path.is_relative_to("lucie/solver") else keeper
            part[str(path)] = path.read_bytes()
    for name, files in (("library.bin", library), ("python.bin", keeper), ("coach.bin", coach)):
        Path(folder, name).write_bytes(_archive(files))


def _code_of(worker: str, but_within: str = "-") -> dict[str, bytes]:
    """Import it, and what our modules import inside functions. Gives all that is imported."""
    wanted, seen = [worker], set[str]()
    while wanted:
        import_module(wanted.pop())
        for name in [name for name in sys.modules if name.startswith("lucie") and name not in seen]:
            seen.add(name)
            if not name.startswith(but_within):
                wanted += _imports_in(Path(str(sys.modules[name].__file__)))
    return _compiled(sys.modules)


def _compiled(modules: Iterable[str]) -> dict[str, bytes]:
    specs: list[Any] = [getattr(sys.modules[name], "__spec__", None) for name in modules]
    # A frozen module has a file too, but needs none.
    files = [spec for spec in specs if spec and spec.has_location and spec.name != __name__]
    sources = {_path_of(spec): spec.loader.get_data(spec.origin) for spec in files}
    return {f"{name}c": _bytecode(sources[name], name) for name in sorted(sources)}


def _path_of(spec: Any) -> str:
    is_package = spec.submodule_search_locations is not None
    return f"{spec.name.replace('.', '/')}{'/__init__' * is_package}.py"


def _imports_in(path: Path) -> list[str]:
    names: list[str] = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Attribute) and node.attr == "strptime":
            names.append("_strptime")
        elif isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            is_package = hasattr(import_module(node.module), "__path__")
            inner = (f"{node.module}.{alias.name}" for alias in node.names if is_package)
            names += filter(find_spec, inner)
    return names


def _bytecode(source: bytes, name: str) -> bytes:
    """Without docstrings. Ours keep their asserts."""
    tree, is_ours = ast.parse(source), name.startswith("lucie")
    if is_ours:
        _lighten(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=0 if is_ours else 2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _lighten(tree: ast.Module) -> None:
    """Drop docstrings, functions' annotations, and the bodies of those that run as WebAssembly."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            decorators = getattr(node, "decorator_list", ())
            if any(getattr(each, "id", None) in _COMPILED for each in decorators):
                node.body = [ast.copy_location(ast.Pass(), node)]
            elif ast.get_docstring(node):
                node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
        if isinstance(node, ast.ClassDef):  # a dataclass with no docstring makes one, slowly
            node.body.insert(0, ast.Expr(ast.Constant("-")))
    ast.fix_missing_locations(tree)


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
