"""Writing the site: static files that any host can serve, under any path."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from lucie.site.build import compiling, licences, page, tools
from lucie.site.build.folder import check, write_files

_RUNTIME = f"pyodide-{tools.PYODIDE.version}"
# Not `.mjs`, which some hosts do not serve as a script.
_RUNTIME_FILES = {
    "interpreter": ("pyodide.asm.wasm", "pyodide.asm.wasm"),
    "loader": ("pyodide.mjs", "pyodide.js"),
    "glue": ("pyodide.asm.mjs", "pyodide.asm.js"),
}


def write_site(
    folder: Path, tell: Callable[[str], None] = lambda _: None, *, overwrite: bool = False
) -> None:
    """An earlier site in the folder is replaced, and other files there are left alone."""
    check(folder, list(page.ENTRANCES), overwrite=overwrite)  # before a minute of compiling
    write_files(folder, site_files(release_files(tell)), overwrite=overwrite)


def release_files(tell: Callable[[str], None] = lambda _: None) -> dict[str, bytes]:
    """Lucie's own part, by path within its release's folder."""
    pyodide = tools.fetched(tools.PYODIDE, tell)
    return {
        **page.static_files(),
        "python.bin": compiling.python_code(pyodide, tell),
        "kernels.wasm": compiling.kernels(tell),
        "licences.txt": licences.text(tools.fetched(tools.LICENCE_TEXTS, tell)).encode("utf-8-sig"),
    }


def site_files(own: dict[str, bytes]) -> dict[str, bytes]:
    """By path. Those that name the others come last."""
    pyodide = tools.fetched(tools.PYODIDE)
    digests = sorted((path, sha256(content).digest()) for path, content in own.items())
    release = f"release-{sha256(repr((_RUNTIME, digests)).encode()).hexdigest()[:12]}"
    files = {f"{release}/{path}": content for path, content in own.items()}
    fetched = {"code": f"{release}/python.bin", "kernels": f"{release}/kernels.wasm"}
    for use, (source, name) in _RUNTIME_FILES.items():
        fetched[use] = f"{_RUNTIME}/{name}"
        files[fetched[use]] = (pyodide / source).read_bytes()
    # Pyodide wants its list of packages, of which we use none.
    listed = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    fetched["packages"] = f"{_RUNTIME}/pyodide-lock.json"
    files[fetched["packages"]] = json.dumps(listed).encode()
    return files | page.entrances(release, files, fetched)
