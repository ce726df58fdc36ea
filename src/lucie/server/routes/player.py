"""Routes for a player's settings and data."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from lucie.keeping import views
from lucie.keeping.model.values import NAME_LIMIT
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Profile
from lucie.keeping.transfer import exporting, importing
from lucie.keeping.uses import settings
from lucie.rules import Refused, because
from lucie.server.access.caller import Caller, Calling
from lucie.server.wire.answers import CarryCode, Health, Json, PlayerView, model_of
from lucie.server.wire.failures import Denied
from lucie.server.wire.requests import Carry, SettingsChange
from lucie.store import players

router = APIRouter()

_A_FILE = {"requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}}
_SETTINGS, _PLAYER = model_of(views.SettingsView), model_of(PlayerView)


@router.get("/settings", response_model=_SETTINGS)
async def read_settings(caller: Calling) -> Json:
    return Json(await caller.run(settings.read))


@router.put("/settings", response_model=_SETTINGS)
async def change_settings(caller: Calling, sent: SettingsChange) -> Json:
    """`page`, if it is given, replaces all of the page's settings."""
    caller.needs_player()
    return Json(await caller.run(settings.put, **sent.given()))


@router.patch("/settings", response_model=_SETTINGS)
async def change_some_settings(caller: Calling, sent: SettingsChange) -> Json:
    """`page` is merged key by key, at any depth. A null removes its key."""
    caller.needs_player()
    return Json(await caller.run(settings.patch, **sent.given()))


@router.get("/player", response_model=_PLAYER)
async def read_player(caller: Calling) -> Json:
    return await caller.run(_player_view, caller)


def _player_view(player: Player, caller: Caller) -> Json:
    view: PlayerView = {
        "public": player.public,
        "games": player.store.count(),
        "name_limit": NAME_LIMIT,
        "import_limit": caller.services.options.limits.import_body,
        "storage_used": (player.store.profile() or Profile()).size,
        "storage_limit": player.storage_limit,
    }
    return Json(view)


@router.delete("/player", response_model=_PLAYER)
def delete_player(caller: Calling) -> Json:
    """Delete the player's games, settings and Hall of Fame entries, for good."""
    players.erase(caller.database, caller.id)
    if caller.public:
        caller.give_key(None)
    elif caller.services.options.phone_key:
        caller.give_key(players.add_device(caller.database, players.OWNER))
    return _player_view(caller.services.player(players.NOBODY), caller)


@router.post("/player/code", response_model=model_of(CarryCode))
def make_carry_code(caller: Calling) -> Json:
    """A private code that carries this player to another device. It replaces the last one."""
    _require_public(caller)
    return Json({"code": players.new_carry_code(caller.database, caller.enrol())})


@router.post("/player/carry", response_model=_PLAYER)
def carry_player(caller: Calling, carry: Carry) -> Json:
    """Make this browser the player whose code this is."""
    _require_public(caller)
    caller.services.new_players.spend(caller.address)
    id = players.with_carry_code(caller.database, carry.code)
    if id is None:
        raise Refused(because("player.wrong-code"))
    if id != caller.id:
        if not carry.leave and players.has_played(caller.database, caller.id):
            raise Denied(409, because("player.has-games"))
        caller.give_key(players.add_device(caller.database, id))
    return _player_view(caller.services.player(id), caller)


def _require_public(caller: Caller) -> None:
    if not caller.public:
        raise Denied(404, because("player.only-one"))


@router.get("/export")
async def export_games(caller: Calling) -> Response:
    """Everything of the player's, as one file."""
    parts = await caller.run(exporting.export)
    caller.services.transfers.spend(caller.payer)
    head = await caller.call(lambda: next(parts))  # now, while a failure can be answered as one

    async def file() -> AsyncIterator[str]:
        yield head
        while (part := await caller.call(lambda: next(parts, None))) is not None:
            yield part

    name = f"lucie-{datetime.now(UTC).astimezone():%Y-%m-%d}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(file(), media_type="application/json", headers=headers)


@router.post("/import", response_model=model_of(views.ImportView), openapi_extra=_A_FILE)
async def import_games(caller: Calling) -> Json:
    """Add the games of an export file, which is the request's body."""
    caller.needs_player()
    player, services = await caller.call(caller.player), caller.services
    services.transfers.spend(caller.payer)
    data = await caller.request.body()

    def imported() -> views.ImportView:
        if not services.importing.acquire(blocking=not caller.public):
            raise Denied(503, because("limit.importing"), wait=10)
        try:
            return importing.import_file(player, data)
        finally:
            services.importing.release()

    # Out of turn, since it may take minutes and the player's own game goes on meanwhile.
    return Json(await caller.call(imported, in_turn=False))


@router.get("/health", response_model=model_of(Health))
def check_health(caller: Calling) -> Json:
    """200 while the database answers, 503 while it does not."""
    caller.database.check()
    return Json({"status": "ok"})
