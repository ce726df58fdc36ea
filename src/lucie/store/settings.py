"""A player's settings. Only what differs from the defaults is stored."""

import json
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any, Self

from lucie.rules import Game


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""
    page: dict[str, Any] = field(default_factory=dict)  # the page's own: theme, language...
    games: dict[str, dict[str, bool]] = field(default_factory=dict)

    def of_game(self, game: Game) -> dict[str, bool]:
        return defaults(game) | self.games.get(game.id, {})

    def auto_home(self, game: Game) -> bool:
        return self.of_game(game)["auto_home"]

    def over(self, other: Self) -> Self:
        """These settings, with the gaps filled from `other`."""
        return type(self)(self.name or other.name, other.page | self.page, other.games | self.games)

    def written(self) -> str:
        return json.dumps(asdict(self))


def defaults(game: Game) -> dict[str, bool]:
    # Before a shuffle, holding a card back can be the better play: so nothing happens unasked.
    helpful = game.forced_home or not game.shuffles
    return {"one_tap": helpful, "auto_home": helpful}


@lru_cache(maxsize=2048)
def read_settings(text: str | None) -> Settings:
    """The stored settings. Damaged ones give the defaults, which beats a table that won't open."""
    try:
        stored = json.loads(text or "")
        games = {game: dict(choices) for game, choices in stored["games"].items()}
        return Settings(str(stored["name"]), dict(stored["page"]), games)
    except (ValueError, TypeError, KeyError, AttributeError):
        return Settings()
