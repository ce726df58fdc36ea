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
    old, new = loaded.stored, Stored.of(after)
    change = change_of(player, loaded.profile, updated=[(old, new)], documents=documents)
    player.store.commit(change)
    has_result = old.summary.result or new.summary.result
    if documents or has_result or old.summary.list != new.summary.list:
        loading.cache_record(player, after, new)
        return loading.load(player, after.id)
    # Its Best and its settings are as they were, so nothing need be read.
    loaded = loaded._replace(attempt=after, stored=new, profile=change.after)
    player.cache.remember(player.store.player, loaded)
    return loaded
