"""Reading attempts and documents from the store, with as little replay as the cache allows."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from lucie.keeping.model import packed_records
from lucie.keeping.model.attempts import FIRST_TRIES, Attempt, facts_of
from lucie.keeping.model.documents import SETTINGS, Document
from lucie.keeping.model.settings import switches
from lucie.keeping.ports.cache import Loaded
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Profile, Stored
from lucie.keeping.views import TableView, table_view
from lucie.rules import Game, IllegalMove, Refused, Unreadable, because

_T = TypeVar("_T", bound=Mapping[str, Any])
_NO_VERSION = Profile(version=-1)


class Damaged(Refused):
    """One stored attempt that cannot be read."""


class Stale(Refused):
    """A request made on an old revision. `view` is what the page should show."""

    def __init__(self, view: TableView) -> None:
        super().__init__(because("table.stale"))
        self.view = view


def read_table(player: Player, id: str) -> TableView:
    return view(player, load(player, id))


def view(player: Player, loaded: Loaded) -> TableView:
    summary, places = loaded.stored.summary, {}
    if summary.listed and not (player.public and summary.imported):
        # Where it would stand in each list that its Hall of Fame takes in.
        entries = (replace(summary, how=how) for how in ("fresh", "daily", "winnable"))
        for entry in entries if summary.list in FIRST_TRIES else (summary,):
            places[entry.list] = player.store.place(entry, imported=not player.public)
    return table_view(loaded, places, public=player.public)


def load(player: Player, id: str) -> Loaded:
    store = player.store
    profile = store.profile()
    if (earlier := cached(player, id)) and earlier.profile == profile:
        return earlier
    found = profile and load_attempt(player, id, profile)
    if not (profile and found):
        raise Refused(because("table.missing"))
    attempt, stored = found
    game = stored.summary.game
    others = (other for other in player.meter.paced(store.resumable(game)) if other.id != id)
    running = (other for other in others if not (other.closed or other.result))
    # One that can still rank comes before practice.
    set_aside = min(running, key=lambda other: other.practice, default=None)
    bests = {name: store.best(game, name) for name in {attempt.list, *FIRST_TRIES}}
    first_tries = (best for name in FIRST_TRIES if (best := bests[name]) is not None)
    replaced = store.load([attempt.replaced]) if attempt.replaced else ()
    loaded = Loaded(
        attempt,
        stored,
        profile,
        best=bests[attempt.list],
        set_aside=set_aside.id if set_aside else None,
        auto_home=auto_home(player, attempt.record.game),
        first_try_best=max(first_tries, default=None),
        can_take_back=any(not each.summary.closed for each in replaced),
    )
    player.cache.remember(store.player, loaded)
    return loaded


def load_at(player: Player, id: str, revision: int) -> Loaded:
    """The attempt, if it is still as the page last saw it."""
    loaded = load(player, id)
    if loaded.attempt.revision != revision:
        raise Stale(view(player, _successor(player, loaded)))
    return loaded


def load_attempt(player: Player, id: str, profile: Profile) -> tuple[Attempt, Stored] | None:
    """The attempt alone, for a caller who has just read the profile."""
    if (earlier := cached(player, id)) and earlier.profile == profile:
        return earlier.attempt, earlier.stored
    for stored in player.store.load([id]):
        attempt = replayed(player, stored, player.meter.paced_moves)
        cache_record(player, attempt, stored)
        return attempt, stored
    return None


def cached(player: Player, id: str) -> Loaded | None:
    """The attempt as it was last found, which may no longer be true."""
    loaded = player.cache.get(player.store.player, id)
    return loaded if loaded and loaded.profile is not _NO_VERSION else None


def cache_record(player: Player, attempt: Attempt, stored: Stored) -> None:
    """Spare the next read its replay, and nothing else."""
    player.cache.remember(player.store.player, Loaded(attempt, stored, _NO_VERSION))


def replayed(player: Player, stored: Stored, paced: packed_records.Paced) -> Attempt:
    id = stored.summary.id
    earlier = player.cache.get(player.store.player, id)
    record = earlier.attempt.record if earlier else None
    if not (record and earlier and earlier.stored.packed == stored.packed):
        try:
            record = packed_records.unpack(stored.packed, record, paced)
        except (Unreadable, IllegalMove, TypeError, AttributeError):  # damage may change a type
            raise Damaged(because("table.damaged", id=id)) from None
    return Attempt(record=record, ended_at=stored.summary.latest_at, **facts_of(stored.summary))


def document(player: Player, which: Document[_T]) -> _T:
    return which.parse(player.store.document(which.name))


def auto_home(player: Player, game: Game) -> bool:
    return switches(document(player, SETTINGS), game)["auto_home"]


def _successor(player: Player, loaded: Loaded) -> Loaded:
    """What a page that is behind should show: the new game, if one has replaced this."""
    summary = loaded.stored.summary
    is_gone = summary.closed and not summary.resumable
    for other in player.store.resumable(summary.game):
        if is_gone or (summary.finished_early and other.replaced == summary.id):
            try:
                return load(player, other.id)
            except Damaged:
                continue
    return loaded
