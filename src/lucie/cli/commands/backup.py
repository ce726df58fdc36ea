"""`lucie backup`: a safe copy of the SQLite database."""

import signal
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from lucie.cli.arguments import DatabaseUrl
from lucie.cli.console import show


def backup(
    target: Annotated[
        Path,
        typer.Argument(
            metavar="[FILE]", help="The new file, or a folder for one named by the time."
        ),
    ] = Path(),
    database: DatabaseUrl = None,
) -> None:
    """Copy the database to a new file. It is safe while the server runs."""
    from lucie.store.upgrading import back_up

    if target.is_dir():
        target /= f"lucie-{datetime.now():%Y-%m-%d-%H%M%S}.db"
    # So that a service manager's stop, like Ctrl-C, removes the unfinished copy.
    with ExitStack() as stack:
        with suppress(ValueError):  # only the main thread may ask
            before = signal.signal(signal.SIGTERM, signal.default_int_handler)
            stack.callback(signal.signal, signal.SIGTERM, before)
        back_up(database, target)
    show(str(target))
