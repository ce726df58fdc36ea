"""Turning what was decided into one change of the store, and deciding again if that is too late."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from lucie.keeping.model.attempts import Attempt
from lucie.keeping.model.documents import Document
from lucie.keeping.ports.cache import Loaded
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Change, Overtaken, Profile, Stored, Unavailable
from lucie.keeping.uses import loading
from lucie.rules import Refused, because

_T = TypeVar("_T")
_Document = TypeVar("_Document", bound=Mapping[str, Any])
_TRIES = 100  # each that fails has let another request through
_MEGABYTE = 2**20


def retrying(work: Callable[[], _T]) -> _T:
    """Read, decide and write again for as long as another request gets in between."""
    for _ in range(_TRIES):
        try:
            return work()
        except Overtaken:
            continue
    raise Unavailable(because("store.locked"))


def profile_of(player: Player) -> Profile:
    profile = player.store.profile()
    if profile is None:
        raise Refused(because("player.gone"))
    return profile


def change_of(
    player: Player,
    profile: Profile,
    *,
    added: Sequence[Stored] = (),
    updated: Sequence[tuple[Stored, Stored]] = (),
    removed: Sequence[Stored] = (),
    shelved: Sequence[str] = (),
    documents: Mapping[str, str] | None = None,
) -> Change:
    """The change, if the player has room for it."""
    size = profile.size + sum(new.size - old.size for old, new in updated)
    size += sum(new.size for new in added) - sum(old.size for old in removed)
    limit = player.storage_limit
    # Moves get a megabyte more, so that the games under way can be played to their end.
    if limit is not None and size > max(profile.size, limit + (0 if added else _MEGABYTE)):
        raise Refused(because("limit.storage", most=limit // _MEGABYTE))
    after = Profile(profile.version + 1, size)
    gone = [old.summary.id for old in removed]
    return Change(profile, after, added, updated, gone, shelved, documents or {})


def update_document(
    player: Player, which: Document[_Document], changed: Callable[[_Document], _Document]
) -> _Document:
    """Commit what `changed` makes of it. That may be called again, and must leave the old alone."""

    def write() -> _Document:
        profile = profile_of(player)
        new = changed(loading.document(player, which))
        player.store.commit(change_of(player, profile, documents={which.name: which.text(new)}))
        return new

    return retrying(write)


def update(
    player: Player, loaded: Loaded, after: Attempt, documents: Mapping[str, str] | None = None
) -> Loaded:
    """Commit a change to one attempt."""
    change = change_to(player, loaded, after)._replace(documents=documents or {})
    player.store.commit(change)
    if leaves_the_rest(change):
        return committed(player, loaded, after, change)
    loading.cache_record(player, after, change.updated[0][1])
    return loading.load(player, after.id)


def change_to(player: Player, loaded: Loaded, after: Attempt) -> Change:
    updated = [(loaded.stored, Stored.of(after))]
    return change_of(player, loaded.profile, updated=updated)


def leaves_the_rest(change: Change) -> bool:
    """Whether a change to one attempt leaves all else as it was, so that nothing need be read."""
    [(old, new)] = change.updated
    if change.documents or old.summary.result or new.summary.result:
        return False
    return old.summary.list == new.summary.list


def committed(player: Player, loaded: Loaded, after: Attempt, change: Change) -> Loaded:
    """What reading would find after a change that `leaves_the_rest`."""
    loaded = loaded._replace(attempt=after, stored=change.updated[0][1], profile=change.after)
    player.cache.remember(player.store.player, loaded)
    return loaded
