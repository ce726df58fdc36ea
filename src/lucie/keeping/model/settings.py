"""A player's settings. Only those that were chosen are stored, so an import knows the gaps."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypedDict

from lucie.keeping.model.values import GameId, checked_name
from lucie.rules import Game, Unreadable, because, game_named

Chosen = Mapping[Literal["one_tap", "auto_home"], bool]  # those of a game's switches that were set

_PAGE_LIMIT = 4096


def checked_page(settings: dict[str, Any]) -> dict[str, Any]:
    """The page's own settings: any small JSON object."""
    try:
        text = json.dumps(settings, allow_nan=False)
    except RecursionError:
        text = None
    except ValueError as error:
        raise Unreadable(because("request.field", field="page", cause=str(error))) from None
    if text is None or len(text) > _PAGE_LIMIT or text.count("[") + text.count("{") > 100:
        raise Unreadable(because("limit.settings"))
    return settings


class Settings(TypedDict):
    name: Annotated[str, lambda name: name and checked_name(name)]  # the last in a Hall of Fame
    page: Annotated[dict[str, Any], checked_page]  # the page's own: theme, language...
    games: Mapping[Annotated[GameId, lambda game: game_named(game).id], Chosen]


class Switches(TypedDict):
    one_tap: bool
    auto_home: bool


NONE_SET = Settings(name="", page={}, games={})


def switches(settings: Settings, game: Game) -> Switches:
    """House rules share the choices of the game that they change."""
    game = game.named
    # Before a shuffle, holding a card back can be the better play: so nothing happens unasked.
    helpful = game.forced_home or not game.shuffles
    chosen = settings["games"].get(game.id, {})
    return {
        "one_tap": chosen.get("one_tap", helpful),
        "auto_home": chosen.get("auto_home", helpful),
    }


def filled_in(own: Settings, brought: Settings) -> Settings:
    return {
        "name": own["name"] or brought["name"],
        "page": patched(brought["page"], own["page"]),
        "games": patched(brought["games"], own["games"]),
    }


def patched(old: object, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON merge patch: objects are merged at any depth, and null removes a key."""
    merged = dict(old) if isinstance(old, dict) else {}
    for key, value in changes.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = patched(merged.get(key), value) if isinstance(value, dict) else value
    return merged
