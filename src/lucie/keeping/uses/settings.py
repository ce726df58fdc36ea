"""A player's settings. Only those that were chosen are stored, so an import knows the gaps."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from lucie.keeping.model.values import checked_name, checked_page
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Profile
from lucie.keeping.requests import SettingsChange
from lucie.keeping.uses.committing import change_of, profile_of, retrying
from lucie.keeping.views import SettingsView
from lucie.rules import GAMES, Game, game_named


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""  # the last one saved in a Hall of Fame
    page: dict[str, Any] = field(default_factory=dict)  # the page's own: theme, language...
    games: dict[str, dict[str, bool]] = field(default_factory=dict)

    def of_game(self, game: Game) -> dict[str, bool]:
        """House rules share the choices of the game that they change."""
        return defaults(game.named) | self.games.get(game.named.id, {})

    def auto_home(self, game: Game) -> bool:
        return self.of_game(game)["auto_home"]

    def over(self, other: Self) -> Self:
        """These settings, with the gaps filled from `other`."""
        page, games = _merged(other.page, self.page), _merged(other.games, self.games)
        return type(self)(self.name or other.name, page, games)

    def written(self) -> str:
        return json.dumps(asdict(self))


def defaults(game: Game) -> dict[str, bool]:
    # Before a shuffle, holding a card back can be the better play: so nothing happens unasked.
    helpful = game.forced_home or not game.shuffles
    return {"one_tap": helpful, "auto_home": helpful}


def settings_in(profile: Profile | None) -> Settings:
    return _parsed(profile.settings if profile else None)


def read(player: Player) -> SettingsView:
    return _view(settings_in(player.store.profile()))


def patch(player: Player, change: SettingsChange) -> SettingsView:
    """Change what is given, key by key, so that two devices never undo each other's choices.

    In `page`, objects are merged at any depth, and a null removes its key.
    """
    name, changes = change.get("name"), checked_page(change.get("page", {}))
    named = {} if name is None else {"name": checked_name(name) if name.strip() else ""}
    chosen = {game_named(game).named.id: on for game, on in change.get("games", {}).items()}

    def write() -> SettingsView:
        profile = profile_of(player)
        old = settings_in(profile)
        page = checked_page(_merged(old.page, changes))
        new = replace(old, page=page, games=_merged(old.games, chosen), **named)
        player.store.commit(change_of(player, profile, settings=new.written()))
        return _view(new)

    return retrying(write)


def _merged(old: object, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON merge patch: objects are merged at any depth, and null removes a key."""
    merged = dict(old) if isinstance(old, dict) else {}
    for key, value in changes.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = _merged(merged.get(key), value) if isinstance(value, dict) else value
    return merged


def _view(settings: Settings) -> SettingsView:
    games = {game.id: settings.of_game(game) for game in GAMES.values()}
    return {"name": settings.name, "page": settings.page, "games": games}


@lru_cache(maxsize=2048)
def _parsed(text: str | None) -> Settings:
    """Damaged settings give the defaults, which beats a game that won't open."""
    try:
        stored = json.loads(text or "")
        games = {game: dict(choices) for game, choices in stored["games"].items()}
        return Settings(str(stored["name"]), dict(stored["page"]), games)
    except (ValueError, TypeError, KeyError, AttributeError):
        return Settings()
