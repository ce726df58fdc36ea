"""`lucie hall`: the host's view of a Hall of Fame, and the removal of an entry."""

from contextlib import closing
from typing import Annotated

import typer

from lucie.cli.arguments import DatabaseUrl, GameName
from lucie.cli.console import fail, show
from lucie.notation import read_game

hall = typer.Typer(help="List a Hall of Fame, or remove an entry from it.", no_args_is_help=True)


@hall.command("list")
def list_entries(game: GameName, database: DatabaseUrl = None) -> None:
    """Show the first hundred of each of a game's lists, with their entry numbers."""
    from lucie.keeping.model.attempts import LISTS
    from lucie.keeping.uses.results import HALL_SIZE
    from lucie.store.hall import entries
    from lucie.store.upgrading import open_database

    rules = read_game(game)
    with closing(open_database(database, create=False)) as opened:
        show(f"{'entry':>9}  {'list':<8}  place  score  moves  name")
        for name in LISTS:
            found = entries(opened, rules.id, name, HALL_SIZE, imported=True)
            for place, (_, entry) in enumerate(found, 1):
                assert entry.result
                figures = f"{place:5}  {entry.result.score:5}  {entry.result.moves:5}"
                show(f"{entry.serial:9}  {name:<8}  {figures}  {entry.name}")


@hall.command()
def remove(
    entry: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="From `lucie hall list`.")],
    database: DatabaseUrl = None,
) -> None:
    """Take an entry out of the Hall of Fame for good. Its player keeps the game."""
    from lucie.store.hall import strike
    from lucie.store.upgrading import open_database

    with closing(open_database(database, create=False)) as opened:
        gone = strike(opened, entry)
    if not (gone and gone.result):
        fail(f"No Hall of Fame has an entry {entry}. `lucie hall list GAME` shows them.")
    points = gone.result.score
    show(f"Removed {gone.name}, {points} points, from the {gone.list} list of {gone.game}.")
