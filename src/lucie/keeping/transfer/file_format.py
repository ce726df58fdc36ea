"""The export file's format. Every later release must read it."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from itertools import accumulate
from typing import Any, get_args

from lucie.coach.questions import Grade
from lucie.keeping.model.attempts import MOVE_LIMIT, How
from lucie.keeping.model.values import (
    DAY_PATTERN,
    ID_PATTERN,
    as_moment,
    checked_name,
    checked_page,
)
from lucie.rules import GAMES, LONGEST_ID, game_named

FORMAT, VERSION = "lucie-export", 1

# A game's keys in the file, and the facts that they hold.
FACT_KEYS = {
    "id": "id",
    "how": "how",
    "day": "day",
    "grade": "grade",
    "known": "practice",
    "assisted": "assisted",
    "borrowed": "unearned",
    "played": "moved",
    "finished": "finished_early",
    "elapsed_ms": "elapsed_ms",
    "name": "name",
    "listed": "listed",
}
MOMENT_KEYS = ("started_at", "touched_at", "closed_at")

# Gives the value's meaning, or raises a ValueError. Tools rewrite 1 as 1.0 or "1", which is fine.
_Check = Callable[[Any], Any]
_LAST_MOMENT = as_moment(datetime(9000, 1, 1, tzinfo=UTC))
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}

_PIECE = 2**14  # characters
# A long file is all games, readable or not: objects of a few values, each after its key.
_LEAST_OBJECT, _LEAST_VALUE = 70, 12  # characters
_MOST_KEYS = 30
_OTHER_VALUES = 20_000
_DEEPEST = 200
_BRACKETS = re.compile(r"[][{}]")


class BadField(ValueError):
    def __init__(self, *path: str) -> None:
        super().__init__(*path)
        self.path = path


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _text(most: int, pattern: str = "[ -~]*") -> _Check:
    matches = re.compile(pattern).fullmatch

    def check(value: Any) -> Any:
        _require(isinstance(value, str) and len(value) <= most and matches(value))
        return value

    return check


def _whole(least: int, most: int) -> _Check:
    def check(value: Any) -> int:
        number = float(_text(30)(value)) if isinstance(value, str) else value
        _require(isinstance(number, int | float) and least <= number <= most and number % 1 == 0)
        return int(number)

    return check


def _truth(value: Any) -> bool:
    _require(isinstance(value, int | str) and str(value).lower() in _TRUTHS)
    return _TRUTHS[str(value).lower()]


def _one_of(choices: tuple[str, ...]) -> _Check:
    return lambda value: choices[choices.index(value)]


def _optional(check: _Check) -> _Check:
    return lambda value: None if value is None else check(value)


def _kind(kind: type, check: _Check = lambda value: value) -> _Check:
    def checked(value: Any) -> Any:
        _require(isinstance(value, kind))
        return check(value)

    return checked


def _moment(value: Any) -> int:
    _require(isinstance(value, str) and len(value) <= 50)
    when = datetime.fromisoformat(value.upper())
    _require(when.tzinfo and 0 < as_moment(when) < _LAST_MOMENT)
    return as_moment(when)


def _object(checks: Mapping[str, _Check], optional: tuple[str, ...] = ()) -> _Check:
    """One that has these keys and no others."""

    def check(value: Any) -> dict[str, Any]:
        _require(isinstance(value, dict))
        checked = {}
        for key, check_value in checks.items():
            try:
                _require(key in value or key in optional)
                if key in value:
                    checked[key] = check_value(value[key])
            except ValueError as error:
                raise BadField(key, *getattr(error, "path", ())) from None
        if len(value) > len(checked):
            raise BadField(next(key for key in value if key not in checks))
        return checked

    return check


def _choices(games: dict[str, Any]) -> dict[str, Any]:
    _require(len(games) <= len(GAMES))
    switches = ("one_tap", "auto_home")
    check = _object(dict.fromkeys(switches, _truth), optional=switches)
    return {game_named(game).id: check(chosen) for game, chosen in games.items()}


_day_text = _text(10, DAY_PATTERN)
_name = _kind(str, checked_name)

checked_game = _object(
    {
        "id": _text(64, ID_PATTERN),
        "game": _text(LONGEST_ID, "(?s).*"),
        "number": _optional(_text(40, "(?s).*")),
        "board": _optional(_text(400, "(?s).*")),
        "actions": _text(MOVE_LIMIT * 20, r"[\x00-\x7f]*"),
        "cursor": _whole(0, MOVE_LIMIT),
        "how": _one_of(get_args(How)),
        "day": _optional(lambda value: date.fromisoformat(_day_text(value)).isoformat()),
        "grade": _optional(_one_of(get_args(Grade))),
        **dict.fromkeys(("known", "assisted", "borrowed", "played", "finished"), _truth),
        "elapsed_ms": _whole(0, 2**48 - 1),
        "started_at": _moment,
        "touched_at": _moment,
        "closed_at": _optional(_moment),
        "score": _optional(_whole(-(2**31), 2**31)),
        "name": _optional(_name),
        "listed": _truth,
    }
)
checked_settings = _object(
    {
        "name": lambda value: "" if value == "" else _name(value),
        "page": _kind(dict, checked_page),
        "games": _kind(dict, _choices),
    }
)
checked_file = _object(
    {
        "format": _kind(str),
        "version": _whole(VERSION, VERSION),
        "exported_at": _moment,
        "settings": checked_settings,
        "games": _kind(list),
        "unreadable": _kind(list),
        "checksum": _optional(_kind(str)),
    },
    optional=("checksum",),
)


def canonical(checked: object) -> bytes:
    """What the checksum covers: the meaning, however a tool may have rewritten times or accents."""
    text = json.dumps(checked, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return unicodedata.normalize("NFC", text).encode(errors="replace")


def is_junk(text: str, pause: Callable[[], None]) -> bool:
    """Whether JSON has more values for its length than any export, or nests deeper.

    Parsing tiny values takes 25 times their size in memory, and deep ones end a browser's Python.
    """
    text = text.replace("\\\\", "__").replace('\\"', "__")
    values = objects = depth = in_string = 0
    for at in range(0, len(text), _PIECE):
        pause()
        parts = text[at : at + _PIECE].split('"')
        marks = "".join(parts[in_string::2])
        in_string = (in_string + len(parts) - 1) % 2
        values += sum(map(marks.count, ",[{"))
        objects += marks.count("{")
        most = min(at // _LEAST_VALUE, objects * _MOST_KEYS)
        if max(values - most, objects - at // _LEAST_OBJECT) > _OTHER_VALUES:
            return True
        steps = (1 if bracket in "[{" else -1 for bracket in _BRACKETS.findall(marks))
        *depths, depth = accumulate(steps, initial=depth)
        if max([depth, *depths]) > _DEEPEST:
            return True
    return False
