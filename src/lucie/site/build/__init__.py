"""Writing the site: static files that any host can serve, under any path."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from lucie.site.build import compiling, licences, page, runtime, tools
from lucie.site.build.folder import check, write_files

_OWN_FILES = {
    "library": "library.bin",
    "code": "python.bin",
    "coach": "coach.bin",
    "kernels": "kernels.wasm",
}


def write_site(
    folder: Path, tell: Callable[[str], None] = lambda _: None, *, overwrite: bool = False
) -> None:
    """An earlier site in the folder is replaced, and other files there are left alone."""
    check(folder, list(page.ENTRANCES), overwrite=overwrite)  # before a minute of compiling
    write_files(folder, site_files(release_files(tell)), overwrite=overwrite)


def release_files(tell: Callable[[str], None] = lambda _: None) -> dict[str, bytes]:
    """Lucie's own part, by path within its release's folder. The page is as it is written."""
    pyodide = tools.fetched(tools.PYODIDE, tell)
    tools.fetched(tools.ROLLUP, tell)
    return {
        **page.static_files(),
        **compiling.python_code(pyodide, tell),
        "kernels.wasm": compiling.kernels(tell),
        "licences.txt": licences.text(tools.fetched(tools.LICENCE_TEXTS, tell)).encode("utf-8-sig"),
    }


def site_files(own: dict[str, bytes]) -> dict[str, bytes]:
    """By path. Those that name the others come last."""
    own, borrowed = page.as_sent(own), runtime.files(tools.fetched(tools.PYODIDE))
    pyodide = f"pyodide-{tools.PYODIDE.version}-{_digest(borrowed)}"
    release = f"release-{_digest(own | borrowed)}"
    files = {f"{release}/{path}": content for path, content in own.items()}
    files |= {f"{pyodide}/{name}": content for name, content in borrowed.items()}
    fetched = {use: f"{release}/{name}" for use, name in _OWN_FILES.items()}
    fetched |= {use: f"{pyodide}/{name}" for use, name in runtime.NAMES.items()}
    return files | page.entrances(release, files, fetched)


def _digest(files: dict[str, bytes]) -> str:
    digests = sorted((path, sha256(content).digest()) for path, content in files.items())
    return sha256(repr(digests).encode()).hexdigest()[:12]
