"""Reading a record."""

import re

from lucie.notation.boards import read_board, read_layout
from lucie.rules import Action, Record, deal_number, game_named, move_named

RECORD_LIMIT = 1024 * 1024


def read_record(text: str) -> Record:
    field = re.compile(r"^(game|deal|board|redeals|merci): (.*)$", re.MULTILINE)
    head = dict(field.findall(text))
    game = game_named(head.get("game", ""))
    if "board" in head:
        redeals, merci = int(head.get("redeals", game.shuffles)), head.get("merci") != "no"
        record = Record.of_board(read_board(game, head["board"], redeals=redeals, merci=merci))
    else:
        record = Record.of_deal(game, deal_number(head.get("deal", "")))
    return record.extend(
        Action(move_named(move), (), read_layout(layout) if layout else None)
        for move, layout in re.findall(r"(\S+)(?: \((.*?)\))?", field.sub("", text))
    )
