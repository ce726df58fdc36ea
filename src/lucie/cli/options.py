"""Arguments that several commands share."""

from typing import Annotated

import typer

from lucie.rules import GAMES

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(GAMES)}.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print each result as one line of JSON.")]
