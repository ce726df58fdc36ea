"""Routes for the Hall of Fame, statistics and history."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query

from lucie.rules import game_named
from lucie.server.failures import Json
from lucie.server.routes_tables import best_play_rate
from lucie.server.schemas import GameId, HallView, HistoryView, StatisticsView
from lucie.server.visit import Visiting
from lucie.store import results
from lucie.store.archive import as_time
from lucie.store.table import List

router = APIRouter()

_PAGE = 50


@router.get("/hall/{game}", response_model=HallView)
def read_hall(visit: Visiting, game: GameId, list: List = "ranked") -> Json:
    """The first hundred: best score first, then fewer moves, then the earlier."""
    rows = results.hall(visit.database, game_named(game), list, public=visit.public)
    entries = []
    for place, row in enumerate(rows, 1):
        entry = _result_view(row) | {"place": place, "entry": row.serial, "table": row.id}
        if row.player != visit.player:
            # Another player's daily deal may be this one's game in progress.
            entry |= {"table": None, "number": None if row.day else row.number}
        entries.append(entry)
    return Json({"game": game, "list": list, "entries": entries})


@router.get("/statistics/{game}", response_model=StatisticsView)
def read_statistics(visit: Visiting, game: GameId) -> Json:
    """The player's closed results, with each list counted apart."""
    rules = game_named(game)
    tallies = results.tallies(visit.database, visit.player, rules)
    lists = {name: _tally_view(tally) for name, tally in tallies.items()}
    return Json({"game": game, "best_play_rate": best_play_rate(rules), "lists": lists})


@router.get("/history", response_model=HistoryView)
def read_history(
    visit: Visiting,
    game: GameId = "",
    before: Annotated[str, Query(pattern=r"^([0-9]{1,18}-[0-9]{1,18})?$")] = "",
) -> Json:
    """Past games, newest first, fifty at a time."""
    rules = game_named(game) if game else None
    moment, _, serial = before.partition("-")
    start = (int(moment), int(serial)) if before else None
    rows = results.history(visit.database, visit.player, rules, start, _PAGE + 1)
    running = [] if before else results.running(visit.database, visit.player, rules, _PAGE)
    last = rows[_PAGE - 1] if len(rows) > _PAGE else None
    return Json(
        {
            "games": [
                _result_view(row) | _picked(row, "id", "game", "how", "list", "counted", "imported")
                for row in rows[:_PAGE]
            ],
            "before": f"{last.closed_at}-{last.serial}" if last else None,
            "running": [
                _picked(row, "id", "game", "how", "list", "elapsed_ms")
                | {"date": row.day, "touched_at": as_time(row.touched_at)}
                for row in running
            ],
        }
    )


def _picked(row: Any, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _result_view(row: Any) -> dict[str, Any]:
    plain = _picked(row, "name", "score", "moves", "won", "elapsed_ms", "number", "grade")
    return plain | {"date": row.day, "closed_at": as_time(row.closed_at)}


def _tally_view(tally: results.Tally) -> dict[str, Any]:
    points = sum(score * games for score, games in tally.scores.items())
    return asdict(tally) | {
        "rate": tally.won / tally.played if tally.played else None,
        "best": max(tally.scores, default=None),
        "mean_score": points / tally.played if tally.played else None,
        "scores": dict(sorted(tally.scores.items())),
    }
