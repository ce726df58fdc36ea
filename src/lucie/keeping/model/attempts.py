"""An attempt is one go at a deal. It runs, ends while still open to Undo, then closes for good."""

from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Self, get_args

from lucie.coach.questions import Grade
from lucie.keeping.model.packed_records import pack
from lucie.rules import Record, status

MOVE_LIMIT = 10_000

How = Literal["fresh", "chosen", "restart", "retry", "typed", "imported", "daily", "winnable"]
List = Literal["ranked", "practice", "assisted", "daily", "winnable"]
LISTS: tuple[List, ...] = get_args(List)
FIRST_TRIES: tuple[List, ...] = ("ranked", "daily", "winnable")  # unaided, at an unknown deal


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """What an attempt's record cannot tell. Moments are microseconds since 1970, UTC."""

    id: str
    how: How  # "imported" is a pasted record
    started_at: int
    touched_at: int
    closed_at: int | None = None
    elapsed_ms: int = 0
    revision: int = 0  # counts the changes that a page must have seen before it acts
    day: str | None = None  # of a daily deal; only the first attempt has how == "daily"
    grade: Grade | None = None
    practice: bool = False  # its shuffles could be known while it was played
    assisted: bool = False
    unearned: bool = False  # it began from a board or moves that somebody else may have made
    imported: bool = False  # it, or what it is a copy of, came in an export file
    moved: bool = False  # the player has made a move, even if it was undone
    finished_early: bool = False
    resumable: bool = True
    name: str | None = None
    listed: bool = False  # in the Hall of Fame
    source_scores: str | None = None  # of the results from whose moves this copy goes on: "42 67"
    file_mark: int | None = None  # what a file last brought of it, or else a finish taken back
    coach_line: str | None = None
    assessment: str | None = None  # JSON, of a closed game with odds, once the coach has seen it
    replaced: str | None = None  # the attempt that can be taken back until this one is played
    token: str | None = None  # of the request that opened it
    serial: int = 0  # given by the store, in the order of adding

    @property
    def closed(self) -> bool:
        return self.closed_at is not None

    @property
    def list(self) -> List:
        if self.assisted:
            return "assisted"
        if self.practice or self.how == "restart":
            return "practice"
        return self.how if self.how in ("daily", "winnable") else "ranked"

    @property
    def secret(self) -> bool:
        """Whether its deal number must not be given out."""
        return not (self.practice or self.closed)

    def may_be_named(self, *, public: bool) -> bool:
        """Whether its result could still enter a Hall of Fame. Anybody can edit an export file."""
        return not (self.name or self.unearned or (public and self.imported))


FACTS = tuple(field.name for field in fields(Facts))
_facts = attrgetter(*FACTS)


def facts_of(attempt: Facts) -> dict[str, Any]:
    return dict(zip(FACTS, _facts(attempt), strict=True))


class Result(NamedTuple):
    score: int
    moves: int
    won: bool
    counted: bool  # it feeds Best and the statistics
    ended_at: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary(Facts):
    """An attempt without its moves: all that a list of them needs."""

    game: str
    number: str | None
    result: Result | None

    @property
    def in_progress(self) -> bool:
        """Whether it runs, and has something to come back to."""
        worth_it = self.moved or (self.unearned and not self.source_scores)
        return worth_it and not (self.closed or self.result)

    @property
    def latest_at(self) -> int:
        """When it ended, or else was last touched."""
        return self.result.ended_at if self.result else self.closed_at or self.touched_at


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt(Facts):
    record: Record
    ended_at: int  # of no meaning while it runs. A store keeps it in the result

    @property
    def ended(self) -> bool:
        return self.closed or self.finished_early or status(self.record.position) != "playing"

    @property
    def begun(self) -> bool:
        """Whether there is anything to remember: a deal that was only looked at is forgotten."""
        return self.moved or self.finished_early or bool(self.name) or self.how in _BROUGHT

    @property
    def repeats_source(self) -> bool:
        """Whether this copy stands at a score that it was copied from, which has counted once."""
        return str(self.record.position.score) in (self.source_scores or "").split()

    @property
    def counts(self) -> bool:
        """Whether ending it here gives a result that feeds Best and the statistics."""
        return self.begun and not (self.unearned or self.repeats_source)

    @property
    def needs_layout(self) -> bool:
        """Whether the player deals each shuffle with real cards, and types it in."""
        record = self.record
        return record.number is None and bool(record.game.shuffles) and not self.lost_its_number

    @property
    def entered_redeal(self) -> int | None:
        """The cursor before the last redeal whose layout the player entered."""
        cursors = reversed(range(self.record.cursor if self.needs_layout else 0))
        return next((at for at in cursors if self.record.actions[at].layout), None)

    @property
    def lost_its_number(self) -> bool:
        """An export file holds an open attempt without its secret number."""
        return self.record.number is None and self.imported and not self.unearned

    @property
    def move_count(self) -> int:
        """The moves that stand. Cards sent home for the player count, so no setting gains."""
        standing = self.record.actions[: self.record.cursor]
        return sum(len(action.home) + (action.move is not None) for action in standing)

    @property
    def result(self) -> Result | None:
        """There is one from the moment that it ends, and none again if that is undone."""
        if not (self.begun and self.ended) or self.repeats_source:
            return None
        position = self.record.position
        return Result(position.score, self.move_count, position.won, self.counts, self.ended_at)

    def can_save(self, *, public: bool) -> bool:
        if not self.may_be_named(public=public) or self.repeats_source:
            return False
        return self.begun if self.closed else self.ended

    def mark(self, *, practice: bool) -> int:
        return pack(self.record).mark(practice=practice, finished_early=self.finished_early)

    def played_on(self) -> dict[str, Any]:
        """The facts that change when play goes on."""
        # Its twin on the computer that it came from could be tried first.
        facts = {"finished_early": False, "practice": self.practice or self.imported}
        if self.finished_early and not self.imported:
            return facts | {"file_mark": self.mark(practice=self.practice)}
        return facts

    def changed(self, now: int, **changes: Any) -> Self:
        if not self.closed:
            # Never backwards, even if the clock is: the last touched attempt is the one resumed.
            changes["touched_at"] = max(now, self.touched_at + 1)
            stands_still = changes.get("record", self.record).position == self.record.position
            if not (stands_still and self.ended):
                changes["ended_at"] = now
        return replace(self, revision=self.revision + 1, **changes)

    def closing(self, now: int, **changes: Any) -> Self:
        after = self.changed(now, **changes)
        return replace(after, closed_at=self.closed_at or after.ended_at)


_BROUGHT = ("typed", "imported")
