"""The tables lately played, so that a move need neither read nor replay its game."""

import threading
from collections import OrderedDict

from lucie.store.table import Found, Table


class Recent:
    """Only ever a guess: `tables` checks it against the database at each use."""

    def __init__(self, positions: int = 80_000) -> None:
        self._room = positions
        self._held: OrderedDict[tuple[int, str], Found] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, player: int, id: str) -> Found | None:
        return self._held.get((player, id))

    def keep(self, found: Found) -> None:
        key = found.table.player, found.table.id
        with self._lock:
            if key in self._held:
                self._room += _weight(self._held.pop(key))
            self._held[key] = found
            self._room -= _weight(found)
            while self._room < 0:
                self._room += _weight(self._held.popitem(last=False)[1])

    def forget(self, table: Table) -> None:
        with self._lock:
            if found := self._held.pop((table.player, table.id), None):
                self._room += _weight(found)


def _weight(found: Found) -> int:
    return len(found.table.record.positions) + 10
