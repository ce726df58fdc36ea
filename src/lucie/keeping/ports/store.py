"""What `keeping` asks of a store. `tests/keeping/test_store_contract.py` holds each store to it.

A store has no policy and replays nothing: it keeps what it is given, and finds it by its fields.
There are no open transactions. A use reads the player's version, then whatever else it needs, and
hands in one `Change`, which is written only if the version is still the same.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, Self

from lucie.keeping.model import packed_records
from lucie.keeping.model.attempts import Attempt, List, Summary, facts_of
from lucie.keeping.model.packed_records import PackedRecord
from lucie.rules import Refused

_OVERHEAD = 600  # about the bytes of an attempt's other fields, its result and their indexes


class Unavailable(Refused):
    """It cannot be done just now. Nothing was acknowledged, and a retry is harmless."""


class Overtaken(Exception):
    """Another request changed the player's data after it was read."""


class Profile(NamedTuple):
    version: int = 0  # one more with each change to anything of the player's
    size: int = 0  # the sum of the attempts' sizes


class Stored(NamedTuple):
    summary: Summary
    packed: PackedRecord
    checksum: int  # of `packed` as it was stored, so that damage shows without a replay

    @classmethod
    def of(cls, attempt: Attempt) -> Self:
        text = packed_records.pack(attempt.record)
        summary = Summary(
            game=text.game, number=text.number, result=attempt.result, **facts_of(attempt)
        )
        return cls(summary, text, text.checksum)

    @property
    def size(self) -> int:
        """About how many bytes it takes."""
        texts = (self.packed.actions, self.packed.board, self.summary.coach_line)
        return _OVERHEAD + sum(len(str(text or "")) for text in texts)


class Change(NamedTuple):
    before: Profile
    after: Profile  # at the next version
    added: Sequence[Stored] = ()
    updated: Sequence[tuple[Stored, Stored]] = ()  # each as it was read, and as it is to be
    removed: Sequence[str] = ()
    shelved: Sequence[str] = ()  # no longer resumable; otherwise untouched, even if damaged
    documents: Mapping[str, str] = {}  # the new text of each, by name


class Counted(NamedTuple):
    """What the statistics need of a result."""

    list: List
    won: bool
    score: int
    elapsed_ms: int


class Store(Protocol):
    """One player's data, and the Halls of Fame. Any method may raise `Unavailable`."""

    @property
    def player(self) -> int:
        """Tells this player from the others who share the Halls of Fame."""

    def profile(self) -> Profile | None:
        """None for a player who does not exist."""

    def commit(self, change: Change) -> None:
        """Write all of it for good. If the version has moved on, write nothing: `Overtaken`."""

    def erase(self) -> None:
        """Delete all that is the player's, for good."""

    def document(self, name: str) -> str | None:
        """Its text, if it has been written."""

    def load(self, ids: Collection[str]) -> Sequence[Stored]:
        """Those that exist, by id."""

    def ids(self) -> Sequence[str]:
        """Of every attempt, in order."""

    def opened_by(self, token: str) -> str | None:
        """The id of the attempt with this token."""

    def pasted(self, checksum: int) -> Sequence[Stored]:
        """The attempts with this checksum whose `how` is "imported", the first added first."""

    def resumable(self, game: str | None, most: int | None = None) -> Iterable[Summary]:
        """Of one game or of all, by `touched_at` and `serial`, the latest first."""

    def dated(self, game: str, day: str | None = None) -> Iterable[Summary]:
        """The attempts that have this `day`, or any: by `day`, `started_at` and `serial`."""

    def best(self, game: str, list: List) -> int | None:
        """The highest score among counted results."""

    def counted(self, game: str) -> Iterable[Counted]:
        """The counted results, by `ended_at` and `serial`."""

    def history(
        self, game: str | None, before: tuple[int, int] | None, most: int
    ) -> Sequence[Summary]:
        """The attempts with a result, the latest first, from before an (`ended_at`, `serial`)."""

    def games(self) -> Collection[str]:
        """The ids of the games in which an attempt has a result."""

    def count(self) -> int:
        """How many attempts have a result."""

    def hall(
        self, game: str, list: List, most: int, *, imported: bool
    ) -> Sequence[tuple[int, Summary]]:
        """Every player's `listed` attempts in the order of `hall_order`, each after its player."""

    def place(self, entry: Summary, *, imported: bool) -> int:
        """Where a listed attempt stands in its Hall of Fame, from 1, however far down."""


def hall_order(entry: Summary) -> tuple[int, int, int, int]:
    """Best score first, then fewer moves, then the earlier."""
    assert entry.result
    return -entry.result.score, entry.result.moves, entry.result.ended_at, entry.serial
