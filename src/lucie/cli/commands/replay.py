"""`lucie replay`."""

from lucie.cli.arguments import AsJson, RecordFile, StatedReading
from lucie.cli.console import show, show_json
from lucie.cli.files import read_record_file
from lucie.cli.wording import counted, drawn, titled
from lucie.rules import status


def replay(file: RecordFile, reading: StatedReading = None, as_json: AsJson = False) -> None:
    """Play a record and print where it ends."""
    record = read_record_file(file, reading)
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
