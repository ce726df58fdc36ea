"""The daily deals: for each game a list of dates and numbers, to which lines are only added."""

from collections.abc import Collection, Iterator
from datetime import date, timedelta
from functools import cache
from hashlib import sha256
from itertools import count
from pathlib import Path

from lucie.coach.winnable import coach_wins
from lucie.rules import LAST_MICROSOFT_DEAL, Game, Refused, because

FIRST_DAY = date(2026, 12, 1)
LISTS = Path(__file__).parent / "days"

_DAY = timedelta(days=1)


def list_path(game: Game, folder: Path = LISTS) -> Path:
    return folder / f"{game.id}.txt"


def read_list(path: Path) -> dict[date, int]:
    if not path.exists():
        return {}
    lines = (line.split() for line in path.read_text(encoding="ascii").splitlines())
    return {date.fromisoformat(day): int(number) for day, number in lines}


@cache
def daily_numbers(game: Game) -> dict[date, int]:
    return read_list(list_path(game))


def daily_number(game: Game, day: date) -> int:
    """Past the list's end there is no deal: a stand-in would change when the list grew."""
    numbers = daily_numbers(game)
    if day < FIRST_DAY:
        raise Refused(because("daily.too-early", first=FIRST_DAY.isoformat()))
    if day not in numbers:
        raise Refused(because("daily.not-listed", game=game.id, date=day.isoformat()))
    return numbers[day]


def streak(won: Collection[date], played: Collection[date], today: date) -> int:
    """The days won in a row up to today, or up to yesterday while today's result is open."""
    last = today.toordinal() - (today not in played)
    days = {day.toordinal() for day in won}
    return next(length for length in count() if last - length not in days)


def longest_streak(won: Collection[date]) -> int:
    days = {day.toordinal() for day in won}
    return max((streak(won, won, day) for day in won if day.toordinal() + 1 not in days), default=0)


def extend_list(game: Game, last: date, folder: Path = LISTS) -> Iterator[date]:
    """Append a deal for each day up to `last`, yielding the day once it is written."""
    path = list_path(game, folder)
    day = max(read_list(path), default=FIRST_DAY - _DAY) + _DAY
    folder.mkdir(parents=True, exist_ok=True)
    while day <= last:
        number = next(n for n in _candidates(game, day) if coach_wins(game, n, sturdy=True))
        with path.open("a", encoding="ascii", newline="\n") as file:
            file.write(f"{day} {number}\n")
        yield day
        day += _DAY


def _candidates(game: Game, day: date) -> Iterator[int]:
    for attempt in count():
        digest = sha256(f"{game.id}:{day}:{attempt}".encode("ascii")).digest()
        yield int.from_bytes(digest) % LAST_MICROSOFT_DEAL + 1
