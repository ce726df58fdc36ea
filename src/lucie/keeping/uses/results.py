"""What attempts add up to: the Halls of Fame, statistics, history and the daily calendar."""

from collections import Counter, deque
from collections.abc import Collection, Sequence
from dataclasses import fields
from datetime import date
from heapq import merge
from itertools import count, islice
from typing import cast

from lucie.coach.assessments import accuracy
from lucie.coach.winnable.daily import daily_numbers
from lucie.keeping import views
from lucie.keeping.model.assessments import read_assessment
from lucie.keeping.model.attempts import FIRST_TRIES, LISTS, Summary
from lucie.keeping.model.values import as_time
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Counted, hall_order
from lucie.keeping.requests import DailyQuery, HallQuery, HistoryQuery
from lucie.keeping.uses import records, reviewing
from lucie.rules import GAMES, Spaces, allowed_rules, game_named, rules_in_force
from lucie.solver import fans

HALL_SIZE = 100
HISTORY_PAGE = 50
RECENT_SCORES = 50
_PROGRESS_OF: dict[str, Collection[str]] = {
    **{name: (name,) for name in LISTS},
    "first_tries": FIRST_TRIES,
    "all": (*FIRST_TRIES, "practice"),  # the coach's moves would flatter the player
}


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


def statistics(player: Player, game: str) -> views.StatisticsView:
    """The player's results, in each list, in those of first tries, and in all together."""
    rules = game_named(game)
    together, first_tries, by_list = _Tally(), _Tally(), {name: _Tally() for name in LISTS}
    for result in player.meter.paced(player.store.counted(rules.id)):
        together.add(result)
        by_list[result.list].add(result)
        if result.list in FIRST_TRIES:
            first_tries.add(result)
    recent = reviewing.recent_results(player, rules)
    return {
        "game": rules.id,
        "best_play_rate": player.win_rate(rules),
        "lists": {name: tally.view() for name, tally in by_list.items()},
        "all": together.view(),
        "first_tries": first_tries.view(),
        "progress": {name: _progress(recent, lists) for name, lists in _PROGRESS_OF.items()},
        "unassessed": len(reviewing.unassessed(recent)),
    }


def _progress(recent: Sequence[Summary], lists: Collection[str]) -> views.ProgressView:
    chosen = (each for each in recent if each.list in lists)
    found = [*filter(None, (read_assessment(each.assessment) for each in chosen))][::-1]
    shares = (accuracy(len(each["mistakes"]), each["traps"]) for each in found)
    kinds = Counter(kind for each in found for kind in each["mistakes"])
    return {
        "accuracy": [share for share in shares if share is not None],
        "mistakes": dict(kinds.most_common()),
    }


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


def calendar(player: Player, game: str, query: DailyQuery) -> views.DailyView:
    """The first attempts at a game's daily deals."""
    rules = game_named(game)
    listed = daily_numbers(rules)
    first: dict[date, Summary] = {}
    for attempt in player.meter.paced(player.store.dated(rules.id)):
        # An import can bring a second "first" attempt. The earliest that was played stays.
        if attempt.day and attempt.how == "daily" and (attempt.moved or attempt.result):
            first.setdefault(date.fromisoformat(attempt.day), attempt)
    return {
        "first": str(min(listed)) if listed else None,
        "last": str(max(listed)) if listed else None,
        "days": [_day_view(day, attempt) for day, attempt in first.items()],
        "streak": streak(first, date.fromisoformat(query.today)),
        "longest_streak": longest_streak(first),
    }


def streak(played: Collection[date], today: date) -> int:
    """The days played in a row up to today, or up to yesterday while today's deal is waiting."""
    days = {day.toordinal() for day in played}
    return _run_up_to(today.toordinal() - (today not in played), days)


def longest_streak(played: Collection[date]) -> int:
    days = {day.toordinal() for day in played}
    return max((_run_up_to(day, days) for day in days if day + 1 not in days), default=0)


def _run_up_to(last: int, days: set[int]) -> int:
    return next(length for length in count() if last - length not in days)


class _Tally:
    """Results are added in the order in which they ended."""

    def __init__(self) -> None:
        self._won = self._streak = self._longest_streak = self._elapsed_ms = 0
        self._fastest_win_ms: int | None = None
        self._scores: Counter[int] = Counter()
        self._recent: deque[int] = deque(maxlen=RECENT_SCORES)

    def add(self, result: Counted) -> None:
        _, won, score, elapsed_ms = result
        self._elapsed_ms += elapsed_ms
        self._scores[score] += 1
        self._recent.append(score)
        self._streak = self._streak + 1 if won else 0
        if won:
            self._won += 1
            self._longest_streak = max(self._longest_streak, self._streak)
            if elapsed_ms:
                self._fastest_win_ms = min(elapsed_ms, self._fastest_win_ms or elapsed_ms)

    def view(self) -> views.TallyView:
        scores, played = self._scores, self._scores.total()
        points = sum(score * times for score, times in scores.items())
        return {
            "played": played,
            "won": self._won,
            "rate": self._won / played if played else None,
            "streak": self._streak,
            "longest_streak": self._longest_streak,
            "best": max(scores, default=None),
            "mean_score": points / played if played else None,
            "elapsed_ms": self._elapsed_ms,
            "fastest_win_ms": self._fastest_win_ms,
            "scores": {str(score): scores[score] for score in sorted(scores)},
            "recent": list(self._recent),
        }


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


def _day_view(day: date, attempt: Summary) -> views.DayView:
    result = attempt.result
    return {
        "date": day.isoformat(),
        "table": attempt.id,
        "result": ("won" if result.won else "lost") if result else "open",
        "assisted": attempt.assisted,
        "score": result.score if result else None,
        "moves": result.moves if result else None,
    }
