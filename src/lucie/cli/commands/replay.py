"""`lucie replay`."""

from typing import Annotated

import typer

from lucie.cli.arguments import AsJson, StatedReading, note_reading
from lucie.cli.console import show, show_json
from lucie.cli.files import read_file
from lucie.cli.wording import counted, drawn, titled
from lucie.notation import RECORD_LIMIT, read_record
from lucie.rules import status


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record; - is standard input.")],
    reading: StatedReading = None,
    as_json: AsJson = False,
) -> None:
    """Play a record and print where it ends."""
    record, taken = read_file(file, RECORD_LIMIT, lambda text: read_record(text, reading=reading))
    note_reading(taken, reading)
    end = record.position
    if as_json:
        show_json(
            {
                "game": end.game.id,
                "status": status(end),
                "home": end.home,
                "score": end.score,
                "piles": end.piles,
                "cells": [card for card in end.cells if card],
                "redeals": end.redeals,
                "merci": end.merci,
            }
        )
        return
    show(f"{titled(record)}\n{drawn(end)}\n")
    show(f"Status: {status(end)}, with {counted(end.home, 'card')} home. Score: {end.score}.")
