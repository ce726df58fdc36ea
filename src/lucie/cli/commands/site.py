"""`lucie site`: the game as static files."""

from pathlib import Path
from typing import Annotated

import typer

from lucie.cli.console import note, show


def site(
    folder: Annotated[Path, typer.Argument(help="Where to write it. It is made if need be.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace other files that have the site's names.")
    ] = False,
) -> None:
    """Write a site that plays with no server, and after one visit with no network."""
    from lucie.site.build import write_site

    write_site(folder, note, overwrite=overwrite)
    show(str(folder))
    note("Put this folder on any web host that has HTTPS.")
