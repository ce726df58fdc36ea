"""The one message catalog, for the page and the command line: a folder of JSON a language."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from lucie.rules import Detail, Move, Reason

Message = str | dict[str, str]  # a plain message, or its plural forms

_FOLDER = Path(__file__).parent
_SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")
# Long texts that the table never needs, and that the page loads on demand.
_GUIDES = re.compile(
    r"(learn|lesson|puzzle)\.|help\.[\w-]+\.(?!intro|tagline)"
    r"|(review|trial|story|what-if|trap|mistake|knot|cost|better|kept|line)\."
    r"|(cause|proof|remedy|unsure)\."
)
# Words that the table needs only with a screen or the coach, or never.
_SCREENS = re.compile(
    r"(aids|board|build|coach|daily|data|database|deals|ending|entering|filter|guide|hall|history"
    r"|import|kind|layout|lead|new|notation|pad|picker|result|serve|settings|share|site|stats"
    r"|summary|survey|typing)\.|house\.(?!intro|said|in-force)|help\..*tagline"
    r"|keys\.(?!which-suit)|menu\.(?!(title|back|daily)$)"
)
_SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))


def languages() -> list[str]:
    return sorted({path.parent.name for path in _FOLDER.glob("*/*.json")})


@cache
def catalog(language: str = "en") -> dict[str, Message]:
    messages: dict[str, Message] = {}
    for path in sorted((_FOLDER / language).glob("*.json")):
        messages |= json.loads(path.read_text(encoding="utf-8"))
    return messages


@cache
def files_for_page(*, table_first: bool = False) -> dict[str, bytes]:
    """Each language's catalog in parts, and an "index" of the languages' own names."""
    parts = {"guides": _GUIDES} | ({"screens": _SCREENS} if table_first else {})
    files = {"index": {code: catalog(code).get("language.name", code) for code in languages()}}
    for code in languages():
        for key, text in catalog(code).items():
            part = next((name for name, keys in parts.items() if keys.match(key)), "table")
            files.setdefault(f"{code}-{part}", {})[key] = text
    write = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    return {name: write(each).encode() for name, each in files.items()}


def say(reason: Reason) -> str:
    """The reason in English. The page has its own twin of this, for every language."""
    details = reason.details
    sentence = _fill(reason.code, details)
    if "line" not in details:
        return sentence
    return _fill("at.move" if "move" in details else "at.line", {**details, "sentence": sentence})


def say_advice(move: Move | None, why: Reason) -> str:
    """A reason whose sentence may begin with the advised move."""
    if move is None:
        return say(why)
    card, onto = move.card or "", move.onto or ""
    cards = {"moved": card and _shown(card, "the"), "card": card, "onto": onto}
    order = _fill(f"coach.do.{move.kind.value}", cards)
    return _fill(why.code, {**why.details, "do": order})


def card_label(card: str) -> str:
    """`TH` as players see it: 10♥."""
    return f"{_fill(f'rank.{card[0]}', {})}{_SYMBOLS[card[1]]}"


def game_label(id: str) -> str:
    """A game's name, with its house rules as its id has them."""
    named, *rules = id.split("+")
    name = _fill(f"game.{named}", {})
    return f"{name} ({', '.join(rules)})" if rules else name


def _fill(code: str, details: Mapping[str, Detail]) -> str:
    message = catalog()[code]
    if isinstance(message, dict):
        message = message["one" if details["count"] == 1 else "other"]
    return _SLOT.sub(lambda slot: _shown(details[slot[1]], slot[2]), message)


def _shown(value: Detail, form: str | None) -> str:
    if isinstance(value, int | float):
        return f"{value:.0%}" if form == "percent" else str(value)
    if not isinstance(value, str):
        *first, last = (_shown(card, "the") for card in value)
        return f"{', '.join(first)} and {last}" if first else last
    match form:
        case "card":
            return card_label(value)
        case "the":
            return f"the {card_label(value)}"
        case "The":
            return f"The {card_label(value)}"
        case "suit":
            return _fill(f"suit.{value}", {})
        case "game":
            return game_label(value)
    return value
