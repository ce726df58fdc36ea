"""The daily deals: for each game a list of dates and numbers, to which lines are only added."""

from datetime import date, timedelta
from functools import cache
from pathlib import Path

from lucie.rules import Game, Refused, because

FIRST_DAY = date(2026, 12, 1)
LISTS = Path(__file__).parent / "days"


def list_path(game: Game, folder: Path = LISTS) -> Path:
    return folder / f"{game.id}.txt"


def read_list(path: Path) -> dict[date, int]:
    """A line a day, ending in its number. The date before it is for people; the site omits it."""
    if not path.exists():
        return {}
    lines = path.read_text(encoding="ascii").splitlines()
    return {FIRST_DAY + timedelta(days): int(line.split()[-1]) for days, line in enumerate(lines)}


@cache
def daily_numbers(game: Game) -> dict[date, int]:
    return read_list(list_path(game))


def check_has_daily(game: Game) -> None:
    if game.changed_from:
        raise Refused(because("daily.house-rules"))


def daily_number(game: Game, day: date) -> int:
    """Past the list's end there is no deal: a stand-in would change when the list grew."""
    check_has_daily(game)
    numbers = daily_numbers(game)
    if day < FIRST_DAY:
        raise Refused(because("daily.too-early", first=FIRST_DAY.isoformat()))
    if day not in numbers:
        raise Refused(because("daily.not-listed", game=game.id, date=day.isoformat()))
    return numbers[day]
