"""A copy is written under another name until it is whole. A killed one is cleared by the next."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_ENDING = ".lucie.part"  # browsers use `.part` too


@contextmanager
def writing(target: Path) -> Iterator[sqlite3.Connection]:
    """A new database, which becomes `target` on leaving."""
    handle, name = tempfile.mkstemp(_ENDING, f"{target.name}.", target.parent)
    os.close(handle)
    part = Path(name)
    try:
        with closing(sqlite3.connect(part, isolation_level=None)) as connection:
            # Held until it closes or is killed: this is how others tell that it is being written.
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
            yield connection
            if os.name == "posix":  # while it is still held; Windows renames no open file
                part.replace(target)
                return
        part.replace(target)
    finally:
        _remove(part)


def clear_abandoned(target: Path) -> None:
    """Remove the parts in the target's folder that nobody is writing."""
    for path in target.parent.glob(f"*.????????{_ENDING}"):
        if path.is_file() and not _is_held(path):
            with suppress(OSError):  # it may be somebody else's to remove
                _remove(path)


def _is_held(part: Path) -> bool:
    try:
        address = f"{part.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, uri=True, timeout=0)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _remove(part: Path) -> None:
    for ending in ("-journal", "-wal", "-shm", ""):
        Path(f"{part}{ending}").unlink(missing_ok=True)
