"""`lucie deal`."""

from typing import Annotated

import typer

from lucie.cli.arguments import AsJson, GameName
from lucie.cli.console import show, show_json
from lucie.notation import read_game, write_board
from lucie.rules import deal_number, first_layout


def deal(
    game: GameName,
    number: Annotated[str, typer.Argument(metavar="NUMBER", help="The deal, such as 617.")],
    as_json: AsJson = False,
) -> None:
    """Print a deal's first layout: a pile a line, bottom card first."""
    rules, checked = read_game(game), deal_number(number)
    layout = first_layout(rules, checked)
    if as_json:
        cells = {"cells": list(filter(None, layout.cells))} if rules.cells_dealt else {}
        show_json({"game": rules.id, "deal": str(checked), "piles": layout.piles, **cells})
    else:
        show(write_board(layout, one_line=False))
