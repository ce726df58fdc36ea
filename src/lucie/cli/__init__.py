"""The command line. The modules beside `commands` hold what those read and print."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from lucie.cli.console import fail, prepare_streams, show
from lucie.messages import say
from lucie.rules import Refused
from lucie.version import VERSION

# Each names a module in `commands`, which holds a function (or a Typer group) of the same name.
COMMANDS = [
    "serve",
    "deal",
    "replay",
    "review",
    "solve",
    "puzzles",
    "survey",
    "daily",
    "hall",
    "backup",
    "site",
]


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command and exit: with 0 when it did its job, 2 when it refused its input."""
    prepare_streams()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    first = arguments[0] if arguments else "--"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        arguments.insert(0, "serve")
    try:
        # Loading only the command that runs keeps its start quick.
        _app([arguments[0]] if arguments[0] in COMMANDS else COMMANDS)(arguments, "lucie")
    except Refused as refusal:
        fail(say(refusal.reason))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        cause = error.strerror or str(error)
        fail(f"{error.filename}: {cause}." if error.filename else f"{cause}.")
    sys.exit(0)


def _app(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        callback=_root,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        command = getattr(import_module(f"lucie.cli.commands.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        show(f"lucie {VERSION}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """La Belle Lucie and its relatives. With no command, play in the browser."""
