"""Looking for deals that the coach wins: one to play now, or more days for the daily lists."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from hashlib import sha256
from itertools import count, takewhile
from pathlib import Path
from time import monotonic

from lucie.coach.questions import Grade
from lucie.coach.winnable.daily import FIRST_DAY, LISTS, check_has_daily, list_path, read_list
from lucie.coach.winnable.grades import grade_of
from lucie.coach.winnable.self_play import coach_wins
from lucie.rules import LAST_MICROSOFT_DEAL, Game

_DAY = timedelta(days=1)
_UNGRADED_SECONDS = 8.0


def find_deal(game: Game, grade: Grade | None, numbers: Iterable[int]) -> int | None:
    """The first of these deals that the coach wins and that has this grade, if one is asked for."""
    if grade is None:
        # Under some house rules hardly any deal can be won.
        deadline = monotonic() + _UNGRADED_SECONDS
        numbers = takewhile(lambda _: monotonic() < deadline, numbers)
    graded = (number for number in numbers if grade is None or grade_of(game, number) == grade)
    return next((number for number in graded if coach_wins(game, number)), None)


def extend_list(game: Game, last: date, folder: Path = LISTS) -> Iterator[date]:
    """Append a deal for each day up to `last`, yielding the day once it is written."""
    check_has_daily(game)
    path = list_path(game, folder)
    day = max(read_list(path), default=FIRST_DAY - _DAY) + _DAY
    folder.mkdir(parents=True, exist_ok=True)
    while day <= last:
        number = next(n for n in _candidates(game, day) if coach_wins(game, n, sturdy=True))
        # Some editors save a file without its last line end.
        is_open_ended = path.exists() and path.read_bytes()[-1:] not in b"\n"
        with path.open("a", encoding="ascii", newline="\n") as file:
            file.write("\n" * is_open_ended + f"{day} {number}\n")
        yield day
        day += _DAY


def _candidates(game: Game, day: date) -> Iterator[int]:
    for attempt in count():
        digest = sha256(f"{game.id}:{day}:{attempt}".encode("ascii")).digest()
        yield int.from_bytes(digest) % LAST_MICROSOFT_DEAL + 1
