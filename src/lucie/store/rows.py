"""Attempts as rows of `attempts` and `results`, and back."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from sqlalchemy import select

from lucie.keeping.model.attempts import FACTS, Result, Summary
from lucie.keeping.model.packed_records import PackedRecord
from lucie.keeping.ports.store import Stored
from lucie.store.schema import attempts, results

_OWN_FACTS = [name for name in FACTS if name in attempts.c]
_SUMMARY = [*_OWN_FACTS, "game", "number", "name", "listed"]
_COLUMNS = [
    *(attempts.c[name] if name in attempts.c else results.c[name] for name in _SUMMARY),
    *(results.c[name] for name in Result._fields),
]
_MOVES = [attempts.c[name] for name in ("board", "actions", "cursor", "checksum")]
_GIVEN_FACTS = [name for name in _OWN_FACTS if name != "serial"]
_TO_WRITE = [*_GIVEN_FACTS, *PackedRecord._fields]
_facts_to_write = attrgetter(*_GIVEN_FACTS)

SUMMARIES = select(*_COLUMNS).select_from(attempts.outerjoin(results))
WITH_RESULTS = select(*_COLUMNS).select_from(results.join(attempts))
WHOLE = SUMMARIES.add_columns(*_MOVES)


def summary_of(row: Sequence[Any]) -> Summary:
    facts = dict(zip(_SUMMARY, row, strict=False))
    facts["listed"] = bool(facts["listed"])
    result = Result(*row[len(_SUMMARY) : len(_COLUMNS)])
    return Summary(result=None if result.score is None else result, **facts)


def stored_of(row: Sequence[Any]) -> Stored:
    summary = summary_of(row)
    board, actions, cursor, checksum = row[len(_COLUMNS) :]
    return Stored(
        summary, PackedRecord(summary.game, summary.number, board, actions, cursor), checksum
    )


def attempt_row(player: int, stored: Stored) -> dict[str, Any]:
    summary = stored.summary
    row = dict(zip(_TO_WRITE, (*_facts_to_write(summary), *stored.packed), strict=True))
    return row | {"player": player, "checksum": stored.checksum, "list": summary.list}


def result_row(player: int, summary: Summary, serial: int) -> dict[str, Any]:
    """It repeats some of the attempt, so that an index alone can answer for many."""
    assert summary.result
    repeated = ("game", "list", "elapsed_ms", "name", "listed")
    row = {name: getattr(summary, name) for name in repeated}
    return row | summary.result._asdict() | {"player": player, "serial": serial}
