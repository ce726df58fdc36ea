"""Routes for a player's settings and data."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from lucie.rules import GAMES, Refused, because
from lucie.server.failures import Denied, Json
from lucie.server.schemas import Carry, CarryCode, Health, ImportView, PlayerView, SettingsView
from lucie.server.visit import Visit, Visiting
from lucie.store import exporting, importing, players, results
from lucie.store.fields import NAME_LIMIT, checked_name
from lucie.store.settings import Settings, defaults

router = APIRouter()

_A_FILE = {"requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}}


@router.get("/settings", response_model=SettingsView)
def read_settings(visit: Visiting) -> Json:
    return _settings_view(players.settings_of(visit.database, visit.player))


@router.put("/settings", response_model=SettingsView)
def change_settings(visit: Visiting, sent: SettingsView) -> Json:
    name = checked_name(sent.name) if sent.name.strip() else ""
    visit.enrol()
    with visit.database.transaction() as transaction:
        settings = visit.hold(transaction)
        games = {}
        for game in GAMES.values():
            chosen = settings.of_game(game) | {**sent.games.get(game.id, {})}
            if chosen != defaults(game):
                games[game.id] = chosen
        settings = replace(
            settings,
            name=name if "name" in sent.model_fields_set else settings.name,
            page=sent.page if "page" in sent.model_fields_set else settings.page,
            games=games,
        )
        players.keep_settings(transaction, visit.player, settings)
    return _settings_view(settings)


def _settings_view(settings: Settings) -> Json:
    games = {game.id: settings.of_game(game) for game in GAMES.values()}
    return Json({"name": settings.name, "page": settings.page, "games": games})


@router.get("/player", response_model=PlayerView)
def read_player(visit: Visiting) -> Json:
    return _player_view(visit, visit.player)


def _player_view(visit: Visit, player: int) -> Json:
    return Json(
        {
            "public": visit.public,
            "games": results.count(visit.database, player),
            "name_limit": NAME_LIMIT,
            "import_limit": visit.site.options.limits.import_body,
        }
    )


@router.delete("/player", response_model=PlayerView)
def delete_player(visit: Visiting) -> Json:
    """Delete the player's games, settings and Hall of Fame entries, for good."""
    players.erase(visit.database, visit.player)
    if visit.public:
        visit.give_key(None)
    elif visit.site.options.phone_key:
        visit.give_key(players.add_device(visit.database, players.OWNER))
    return _player_view(visit, players.NOBODY)


@router.post("/player/code", response_model=CarryCode)
def make_carry_code(visit: Visiting) -> Json:
    """A private code that carries this player to another device. It replaces the last one."""
    _require_public(visit)
    return Json({"code": players.new_carry_code(visit.database, visit.enrol())})


@router.post("/player/carry", response_model=PlayerView)
def carry_player(visit: Visiting, carry: Carry) -> Json:
    """Make this browser the player whose code this is."""
    _require_public(visit)
    visit.site.new_players.spend(visit.address)
    player = players.with_carry_code(visit.database, carry.code)
    if player is None:
        raise Refused(because("player.wrong-code"))
    if player != visit.player:
        if not carry.leave and players.has_played(visit.database, visit.player):
            raise Denied(409, because("player.has-games"))
        visit.give_key(players.add_device(visit.database, player))
    return _player_view(visit, player)


def _require_public(visit: Visit) -> None:
    if not visit.public:
        raise Denied(404, because("player.only-one"))


@router.get("/export")
def export_games(visit: Visiting) -> Response:
    """Everything of the player's, as one file."""
    visit.site.transfers.spend(visit.player if visit.player != players.NOBODY else visit.address)
    parts = exporting.export(visit.database, visit.player)
    head = next(parts)  # now, while a failure can still be answered as one
    name = f"lucie-{datetime.now(UTC).astimezone():%Y-%m-%d}.json"
    return StreamingResponse(
        chain([head], parts),
        media_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@router.post("/import", response_model=ImportView, openapi_extra=_A_FILE)
async def import_games(visit: Visiting) -> Json:
    """Add the games of an export file, which is the request's body."""
    visit.site.transfers.spend(await run_in_threadpool(visit.enrol))
    data = await visit.request.body()

    def imported() -> importing.Imported:
        if not visit.site.importing.acquire(blocking=not visit.public):
            raise Denied(503, because("limit.importing"), wait=10)
        try:
            return importing.import_file(visit.database, visit.player, data, public=visit.public)
        finally:
            visit.site.importing.release()

    return Json((await run_in_threadpool(imported))._asdict())


@router.get("/health", response_model=Health)
def check_health(visit: Visiting) -> Json:
    """200 while the database answers, 503 while it does not."""
    visit.database.check()
    return Json({"status": "ok"})
