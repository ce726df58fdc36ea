"""The site's compiled files, each made in another process and kept until its sources change."""

import os
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

import pysol_cards

from lucie.site.build import library, tools

_HERE = Path(__file__).parent
_LUCIE = _HERE.parents[1]
_DATA = (".json", ".tsv", ".txt")
_DAYS = "lucie/coach/winnable/days/"
_ODDS = "lucie/solver/fans/odds.tsv"
_KEPT = 4  # of each file, for those who go between branches
# Unoptimised code assumes nothing of this machine, such as the size of a pointer.
_NUMBA = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_DISABLE_JIT": "0"}


def kernels(tell: Callable[[str], None]) -> bytes:
    def make(scratch: Path, target: Path) -> None:
        tell("Compiling the solvers to WebAssembly. This can take a minute.")
        env = os.environ | _NUMBA | {"NUMBA_CACHE_DIR": str(scratch), "PYTHONUTF8": "1"}
        command = [sys.executable, "-P", "-m", "lucie.site.build.kernels", str(target)]
        tools.run(command, "build.failed", "Numba", env=env)

    sources = [*_sources(_LUCIE / "rules"), *_sources(_LUCIE / "solver")]
    sources += [_HERE / "kernels.py", _HERE / "webassembly.py"]
    versions = map(version, ("numba", "llvmlite"))
    # A kernel is exported under its module's name, so the paths count too.
    contents = ((path.relative_to(_LUCIE).parts, path.read_bytes()) for path in sources)
    return _kept("kernels", [*contents, *versions], make)


def python_code(pyodide: Path, tell: Callable[[str], None]) -> dict[str, bytes]:
    """By name. Pyodide compiles it itself, since only its Python writes the bytecode it reads."""
    files = _offered_files()

    def make(scratch: Path, target: Path) -> None:
        node = tools.node()
        tell("Packing the Python code.")
        for name, content in files.items():
            (scratch / "sources" / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / "sources" / name).write_bytes(content)
        (scratch / "parts").mkdir()
        library.write_lean(pyodide, scratch / "library.zip")
        tools.run([node, _HERE / "pack.mjs", pyodide, scratch], "build.failed", "Pyodide")
        with zipfile.ZipFile(target, "w") as archive:
            for part in sorted((scratch / "parts").iterdir()):
                archive.write(part, part.name)

    inputs = [*files.items(), pyodide.name, (_HERE / "pack.mjs").read_bytes()]
    with zipfile.ZipFile(BytesIO(_kept("python", inputs, make))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _offered_files() -> dict[str, bytes]:
    """`packing.py` takes those of them that the workers import, and all that is not code."""
    offered = [*_sources(_LUCIE), *_sources(Path(pysol_cards.__file__).parent)]
    for package in ("coach", "messages/en", "solver", "surveys"):
        offered += (path for path in (_LUCIE / package).rglob("*") if path.suffix in _DATA)
    roots = (_LUCIE.parent, Path(pysol_cards.__file__).parents[1])
    names = (next(path.relative_to(r) for r in roots if r in path.parents) for path in offered)
    files = {name.as_posix(): path.read_bytes() for name, path in zip(names, offered, strict=True)}
    files[_ODDS] = _without_errors(files[_ODDS])
    files |= {name: _without_dates(files[name]) for name in files if name.startswith(_DAYS)}
    del files["lucie/messages/en/help.json"]  # only the page shows it
    files["lucie/__init__.py"] = b""  # the Python API would bring NumPy and threads
    for stand_in in ("buffers.py", "jit.py"):
        files[f"lucie/solver/{stand_in}"] = files.pop(f"lucie/site/stand_ins/{stand_in}")
    files["packing.py"] = files.pop("lucie/site/build/packing.py")
    return dict(sorted(files.items()))


def _without_errors(table: bytes) -> bytes:
    """Play never reads the odds' standard errors, and every byte delays a first visit."""
    rows = (line.split() for line in table.splitlines() if not line.startswith(b"#"))
    columns = (column for column in zip(*rows, strict=True) if not column[0].endswith(b":error"))
    return b"\n".join(map(b" ".join, zip(*columns, strict=True)))


def _without_dates(daily_list: bytes) -> bytes:
    """Their order tells them."""
    return b"\n".join(daily_list.split()[1::2])


def _sources(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.py"))


def _kept(name: str, inputs: Iterable[object], make: Callable[[Path, Path], None]) -> bytes:
    cache = tools.cache_folder()
    kept = cache / f"{name}-{sha256(repr(inputs).encode()).hexdigest()[:16]}.bin"
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            make(Path(scratch), Path(scratch, name))
            Path(scratch, name).replace(kept)
        by_age = sorted(cache.glob(f"{name}-*.bin"), key=lambda path: path.stat().st_mtime)
        for old in by_age[:-_KEPT]:
            old.unlink(missing_ok=True)
    return kept.read_bytes()
