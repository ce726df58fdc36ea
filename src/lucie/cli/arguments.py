"""Arguments that several commands share."""

from typing import Annotated

import typer

from lucie.cli.console import note
from lucie.notation import Reading
from lucie.rules import GAMES

_GAME_HELP = f"One of {', '.join(GAMES)}; with any house rules, as in lucie+redeals=3."
GameName = Annotated[str, typer.Argument(metavar="GAME", help=_GAME_HELP)]
RecordFile = Annotated[str, typer.Argument(metavar="FILE", help="A record; - is standard input.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print each result as one line of JSON.")]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="LUCIE_DATABASE",
        help="Such as sqlite:///games.db or postgresql://HOST/NAME. "
        "By default, a SQLite file in your data folder.",
    ),
]
StatedReading = Annotated[
    str | None,
    typer.Option(
        "--reading",
        metavar="across|down",
        help="Whether the board has a pile a line, or is a picture of the screen.",
        show_default="as it looks",
    ),
]

_NOTES = {
    "across": "Read as a pile a line. If it is a picture of the screen, add --reading down.",
    "down": "Read as a picture of the screen. If each line is a pile, add --reading across.",
}


def note_reading(taken: Reading | None, stated: str | None) -> None:
    if taken and not stated:
        note(_NOTES[taken])
