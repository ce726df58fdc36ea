"""A player's data as a whole: how much there is, erasing it, and carrying it to another device."""

from dataclasses import replace

from lucie.keeping.model.values import NAME_LIMIT
from lucie.keeping.ports.player import Player
from lucie.keeping.requests import Carry
from lucie.keeping.views import CarryCodeView, HealthView, PlayerView


def describe(player: Player) -> PlayerView:
    profile = player.store.profile()
    return _view(player, player.store.count(), profile.size if profile else 0)


def erase(player: Player) -> PlayerView:
    """Delete the player's games, settings and Hall of Fame entries, for good."""
    player.store.erase()
    player.devices.after_erasing()
    return _view(player, 0, 0)


def carry_code(player: Player) -> CarryCodeView:
    """A private code that carries this player to another device. It replaces the last one."""
    return {"code": player.devices.new_carry_code()}


def carry(player: Player, request: Carry) -> PlayerView:
    """Make this browser the player whose code this is."""
    return describe(replace(player, store=player.devices.carry(request.code, request.leave)))


def health(player: Player) -> HealthView:
    """200 while the store answers, 503 while it does not."""
    player.store.profile()
    return {"status": "ok"}


def _view(player: Player, games: int, size: int) -> PlayerView:
    return {
        "public": player.public,
        "games": games,
        "name_limit": NAME_LIMIT,
        "import_limit": player.import_limit,
        "storage_used": size,
        "storage_limit": player.storage_limit,
    }
