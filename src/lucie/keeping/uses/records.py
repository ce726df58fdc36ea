"""Records as text: copying one's own, pasting somebody's, and removing it again."""

import re

from lucie.keeping.model.attempts import MOVE_LIMIT, Attempt, Facts
from lucie.keeping.ports.player import Player
from lucie.keeping.uses import committing, loading
from lucie.keeping.views import RecordView, RemovedView
from lucie.notation import Reading, read_record, write_record
from lucie.rules import Refused, because, status

# A comment, so that every reader of records, old or new, takes the text.
_FINISHED_EARLY = "# finished early"
_SAYS_FINISHED = re.compile(r"#[ \t\xa0]*finished early\b", re.IGNORECASE)


def record_text(player: Player, id: str) -> RecordView:
    """The attempt as text, once its number is no secret."""
    attempt, stored, *_ = loading.load(player, id)
    record = attempt.record
    if attempt.secret and record.number is not None:
        raise Refused(because("table.secret"))
    player.meter.charge("moves", record.cursor)
    text = write_record(record)
    if attempt.ended and status(record.position) == "playing":
        text += f"{_FINISHED_EARLY}\n"
    return {"text": text, "number": stored.summary.number}


def pasted_attempt(
    player: Player, text: str, asked: Reading | None = None
) -> tuple[Attempt, Reading | None]:
    """The attempt, and how its board was read."""
    player.meter.charge_text(text)
    record, reading = read_record(
        text, reading=asked, most_moves=MOVE_LIMIT, pause=player.meter.pause
    )
    finished = bool(_SAYS_FINISHED.search(text)) and status(record.position) == "playing"
    attempt = player.new_attempt(
        record, "imported", practice=True, unearned=True, finished_early=finished
    )
    return attempt, reading


def can_remove(attempt: Facts) -> bool:
    """Only what counts for nothing, or a player could be rid of each loss."""
    return attempt.unearned


def remove(player: Player, id: str) -> RemovedView:
    """Remove a pasted record or a typed table for good."""

    def write() -> None:
        profile = player.store.profile()
        found = player.store.load([id])
        if not (profile and found):
            raise Refused(because("table.missing"))
        if not can_remove(found[0].summary):
            raise Refused(because("table.own"))
        player.store.commit(committing.change_of(player, profile, removed=found))

    committing.retrying(write)
    player.cache.release(player.store.player, id)
    return {"removed": id}
