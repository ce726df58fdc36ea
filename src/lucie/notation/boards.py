"""Reading a board."""

import re

from lucie.rules import Card, Game, Layout, Position, lay_out

BOARD_LIMIT = 64 * 1024


def read_layout(text: str) -> Layout:
    piles = re.split(r"[/\n]", text.strip().upper().replace("10", "T"))
    return tuple(tuple(Card(c) for c in pile.split() if c not in "-:") for pile in piles)


def read_board(
    game: Game, text: str, *, redeals: int | None = None, merci: bool | None = None
) -> Position:
    piles, _, cells = text.partition("|")
    return lay_out(
        game, read_layout(piles), read_layout(cells)[0], redeals=redeals, merci=merci is not False
    )
