"""Reading and changing the settings."""

from lucie.keeping.model.documents import SETTINGS
from lucie.keeping.model.settings import Settings, checked_page, patched, switches
from lucie.keeping.model.values import checked_name
from lucie.keeping.ports.player import Player
from lucie.keeping.requests import SettingsChange
from lucie.keeping.uses import committing, loading
from lucie.keeping.views import SettingsView
from lucie.rules import GAMES, game_named


def read(player: Player) -> SettingsView:
    return _view(loading.document(player, SETTINGS))


def patch(player: Player, change: SettingsChange) -> SettingsView:
    """Change what is given, key by key, so that two devices never undo each other's choices.

    In `page`, objects are merged at any depth, and a null removes its key.
    """
    page = checked_page(change.get("page", {}))
    games = {game_named(game).named.id: on for game, on in change.get("games", {}).items()}

    def changed(old: Settings) -> Settings:
        name = old["name"]
        if "name" in change:
            name = checked_name(change["name"]) if change["name"].strip() else ""
        return {
            "name": name,
            "page": checked_page(patched(old["page"], page)),
            "games": patched(old["games"], games),
        }

    return _view(committing.update_document(player, SETTINGS, changed))


def _view(settings: Settings) -> SettingsView:
    games = {game.id: switches(settings, game) for game in GAMES.values()}
    return {"name": settings["name"], "page": settings["page"], "games": games}
