"""`lucie serve`: the table in the browser."""

import gc
import secrets
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from typing import Annotated

import typer

from lucie.cli.arguments import DatabaseUrl
from lucie.cli.console import fail, note, show
from lucie.server import addresses
from lucie.server.options import PUBLIC_LIMITS, Limits, Options


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="The address to listen on. Any but loopback needs --public or --phone."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help=f"By default {addresses.USUAL_PORT}, or another if it is taken."
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    database: DatabaseUrl = None,
    public: Annotated[
        bool, typer.Option("--public", help="Make each browser a player of its own.")
    ] = False,
    phone: Annotated[
        bool,
        typer.Option("--phone", help="Serve your games to the home network, behind a QR code."),
    ] = False,
    forget_phones: Annotated[
        bool, typer.Option("--forget-phones", help="Shut out whatever came in by an earlier link.")
    ] = False,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes serve.")] = 1,
) -> None:
    """Serve the table, and open it in the browser."""
    host = (host or ("0.0.0.0" if phone else "127.0.0.1")).strip("[]")
    if phone and public:
        fail("--phone serves one player and --public serves many: choose one.")
    if not (public or phone or addresses.is_loopback(host)):
        fail(
            f"Others could reach {host}. Add --public to give each browser its own games, "
            "or --phone to play yours from the home network."
        )
    gc.disable()  # loading makes no garbage; the worker turns it on again
    key = secrets.token_urlsafe(16) if phone else None
    options = Options(database, public, key, PUBLIC_LIMITS if public else Limits())
    with addresses.listen(host, port) as listener:
        kept_in = _prepare_database(options, forget_phones)
        port = listener.getsockname()[1]
        path = f"/join/{key}" if key else "/"
        everywhere = addresses.is_everywhere(host)
        own_host = ("::1" if ":" in host else "127.0.0.1") if everywhere else host
        address = addresses.web_address(own_host, port) + path
        show(f"Lucie is at {address}")
        if phone:
            hosts = addresses.home_addresses(addresses.interfaces()) if everywhere else [host]
            _show_links([addresses.web_address(each, port) + path for each in hosts])
        note(f"Games are kept in {kept_in}. Press Ctrl-C to stop.")
        if not (no_browser or public):
            # The browser starts while the server loads: its first request waits at the socket.
            threading.Thread(target=_open_browser, args=[address], daemon=True).start()

        from lucie.server.running import run

        run(options, listener, workers)


def _prepare_database(options: Options, forget_phones: bool) -> str:
    from lucie.keeping.ports.store import Unavailable
    from lucie.store import players
    from lucie.store.upgrading import open_database

    with closing(open_database(options.database)) as database:
        if forget_phones:
            players.forget_devices(database, players.OWNER)
        if options.public:
            # Not needed to start: a database that cannot be written says so at the first move.
            with suppress(Unavailable):
                players.forget_visitors(database)
        return database.name


def _open_browser(address: str) -> None:
    # With no desktop, Python would start a text browser in this very terminal.
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        if browser.name not in ("www-browser", "links", "elinks", "lynx", "w3m"):
            webbrowser.open(address)


def _show_links(links: list[str]) -> None:
    import segno

    if not links:
        note("This computer is on no network, so a phone cannot reach it.")
        return
    show(f"On your phone, scan this or open {links[0]}")
    segno.make(links[0], micro=False).terminal(compact=True, border=2)
    for link in links[1:]:
        show(f"If the phone is on another of this computer's networks: {link}")
    sys.stdout.flush()
    note("Whoever has the link can play and delete your games.")
