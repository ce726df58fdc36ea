"""A table: one played game, with what its record cannot tell."""

import secrets
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from lucie.rules import Record, status
from lucie.store.database import now
from lucie.store.settings import Settings, read_settings

MOVE_LIMIT = 10_000

How = Literal["fresh", "chosen", "restart", "retry", "typed", "imported", "daily", "winnable"]
List = Literal["ranked", "practice", "assisted", "daily", "winnable"]
Grade = Literal["easy", "medium", "hard"]
LISTS: tuple[List, ...] = get_args(List)

_BROUGHT = ("typed", "imported")


@dataclass(frozen=True, slots=True)
class Table:
    player: int
    record: Record
    how: How
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    revision: int = 0
    day: str | None = None  # of a daily deal; only the first attempt has how == "daily"
    grade: Grade | None = None
    known: bool = False  # its shuffles could be known while it was played
    assisted: bool = False
    borrowed: bool = False  # it began from a board or moves that were not played here
    imported: bool = False  # from an export file
    played: bool = False  # the player has made a move, even if it was undone
    finished: bool = False  # the player took the score early
    seated: bool = True  # it can be resumed
    elapsed_ms: int = 0
    started_at: int = field(default_factory=now)
    touched_at: int = field(default_factory=now)
    closed_at: int | None = None
    name: str | None = None
    coach_line: str | None = None
    serial: int = 0  # the database's own key

    @property
    def closed(self) -> bool:
        return self.closed_at is not None

    @property
    def ended(self) -> bool:
        return self.closed or self.finished or status(self.record.position) != "playing"

    @property
    def list(self) -> List:
        if self.assisted:
            return "assisted"
        if self.known:
            return "practice"
        return self.how if self.how in ("daily", "winnable") else "ranked"

    @property
    def number(self) -> int | None:
        """The deal number, if the player may see it. Nothing else may give it out."""
        return self.record.number if self.known or self.closed else None

    @property
    def begun(self) -> bool:
        """Whether there is anything to remember: a deal that was only looked at is forgotten."""
        return self.played or self.finished or self.name is not None or self.how in _BROUGHT

    @property
    def counts(self) -> bool:
        """Whether its result, once closed, feeds Best and the statistics."""
        return self.begun and not self.borrowed

    @property
    def move_count(self) -> int:
        """The moves that stand. Cards sent home for the player count, so no setting gains."""
        standing = self.record.actions[: self.record.cursor]
        return sum(len(action.home) + (action.move is not None) for action in standing)


class Found(NamedTuple):
    """A table with all else that its view and its next move need, read in one statement."""

    table: Table
    stored_settings: str | None
    best: int | None  # in its game and list
    kept: str | None  # a running table of its game that was set aside

    @property
    def settings(self) -> Settings:
        return read_settings(self.stored_settings)
