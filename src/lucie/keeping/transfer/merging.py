"""What becomes of an attempt from a file when one of the same id is here: the same deal, twice."""

import re
from dataclasses import replace
from typing import Literal

from lucie.keeping.model.attempts import Attempt
from lucie.rules import Position, Record

Decision = Literal["present", "update", "both"]

_TWIN_ID = re.compile(r"(.*?)(?:--[0-9a-f]{8})?")
_ROOT_LENGTH = 54  # leaves room for a twin's ending


def root_of(id: str) -> str:
    """What an attempt's id has in common with those of its twins, on any computer."""
    found = _TWIN_ID.fullmatch(id)
    assert found
    return found[1][:_ROOT_LENGTH]


def twin_id(id: str, salt: int) -> str:
    return f"{root_of(id)}--{salt % 2**32:08x}"


def decide(here: Attempt, there: Attempt, *, public: bool) -> Decision:
    """`there` is as the file has it. The further-played wins, and a result that ranks stays."""
    if _is_old_news(here, there):
        return "present"
    mine, theirs = _line(here.record), _line(there.record)
    follows = _is_untouched_copy(here) and not there.practice
    if follows and _has_gone_on(here, there):
        return "update"
    if mine == theirs:
        return "update" if _has_ended_since(here, there, public) else "present"
    if follows:
        return "present"
    if _begins(theirs, here.record.positions) and not there.ended:
        return "present"
    if _begins(mine, theirs):
        return "both" if _must_stay(here) else "update"
    if _begins(theirs, mine) or here.file_mark == there.file_mark:
        return "both" if _must_stay(there) else "present"
    return "both"


def _is_old_news(here: Attempt, there: Attempt) -> bool:
    """Whether `here` has itself been in the open state that the file shows."""
    if there.closed:
        return False
    # Only the original is open and no practice: an imported one becomes so once it runs.
    both_original = not there.practice and not (here.practice and here.imported)
    is_earlier_self = both_original and there.touched_at <= _played_at(here)
    return here.file_mark == there.file_mark or is_earlier_self


def _is_untouched_copy(here: Attempt) -> bool:
    """Whether it is just as a file brought it from the original, and still open."""
    return here.imported and not here.closed and here.file_mark == here.mark(practice=False)


def _has_gone_on(copy: Attempt, original: Attempt) -> bool:
    """Perhaps by way of Undo. The times alone cannot tell, since opening the copy touches it."""
    known, line = copy.record.positions, _line(original.record)
    return (
        original.closed
        or original.touched_at > _played_at(copy)
        or original.elapsed_ms > copy.elapsed_ms
        or (len(line) > len(known) and _begins(known, line))
    )


def _played_at(here: Attempt) -> int:
    return here.ended_at if here.imported and here.ended else here.touched_at


def _has_ended_since(here: Attempt, there: Attempt, public: bool) -> bool:
    """Of two at the same move: whether the file brings an end, a close or a name worth taking."""
    if here.ended and public and not here.imported:
        return False  # it would bar the player's own result from the Hall of Fame
    is_meant = there.name or (there.finished_early and not here.ended)
    if there.practice and not (here.practice or is_meant):
        return False  # leaving a copy for a new game does not end a game that can rank
    has_resumed = here.file_mark is not None and not here.imported
    if has_resumed and not there.closed and there.touched_at <= here.touched_at:
        return False  # it may be a finish that was taken back here
    return _stage(there) > _stage(here)


def updated(here: Attempt, there: Attempt) -> Attempt:
    """`there` in the place of `here`."""
    record, same_end = there.record, here.ended and _line(here.record) == _line(there.record)
    if record.number is None and here.record.number is not None:
        record = _with_number(record, here.record)
    if same_end and there.ended:  # a result keeps its list and time, and gains a close or a name
        there = replace(
            there,
            practice=here.practice,
            assisted=here.assisted,
            ended_at=here.ended_at,
            closed_at=there.closed_at and here.ended_at,
        )
    return replace(
        there,
        id=here.id,
        record=record,
        revision=here.revision + 1,
        resumable=there.resumable or here.resumable,
        token=here.token,
        serial=here.serial,
    )


def _with_number(record: Record, numbered: Record) -> Record:
    """The record with its number again, unless it has had a shuffle that is not the number's."""
    shuffles = [at for at, action in enumerate(record.actions) if action.layout is not None]
    reach = max(shuffles, default=-1) + 2
    if (record.start, record.positions[:reach]) != (numbered.start, numbered.positions[:reach]):
        return record
    actions = tuple(action._replace(layout=None) for action in record.actions)
    return replace(record, number=numbered.number, actions=actions)


def _must_stay(attempt: Attempt) -> bool:
    return attempt.ended and (not attempt.practice or bool(attempt.name))


def _line(record: Record) -> tuple[Position, ...]:
    return record.positions[: record.cursor + 1]


def _begins(start: tuple[Position, ...], line: tuple[Position, ...]) -> bool:
    return line[: len(start)] == start


def _stage(attempt: Attempt) -> tuple[bool, bool, bool]:
    return attempt.ended, attempt.closed, bool(attempt.name)
