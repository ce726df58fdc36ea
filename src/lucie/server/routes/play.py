"""Routes for play."""

from collections.abc import Sequence

from fastapi import APIRouter

from lucie.keeping import views
from lucie.keeping.uses import acting, boards, coaching, loading, opening, records, results
from lucie.server.access.caller import Calling
from lucie.server.wire import requests
from lucie.server.wire.answers import Json, model_of
from lucie.server.wire.requests import GameId, IdInPath
from lucie.store.players import NOBODY

router = APIRouter()

_TABLE = model_of(views.TableView)


@router.post("/tables/{id}/actions", response_model=_TABLE)
async def act_on_table(caller: Calling, id: IdInPath, act: requests.Act) -> Json:
    """Play, undo, finish or save. The change is committed before it is answered."""
    return Json(await caller.run(acting.act, id, act.plain()))


@router.post("/tables", response_model=model_of(views.OpenedView))
async def open_table(caller: Calling, wish: requests.Opening) -> Json:
    """Resume a game, or begin one."""
    caller.needs_player()
    if wish.how == "winnable":
        return Json(await caller.consult(await caller.run(coaching.winnable, wish.plain())))
    return Json(await caller.run(opening.open_attempt, wish.plain()))


@router.get("/tables/{id}", response_model=_TABLE)
async def read_table(caller: Calling, id: IdInPath) -> Json:
    return Json(await caller.run(loading.read_table, id))


@router.delete("/tables/{id}", response_model=model_of(views.RemovedView))
async def remove_table(caller: Calling, id: IdInPath) -> Json:
    """Remove a pasted record or a typed table for good."""
    return Json(await caller.run(records.remove, id))


@router.get("/tables/{id}/record", response_model=model_of(views.RecordView))
async def read_record(caller: Calling, id: IdInPath) -> Json:
    """The game as text, once its number is no secret."""
    return Json(await caller.run(records.record_text, id))


@router.post("/boards", response_model=model_of(views.BoardView))
async def read_board(caller: Calling, text: requests.Board) -> Json:
    """What a text says of a table, which may be half entered. Nothing is stored."""
    return Json(await caller.run(boards.read, **vars(text)))


@router.get("/games", response_model=model_of(Sequence[views.GameView]))
async def list_games(caller: Calling) -> Json:
    return Json(results.games(caller.services.player(NOBODY)))


@router.get("/games/{game}", response_model=model_of(views.GameView))
async def read_game(caller: Calling, game: GameId) -> Json:
    """One game, with any house rules."""
    return Json(results.described(caller.services.player(NOBODY), game))
