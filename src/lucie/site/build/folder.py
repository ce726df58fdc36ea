"""Putting a site in a folder, where it replaces and removes only what a build has written.

A file is ours if its path and its checksum are on record. The record of a finished site is its
service worker. While a build is under way, a journal adds what that build and earlier ones wrote,
so the next build can clear up after an interrupted one.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from lucie.rules import Refused, because
from lucie.site.build import page

_JOURNAL = ".lucie-site-journal"
_SCRATCH = ".lucie-site-part"
_NO_JEKYLL = ".nojekyll"  # GitHub Pages is to serve the files as they are


def write_files(folder: Path, files: dict[str, bytes], *, overwrite: bool = False) -> None:
    """A host that serves the folder meanwhile never has a page whose files are missing."""
    check(folder, list(files), overwrite=overwrite)
    earlier = _recorded(folder)
    both = earlier | {(path, page.checksum(content)) for path, content in files.items()}
    _write(folder, _JOURNAL, json.dumps(sorted(both)).encode())
    if _NO_JEKYLL not in (path.name for path in folder.iterdir()):
        _write(folder, _NO_JEKYLL, b"")
    for path, content in files.items():
        if _content(folder, path) != content:
            _write(folder, path, content)
    for path in {path for path, _ in earlier} - set(files):
        if _is_ours(folder, path, earlier):
            (folder / path).unlink()
        if not _obstacle(folder, path):
            for parent in reversed(list(_parents(folder, path))):
                with suppress(OSError):  # it holds something else
                    parent.rmdir()
    (folder / _JOURNAL).unlink()


def check(folder: Path, paths: list[str], *, overwrite: bool) -> None:
    """Refuse, unless all of these may be written."""
    if folder.exists() and not folder.is_dir():
        raise Refused(because("build.not-a-folder", name=str(folder)))
    recorded = _recorded(folder)
    for path in paths:
        if obstacle := _obstacle(folder, path):
            raise Refused(because("build.in-the-way", name=str(obstacle)))
        is_taken = (folder / path).is_symlink() or (folder / path).exists()
        if is_taken and not overwrite and not _is_ours(folder, path, recorded):
            raise Refused(because("build.taken", name=str(folder / path)))


def _recorded(folder: Path) -> set[tuple[str, str]]:
    """Paths, each with a checksum that a build has given it."""
    recorded = set(page.checksums_in(_content(folder, page.WORKER) or b"").items())
    if journal := _content(folder, _JOURNAL):
        recorded |= {(path, checksum) for path, checksum in json.loads(journal)}
    return {(path, checksum) for path, checksum in recorded if not Path(path).anchor}


def _is_ours(folder: Path, path: str, recorded: set[tuple[str, str]]) -> bool:
    content = _content(folder, path)
    return content is not None and (path, page.checksum(content)) in recorded


def _content(folder: Path, path: str) -> bytes | None:
    """Of a plain file that is reached through no link."""
    file = folder / path
    is_plain = not _obstacle(folder, path) and file.is_file() and not file.is_symlink()
    return file.read_bytes() if is_plain else None


def _obstacle(folder: Path, path: str) -> Path | None:
    """A folder in the file's place, or on the way to it a file, or a link that leads elsewhere."""
    for parent in _parents(folder, path):
        # Unlike `is_symlink`, this also finds Windows' junctions.
        leads_away = parent.resolve() != folder.resolve() / parent.relative_to(folder)
        if leads_away or parent.is_file():
            return parent
    file = folder / path
    return file if file.is_dir() and not file.is_symlink() else None


def _parents(folder: Path, path: str) -> Iterator[Path]:
    """Those within the folder, the outermost first."""
    return (folder / parent for parent in reversed(PurePosixPath(path).parents[:-1]))


def _write(folder: Path, path: str, content: bytes) -> None:
    """Whole, or not at all."""
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    scratch = folder / _SCRATCH
    scratch.unlink(missing_ok=True)
    scratch.write_bytes(content)
    scratch.replace(folder / path)
