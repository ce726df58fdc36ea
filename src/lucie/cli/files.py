"""The FILE arguments: those that are read, where `-` is standard input, and those written."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, cast

from lucie.cli.arguments import note_reading
from lucie.cli.console import fail, note
from lucie.messages import say
from lucie.notation import RECORD_LIMIT, decoded, read_record
from lucie.rules import Reason, Record, Refused

_Value = TypeVar("_Value")
_CONTEXT = 35  # characters shown on each side of a fault


@contextmanager
def opened(name: str) -> Iterator[io.BufferedReader]:
    if name != "-":
        with Path(name).open("rb") as stream:
            yield stream
        return
    if sys.stdin is None:
        fail("Standard input is closed.")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        note(f"Type or paste the cards, then press {end}.")
    yield cast(io.BufferedReader, sys.stdin.buffer)


def read_file(name: str, limit: int, read: Callable[[bytes], _Value]) -> _Value:
    """Read just enough to tell whether the file is over its limit; a refusal shows its place."""
    with opened(name) as stream:
        content = stream.read(limit + 1)
    try:
        return read(content)
    except Refused as refusal:
        fail(say(refusal.reason) + _pointer(content, refusal.reason))


def read_record_file(name: str, reading: str | None) -> Record:
    record, taken = read_file(name, RECORD_LIMIT, lambda text: read_record(text, reading=reading))
    note_reading(taken, reading)
    return record


def refuse_to_replace(path: Path) -> None:
    """An empty file, a pipe and a device hold nothing to lose, so they pass."""
    if path.is_file() and path.stat().st_size:
        fail(f"{path} already exists. Name another file, or add --overwrite to replace it.")


def _pointer(content: bytes, reason: Reason) -> str:
    """The text around the fault, with carets under it."""
    match reason.details:
        case {"line": int(number), "column": int(column), "length": int(length)}:
            line = "".join(decoded(content).splitlines()[number - 1 : number])
        case _:
            return ""
    start, length = max(0, column - 1 - _CONTEXT), min(max(length, 1), _CONTEXT)
    shown = "".join(c if c.isprintable() else " " for c in line[start : column + 2 * _CONTEXT])
    return f"\n  {shown.rstrip()}\n  {' ' * (column - 1 - start)}{'^' * length}"
