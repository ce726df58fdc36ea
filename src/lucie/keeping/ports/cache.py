"""The attempts lately played, so that a move need neither read nor replay its record."""

from collections import OrderedDict
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from lucie.keeping.model.attempts import Attempt
from lucie.keeping.ports.store import Profile, Stored

_Key = tuple[int, str]  # the player, and the attempt's id
_USUAL_LENGTH = 500  # actions


class Loaded(NamedTuple):
    """An attempt with all else that its view and its next move need, true at one version."""

    attempt: Attempt
    stored: Stored
    profile: Profile
    best: int | None = None  # in its game and list
    set_aside: str | None = None  # another running attempt at its game
    auto_home: bool = False  # the player's setting for its game
    first_try_best: int | None = None  # in its game
    can_take_back: bool = False  # the attempt that it replaced is not closed


class AttemptCache:
    """Only ever a guess, which is checked against the player's version at each use."""

    def __init__(
        self, positions: int = 80_000, lock: AbstractContextManager[object] | None = None
    ) -> None:
        """A host with threads brings a `lock`."""
        self._lock = lock or nullcontext()
        # Apart, so that a few very long games cannot push out everybody else's.
        self._usual, self._long = _Latest(positions), _Latest(positions // 2)

    def get(self, player: int, id: str) -> Loaded | None:
        return self._usual.held.get((player, id)) or self._long.held.get((player, id))

    def remember(self, player: int, loaded: Loaded) -> None:
        key, is_long = (
            (player, loaded.attempt.id),
            len(loaded.attempt.record.actions) > _USUAL_LENGTH,
        )
        with self._lock:
            self._usual.drop(key)
            self._long.drop(key)
            (self._long if is_long else self._usual).add(key, loaded)

    def release(self, player: int, id: str) -> None:
        """It is unlikely to be played again. A long one stays, since its replay costs so much."""
        with self._lock:
            self._usual.drop((player, id))

    def forget(self) -> None:
        """For a host whose store can go back to an earlier version."""
        with self._lock:
            for latest in (self._usual, self._long):
                for key in list(latest.held):
                    latest.drop(key)


class _Latest:
    def __init__(self, positions: int) -> None:
        self.held: OrderedDict[_Key, Loaded] = OrderedDict()
        self._room = positions

    def add(self, key: _Key, loaded: Loaded) -> None:
        self.held[key] = loaded
        self._room -= _weight(loaded)
        while self._room < 0:
            self.drop(next(iter(self.held)))

    def drop(self, key: _Key) -> None:
        if loaded := self.held.pop(key, None):
            self._room += _weight(loaded)


def _weight(loaded: Loaded) -> int:
    return len(loaded.attempt.record.positions) + 10
