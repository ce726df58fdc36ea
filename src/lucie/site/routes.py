"""The page's requests, as docs/http.md has them, each answered by one use of `keeping`.

They come from the page of the same release, so their shapes need no checking.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import unquote

from lucie.keeping.ports.player import Player
from lucie.keeping.transfer import exporting, importing
from lucie.keeping.uses import (
    acting,
    boards,
    coaching,
    loading,
    opening,
    records,
    results,
    settings,
)
from lucie.rules import Refused, because


def _open(player: Player, **fields: Any) -> object:
    wish = opening.Opening(**fields)
    return (coaching.winnable if wish.how == "winnable" else opening.open_attempt)(player, wish)


def _act(player: Player, id: str, **fields: Any) -> object:
    return acting.act(player, id, acting.Act(**fields))


def _read_everything(player: Player) -> None:
    """At once, or the long work that follows would begin again for each part."""
    player.store.profile()
    player.store.load(player.store.ids())


def _export(player: Player) -> object:
    _read_everything(player)
    return "".join(exporting.export(player))


def _import(player: Player, file: bytes) -> object:
    _read_everything(player)
    return importing.import_file(player, file)


_USES: Mapping[str, Callable[..., object]] = {
    "POST /tables/*/actions": _act,
    "POST /tables": _open,
    "GET /tables/*": loading.read_table,
    "DELETE /tables/*": records.remove,
    "GET /tables/*/record": records.record_text,
    "POST /tables/*/advice": coaching.advice,
    "POST /tables/*/way-back": coaching.way_back,
    "POST /tables/*/review": coaching.review,
    "GET /tables/*/aids": coaching.aids,
    "POST /boards": boards.read,
    "GET /games": results.games,
    "GET /games/*": results.described,
    "GET /hall/*": results.hall,
    "GET /statistics/*": results.statistics,
    "GET /history": results.history,
    "GET /played": results.played,
    "GET /daily/*": results.calendar,
    "GET /settings": settings.read,
    "PUT /settings": settings.put,
    "PATCH /settings": settings.patch,
    "GET /export": _export,
    "POST /import": _import,
    "GET /player": lambda player: {"public": player.public},
    "GET /health": lambda _: {"status": "ok"},
}


def answer(player: Player, method: str, path: str, fields: Mapping[str, Any]) -> object:
    """A view, the export's text, or a `Consultation`. `fields` are the query's and the body's."""
    named = re.fullmatch(r"(/[^/]+/)([^/]+)(.*)", path)
    route, names = (f"{named[1]}*{named[3]}", [unquote(named[2])]) if named else (path, [])
    if use := _USES.get(f"{method} {route}"):
        return use(player, *names, **fields)
    raise Refused(because("request.no-route"))
