"""The export file's format. Every later release must read it."""

import json
import unicodedata
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from lucie.store.fields import Day, GameChoices, Name, PageSettings, TableId
from lucie.store.table import MOVE_LIMIT, Grade, How

FORMAT, VERSION = "lucie-export", 1

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_FLAGS = ("known", "assisted", "borrowed", "played", "finished")
PLAIN_FIELDS = ("id", "how", "day", "grade", *_FLAGS, "elapsed_ms", "name")
MOMENT_FIELDS = ("started_at", "touched_at", "closed_at")


_Moment = Annotated[AwareDatetime, Field(gt=_EPOCH, lt=_EPOCH.replace(year=9000))]


class _Exact(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class ArchivedGame(_Exact):
    id: TableId
    game: str = Field(max_length=40)
    number: str | None = Field(max_length=40)
    board: str | None = Field(max_length=400)
    actions: str = Field(max_length=MOVE_LIMIT * 20)
    cursor: int = Field(ge=0, le=MOVE_LIMIT)
    how: How
    day: Day | None
    grade: Grade | None
    known: bool
    assisted: bool
    borrowed: bool
    played: bool
    finished: bool
    elapsed_ms: int = Field(ge=0, lt=2**48)
    started_at: _Moment
    touched_at: _Moment
    closed_at: _Moment | None
    score: int | None
    name: Name | None
    listed: bool


class ArchivedSettings(_Exact):
    name: Name | Annotated[str, Field(max_length=0)]
    page: PageSettings
    games: GameChoices


class Archive(_Exact):
    format: str
    version: int
    exported_at: AwareDatetime
    settings: ArchivedSettings
    games: list[Any]
    unreadable: list[Any]
    checksum: str | None = None


def canonical(value: object) -> bytes:
    """What the checksum covers: the meaning, however a tool may have rewritten times or accents."""
    text = json.dumps(
        value, sort_keys=True, separators=(",", ":"), ensure_ascii=False, default=as_moment
    )
    return unicodedata.normalize("NFC", text).encode(errors="replace")


def as_moment(when: datetime) -> int:
    return (when - _EPOCH) // _MICROSECOND


def as_time(moment: int) -> str:
    return (_EPOCH + moment * _MICROSECOND).isoformat(timespec="microseconds")[:-6] + "Z"
