"""The lists that a player looks through: the games, the Halls of Fame and the history."""

from collections.abc import Sequence
from dataclasses import fields
from heapq import merge
from itertools import islice
from typing import cast

from lucie.keeping import views
from lucie.keeping.model.attempts import FIRST_TRIES, Summary
from lucie.keeping.model.values import as_time
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import hall_order
from lucie.keeping.requests import HallQuery, HistoryQuery
from lucie.keeping.uses import records
from lucie.rules import GAMES, Spaces, allowed_rules, game_named, rules_in_force
from lucie.solver import fans

HALL_SIZE = 100
HISTORY_PAGE = 50


def games(player: Player) -> Sequence[views.GameView]:
    """The catalog, with how often best and careful play win each game."""
    return [described(player, game) for game in GAMES]


def described(player: Player, id: str) -> views.GameView:
    """One game. With house rules it has no rates: it never borrows those of the named game."""
    game = game_named(id)
    declared = {each.name: getattr(game, each.name) for each in fields(game)}
    del declared["changed_from"]
    derived = {
        "named": game.named.id,
        **{name: declared[name].value for name in ("builds_on", "spaces", "shape")},
        "refills": game.spaces is Spaces.ANY,
        "has_runs": game.has_runs,
        "top_score": game.top_score,
        "has_odds": fans.applies_to(game),
        "rules": rules_in_force(game),
        "allowed_rules": allowed_rules(game),
        "best_play_rate": player.win_rate(game),
        "careful_play_rate": player.win_rate(game, "careful_rate"),
    }
    return cast(views.GameView, declared | derived)


def hall(player: Player, game: str, query: HallQuery) -> views.HallView:
    """The first hundred: best score first, then fewer moves, then the earlier."""
    store, game, list = player.store, game_named(game).id, query.list
    lists = FIRST_TRIES if list == "first_tries" else (list,)
    halls = (store.hall(game, name, HALL_SIZE, imported=not player.public) for name in lists)
    found = islice(merge(*halls, key=lambda entry: hall_order(entry[1])), HALL_SIZE)
    entries = []
    for place, (whose, summary) in enumerate(found, 1):
        own = whose == store.player
        entry: views.HallEntry = {
            **_result_view(summary),
            "place": place,
            "entry": summary.serial,
            "table": summary.id if own else None,
        }
        if summary.day and not own:
            entry["number"] = None  # this player may be playing the same daily deal
        entries.append(entry)
    return {"game": game, "list": list, "entries": entries}


def history(player: Player, query: HistoryQuery) -> views.HistoryView:
    """A page of results, the latest first."""
    game, before = query
    store, game_id = player.store, game_named(game).id if game else None
    moment, _, serial = before.partition("-")
    found = store.history(game_id, (int(moment), int(serial)) if before else None, HISTORY_PAGE + 1)
    page, last = found[:HISTORY_PAGE], None
    if len(found) > HISTORY_PAGE and (result := page[-1].result):
        last = f"{result.ended_at}-{page[-1].serial}"
    resumable = () if before else player.meter.paced(store.resumable(game_id))
    running = islice((each for each in resumable if each.in_progress), HISTORY_PAGE)
    return {
        "games": [_past_view(each, player.public) for each in page],
        "before": last,
        "running": list(map(_running_view, running)),
    }


def played(player: Player) -> views.GamesPlayedView:
    """The games, with their house rules, that the history holds."""
    resumable = player.meter.paced(player.store.resumable(None))
    running = (each.game for each in resumable if each.in_progress)
    return {"games": sorted({*player.store.games(), *running})}


def _result_view(attempt: Summary) -> views.ResultView:
    result = attempt.result
    assert result
    return {
        "name": attempt.name,
        "score": result.score,
        "moves": result.moves,
        "won": result.won,
        "elapsed_ms": attempt.elapsed_ms,
        "closed_at": as_time(result.ended_at),
        "number": None if attempt.secret else attempt.number,
        "date": attempt.day,
        "grade": attempt.grade,
    }


def _listed(attempt: Summary) -> views.Listed:
    return {
        "id": attempt.id,
        "game": attempt.game,
        "how": attempt.how,
        "list": attempt.list,
        "pasted": attempt.how == "imported",
        "can_remove": records.can_remove(attempt),
    }


def _past_view(attempt: Summary, public: bool) -> views.PastGame:
    return {
        **_listed(attempt),
        **_result_view(attempt),
        "counted": bool(attempt.result and attempt.result.counted),
        "imported": attempt.imported,
        "closed": attempt.closed,
        "can_save": attempt.may_be_named(public=public),
    }


def _running_view(attempt: Summary) -> views.RunningGame:
    return {
        **_listed(attempt),
        "date": attempt.day,
        "elapsed_ms": attempt.elapsed_ms,
        "touched_at": as_time(attempt.touched_at),
    }
