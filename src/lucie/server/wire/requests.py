"""What requests may hold. `keeping` checks what the values mean."""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import Path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from lucie.coach.losing_move import FINDINGS
from lucie.coach.questions import Grade
from lucie.keeping.model.attempts import MOVE_LIMIT, How
from lucie.keeping.model.values import DAY_PATTERN, ID_PATTERN
from lucie.keeping.uses import acting, opening
from lucie.notation import Reading
from lucie.rules import GAMES, LONGEST_ID, Unreadable, because

Id = Annotated[str, Field(pattern=ID_PATTERN)]
IdInPath = Annotated[Id, Path()]
GameId = Annotated[str, Field(max_length=LONGEST_ID, examples=list(GAMES))]
Cursor = Annotated[int, Field(ge=0, le=MOVE_LIMIT)]
Day = Annotated[
    str,
    Field(pattern=DAY_PATTERN),
    AfterValidator(lambda text: date.fromisoformat(text).isoformat()),
]

_MOST_KEYS = 500


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _is_small(cls, sent: object) -> object:
        """Finding fault with each of thousands of keys would hold up every other request."""
        if isinstance(sent, dict):
            games = sent.get("games")
            inner = [games, *games.values()] if isinstance(games, dict) else []
            if sum(len(part) for part in (sent, *inner) if isinstance(part, dict)) > _MOST_KEYS:
                raise Unreadable(because("limit.keys", most=_MOST_KEYS))
        return sent


class Opening(Request):
    how: Literal["resume"] | How
    game: GameId | None = None
    number: Annotated[str, Field(max_length=100, examples=["18"])] | None = None
    source: Id | None = Field(
        None, description="The table to restart, retry or resume, or that a new game replaces"
    )
    cursor: Cursor | None = None
    board: str | None = None
    redeals: Annotated[int, Field(ge=0, le=9)] | None = None
    merci: bool | None = None
    reading: Reading | None = Field(
        None, description="Whether the board's piles run across or down"
    )
    record: str | None = None
    date: Day | None = None
    grade: Grade | None = None
    token: Id | None = Field(None, description="Sent again, it opens nothing more")

    def plain(self) -> opening.Opening:
        return opening.Opening(**vars(self))


class Board(Request):
    game: GameId
    board: str
    reading: Reading | None = None


class Question(Request):
    revision: int = Field(ge=0, lt=2**31)


class Act(Question):
    action: acting.ActName
    move: Annotated[str, Field(max_length=20, examples=["redeal"])] | None = None
    layout: str | None = None
    cursor: Cursor | None = None
    name: str | None = None
    elapsed_ms: float = Field(0, ge=0, allow_inf_nan=False)

    def plain(self) -> acting.Act:
        return acting.Act(**vars(self))


class AdviceQuestion(Question):
    patient: bool = Field(False, description="Search for longer")
    whole_line: bool = Field(False, description="Explain every move of the line")


class ReviewQuestion(Request):
    findings: str = Field(
        "",
        pattern=f"^{FINDINGS}$",
        max_length=MOVE_LIMIT + 1,
        description="From the last answer, to go on with an incomplete review",
    )


class SettingsChange(Request):
    """What is left out stays as it was."""

    name: str = ""
    page: dict[str, Any] = {}
    games: dict[str, dict[Literal["one_tap", "auto_home"], bool]] = {}

    def given(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.model_fields_set}


class Carry(Request):
    code: str = Field(max_length=100)
    leave: bool = Field(False, description="Go on although this browser has games of its own")
