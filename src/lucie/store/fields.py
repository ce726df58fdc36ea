"""What a player's own values may be, whether they come in a request or in an export file."""

import json
import unicodedata
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from lucie.rules import Unreadable, because, game_named

NAME_LIMIT = 40
PAGE_SETTINGS_LIMIT = 4096

# Controls, halves of a pair, and the marks that would turn the text after a name around.
_UNPRINTABLE = ("Cc", "Cs")
_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def checked_name(text: str) -> str:
    """The name with its spaces tidied. It stays text: nothing in it is escaped or taken out."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > NAME_LIMIT:
        raise Unreadable(because("limit.name", most=NAME_LIMIT))
    for letter in name:
        unprintable = unicodedata.category(letter) in _UNPRINTABLE
        if unprintable or unicodedata.bidirectional(letter) in _OVERRIDES:
            raise Unreadable(because("name.unprintable"))
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise Unreadable(because("name.empty"))
    return name


def _day(text: str) -> str:
    return date.fromisoformat(text).isoformat()


def _page(settings: dict[str, Any]) -> dict[str, Any]:
    try:
        text = json.dumps(settings, allow_nan=False)
    except RecursionError:
        text = None
    if text is None or len(text) > PAGE_SETTINGS_LIMIT or text.count("[") + text.count("{") > 100:
        raise Unreadable(because("limit.settings"))
    return settings


def _games(choices: dict[str, Any]) -> dict[str, Any]:
    return {game_named(game).id: chosen for game, chosen in choices.items()}


TableId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Name = Annotated[str, AfterValidator(checked_name)]
Day = Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"), AfterValidator(_day)]
PageSettings = Annotated[dict[str, Any], AfterValidator(_page)]
GameChoices = Annotated[
    dict[str, dict[Literal["one_tap", "auto_home"], bool]], AfterValidator(_games)
]
