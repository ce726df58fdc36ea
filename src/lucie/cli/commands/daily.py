"""`lucie daily`."""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import typer

from lucie.cli.arguments import AsJson, GameName
from lucie.cli.console import fail, note, show, show_json
from lucie.coach.winnable.daily import LISTS, daily_number, list_path
from lucie.coach.winnable.deal_search import extend_list
from lucie.notation import read_game

_DATE = ["%Y-%m-%d"]


def daily(
    game: GameName,
    day: Annotated[
        datetime | None,
        typer.Option("--date", formats=_DATE, metavar="DATE", help="A day other than today."),
    ] = None,
    extend_to: Annotated[
        datetime | None,
        typer.Option(formats=_DATE, metavar="DATE", help="Add deals to the list up to this day."),
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="With --extend-to: a folder other than the package's."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print the number of a game's daily deal, or lengthen the list of them."""
    rules = read_game(game)
    if extend_to is None:
        if folder:
            fail("--folder goes only with --extend-to.")
        asked = day.date() if day else date.today()
        number = str(daily_number(rules, asked))
        result: dict[str, object] = {"game": rules.id, "date": str(asked), "deal": number}
        text = number
    else:
        if day:
            fail("Give either --date or --extend-to.")
        added = 0
        for written in extend_list(rules, extend_to.date(), folder or LISTS):
            added += 1
            if written.day == 1:
                note(f"{rules.id}: {written}")
        result = {"game": rules.id, "added": added}
        text = f"Days added to {list_path(rules, folder or LISTS)}: {added}"
    if as_json:
        show_json(result)
    else:
        show(text)
