"""The daily deals: for each game a list of dates and numbers, to which lines are only added."""

import re
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from lucie.rules import Game, Refused, because

FIRST_DAY = date(2026, 12, 1)
LISTS = Path(__file__).parent / "days"
_LINE = re.compile(r"(?:(?P<day>\S+)\s+)?(?P<number>[0-9]{1,20})")


def list_path(game: Game, folder: Path = LISTS) -> Path:
    return folder / f"{game.id}.txt"


def read_list(path: Path) -> dict[date, int]:
    """A line a day, ending in its number. The site omits the date before it."""
    if not path.exists():
        return {}
    numbers: dict[date, int] = {}
    for row, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        day, found = FIRST_DAY + timedelta(len(numbers)), _LINE.fullmatch(line.strip())
        if found and found["day"] in (None, str(day)):
            numbers[day] = int(found["number"])
        elif line.strip():
            raise Refused(because("daily.bad-list", name=str(path), row=row, day=str(day)))
    return numbers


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
