"""The plainest store that keeps the contract, so that policy is tested with no SQL."""

from dataclasses import replace
from itertools import count

from lucie.keeping.ports.store import Counted, Overtaken, Profile, hall_order


class Shelf:
    """What the stores of several players share."""

    def __init__(self):
        self.stores, self.serials = [], count(1)

    def new_store(self):
        self.stores.append(MemoryStore(self, len(self.stores)))
        return self.stores[-1]


class MemoryStore:
    def __init__(self, shelf, player):
        self.shelf, self.player = shelf, player
        self._profile, self.held, self.documents = Profile(), {}, {}

    def profile(self):
        return self._profile

    def commit(self, change):
        if change.before.version != self._profile.version:
            raise Overtaken
        self._profile = change.after
        self.documents |= change.documents
        for new in change.added:
            self._hold(new, serial=next(self.shelf.serials))
        for old, new in change.updated:
            self._hold(new, serial=old.summary.serial)
        for id in change.shelved:
            self._hold(self.held[id], resumable=False)
        for id in change.removed:
            del self.held[id]

    def document(self, name):
        return self.documents.get(name)

    def erase(self):
        self._profile, self.held, self.documents = Profile(self._profile.version + 1), {}, {}

    def _hold(self, stored, **facts):
        self.held[stored.summary.id] = stored._replace(summary=replace(stored.summary, **facts))

    def _summaries(self, game=None):
        summaries = (stored.summary for stored in self.held.values())
        return [each for each in summaries if game in (None, each.game)]

    def _results(self, game=None):
        ended = (each for each in self._summaries(game) if each.result)
        return sorted(ended, key=lambda each: (each.result.ended_at, each.serial))

    def load(self, ids):
        return [self.held[id] for id in sorted(ids) if id in self.held]

    def ids(self):
        return sorted(self.held)

    def opened_by(self, token):
        return next((each.id for each in self._summaries() if each.token == token), None)

    def pasted(self, checksum):
        found = (each for each in self.held.values() if each.checksum == checksum)
        return [each for each in found if each.summary.how == "imported"]

    def resumable(self, game, most=None):
        found = (each for each in self._summaries(game) if each.resumable)
        return sorted(found, key=lambda each: (each.touched_at, each.serial), reverse=True)[:most]

    def dated(self, game, day=None):
        found = (each for each in self._summaries(game) if each.day and day in (None, each.day))
        return sorted(found, key=lambda each: (each.day, each.started_at, each.serial))

    def best(self, game, list):
        return max((each.score for each in self.counted(game) if each.list == list), default=None)

    def counted(self, game):
        return [
            Counted(each.list, each.result.won, each.result.score, each.elapsed_ms)
            for each in self._results(game)
            if each.result.counted
        ]

    def history(self, game, before, most):
        found = reversed(self._results(game))
        return [e for e in found if not before or (e.result.ended_at, e.serial) < before][:most]

    def games(self):
        return {each.game for each in self._results()}

    def count(self):
        return len(self._results())

    def hall(self, game, list, most, *, imported):
        entries = [
            (store.player, each)
            for store in self.shelf.stores
            for each in store._results(game)
            if each.listed and each.list == list and (imported or not each.imported)
        ]
        return sorted(entries, key=lambda entry: hall_order(entry[1]))[:most]

    def place(self, entry, *, imported):
        entries = self.hall(entry.game, entry.list, None, imported=imported)
        return 1 + sum(hall_order(other) < hall_order(entry) for _, other in entries)
