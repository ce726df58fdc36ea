"""`lucie hall`: the host's view of a Hall of Fame, and the removal of an entry."""

from contextlib import closing
from typing import Annotated

import typer

from lucie.cli.console import fail, show
from lucie.cli.options import GameName
from lucie.cli.serve import DatabaseUrl
from lucie.notation import read_game

hall = typer.Typer(help="List a Hall of Fame, or remove an entry from it.", no_args_is_help=True)


@hall.command("list")
def list_entries(game: GameName, database: DatabaseUrl = None) -> None:
    """Show the first hundred of each of a game's lists, with their entry numbers."""
    from lucie.store import results
    from lucie.store.table import LISTS
    from lucie.store.upgrading import open_database

    rules = read_game(game)
    with closing(open_database(database, create=False)) as store:
        show(f"{'entry':>9}  {'list':<8}  place  score  moves  name")
        for name in LISTS:
            for place, row in enumerate(results.hall(store, rules, name, public=False), 1):
                figures = f"{place:5}  {row.score:5}  {row.moves:5}"
                show(f"{row.serial:9}  {name:<8}  {figures}  {row.name}")


@hall.command()
def remove(
    entry: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="From `lucie hall list`.")],
    database: DatabaseUrl = None,
) -> None:
    """Take an entry out of the Hall of Fame for good. Its player keeps the game."""
    from lucie.store import results
    from lucie.store.upgrading import open_database

    with closing(open_database(database, create=False)) as store:
        removed = results.strike(store, entry)
    if not removed:
        fail(f"No Hall of Fame has an entry {entry}. `lucie hall list GAME` shows them.")
    for row in removed:
        show(f"Removed {row.name}, {row.score} points, from the {row.list} list of {row.game}.")
