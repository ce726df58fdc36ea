"""Routes for the Hall of Fame, statistics, history and the daily calendar."""

from typing import Annotated

from fastapi import APIRouter, Path, Query

from lucie.keeping import views
from lucie.keeping.model.attempts import List
from lucie.keeping.uses import results
from lucie.server.access.caller import Calling
from lucie.server.wire.answers import Json, model_of
from lucie.server.wire.requests import Day, GameId

router = APIRouter()


@router.get("/hall/{game}", response_model=model_of(views.HallView))
async def read_hall(caller: Calling, game: GameId, list: List = "ranked") -> Json:
    """The first hundred: best score first, then fewer moves, then the earlier."""
    return Json(await caller.run(results.hall, game, list))


@router.get("/statistics/{game}", response_model=model_of(views.StatisticsView))
async def read_statistics(caller: Calling, game: GameId) -> Json:
    """The player's results, in each list and in all together."""
    return Json(await caller.run(results.statistics, game))


@router.get("/history", response_model=model_of(views.HistoryView))
async def read_history(
    caller: Calling,
    game: GameId = "",
    before: Annotated[str, Query(pattern=r"^([0-9]{1,18}-[0-9]{1,18})?$")] = "",
) -> Json:
    """Past games, newest first, fifty at a time."""
    return Json(await caller.run(results.history, game, before))


@router.get("/played", response_model=model_of(views.GamesPlayedView))
async def read_played(caller: Calling) -> Json:
    """The ids of the games in the player's history."""
    return Json(await caller.run(results.played))


@router.get("/daily/{game}", response_model=model_of(views.DailyView))
async def read_calendar(
    caller: Calling, game: Annotated[GameId, Path()], today: Annotated[Day, Query()]
) -> Json:
    """The player's first attempts at a game's daily deals. `today` is their local date."""
    return Json(await caller.run(results.calendar, game, today))
