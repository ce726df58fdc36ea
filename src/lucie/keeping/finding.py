"""Reading an attempt from the store, with as little replay as memory allows."""

from lucie.keeping import written
from lucie.keeping.attempts import Attempt, facts_of
from lucie.keeping.memory import Found
from lucie.keeping.player import Player
from lucie.keeping.storage import Profile, Stored
from lucie.keeping.views import TableView, table_view
from lucie.rules import IllegalMove, Refused, Unreadable, because

_NO_VERSION = Profile(version=-1)


class Damaged(Refused):
    """One stored attempt that cannot be read."""


class Stale(Refused):
    """A request made on an old revision. `view` is what the page should show."""

    def __init__(self, view: TableView) -> None:
        super().__init__(because("table.stale"))
        self.view = view


def read(player: Player, id: str) -> TableView:
    return view(player, find(player, id))


def view(player: Player, found: Found) -> TableView:
    summary, place = found.stored.summary, None
    if summary.listed and not (player.public and summary.imported):
        place = player.store.place(summary, imported=not player.public)
    return table_view(found, place, public=player.public)


def find(player: Player, id: str) -> Found:
    store = player.store
    profile = store.profile()
    if (earlier := remembered(player, id)) and earlier.profile == profile:
        return earlier
    loaded = profile and load(player, id, profile)
    if not (profile and loaded):
        raise Refused(because("table.missing"))
    attempt, stored = loaded
    game = stored.summary.game
    others = (other for other in player.meter.paced(store.resumable(game)) if other.id != id)
    running = (other for other in others if not (other.closed or other.result))
    # One that can still rank comes before practice.
    set_aside = min(running, key=lambda other: other.practice, default=None)
    best = store.best(game, attempt.list)
    found = Found(attempt, stored, profile, best, set_aside.id if set_aside else None)
    player.memory.remember(store.player, found)
    return found


def find_at(player: Player, id: str, revision: int) -> Found:
    """The attempt, if it is still as the page last saw it."""
    found = find(player, id)
    if found.attempt.revision != revision:
        raise Stale(view(player, _successor(player, found)))
    return found


def load(player: Player, id: str, profile: Profile) -> tuple[Attempt, Stored] | None:
    """The attempt alone, for a caller who has just read the profile."""
    if (earlier := remembered(player, id)) and earlier.profile == profile:
        return earlier.attempt, earlier.stored
    for stored in player.store.load([id]):
        attempt = replayed(player, stored, player.meter.paced_moves)
        remember_record(player, attempt, stored)
        return attempt, stored
    return None


def remembered(player: Player, id: str) -> Found | None:
    """The attempt as it was last found, which may no longer be true."""
    found = player.memory.get(player.store.player, id)
    return found if found and found.profile is not _NO_VERSION else None


def remember_record(player: Player, attempt: Attempt, stored: Stored) -> None:
    """Spare the next read its replay, and nothing else."""
    player.memory.remember(player.store.player, Found(attempt, stored, _NO_VERSION))


def replayed(player: Player, stored: Stored, paced: written.Paced) -> Attempt:
    id = stored.summary.id
    earlier = player.memory.get(player.store.player, id)
    record = earlier.attempt.record if earlier else None
    if not (record and earlier and earlier.stored.written == stored.written):
        try:
            record = written.read(stored.written, record, paced)
        except (Unreadable, IllegalMove, TypeError, AttributeError):  # damage may change a type
            raise Damaged(because("table.damaged", id=id)) from None
    return Attempt(record=record, ended_at=stored.summary.latest_at, **facts_of(stored.summary))


def _successor(player: Player, found: Found) -> Found:
    """What a page that is behind should show: the new game, if one has replaced this."""
    summary = found.stored.summary
    if summary.closed and not summary.resumable:
        for other in player.store.resumable(summary.game):
            try:
                return find(player, other.id)
            except Damaged:
                continue
    return found
