"""Results go to standard output, all else to standard error, on any console."""

import codecs
import io
import json
import os
import sys
from collections.abc import Mapping
from typing import NoReturn

REFUSED = 2  # the exit status for input that a command does not accept

_PLAIN = dict(zip("♣♦♥♠“”‘’–—…×", "CDHS\"\"''--.x", strict=True))


def _plain(error: UnicodeError) -> tuple[str, int]:
    """Stand-ins for what a console cannot print: 10♥ becomes 10H."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN.get(c, "?") for c in error.object[error.start : error.end]), error.end


def prepare_streams() -> None:
    codecs.register_error("lucie.plain", _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lucie.plain")


def show(text: str) -> None:
    """Print a result at once, so that a closed pipe or a full disk is met here, not at exit."""
    try:
        print(text, flush=True)
    except OSError:
        # Python would try the unwritten rest again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def show_json(result: Mapping[str, object]) -> None:
    show(json.dumps(result))


def note(text: str) -> None:
    """Print progress or a warning."""
    print(text, file=sys.stderr, flush=True)


def fail(sentence: str) -> NoReturn:
    note(sentence)
    sys.exit(REFUSED)
