"""The calendar of daily deals, and its streaks."""

from collections.abc import Collection
from datetime import date
from itertools import count

from lucie.coach.winnable.daily import daily_numbers
from lucie.keeping import views
from lucie.keeping.model.attempts import Summary
from lucie.keeping.ports.player import Player
from lucie.keeping.requests import DailyQuery
from lucie.rules import game_named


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
