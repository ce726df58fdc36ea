"""Reading a whole record, or more moves for one."""

import re
from collections.abc import Callable
from typing import NamedTuple

from lucie.notation.boards.across_or_down import Reading, checked_reading
from lucie.notation.boards.fc_solve_tables import without_remarks
from lucie.notation.freecell.place_moves import PlaceMoves, names_places
from lucie.notation.records.card_moves import CardMoves
from lucie.notation.records.header import Header
from lucie.notation.tokens import RECORD_LIMIT, blaming_the_encoding, decoded, exceeds, lines_of
from lucie.rules import Reason, Record, Refused, Unreadable, because

# The # of `deal: #617` starts no comment.
_NUMBER_SIGN = re.compile(r"""(\bdeal[ \t]?[:=][ \t,;"']*+)#(?= ?(?:ms)?[0-9])""", re.IGNORECASE)


class ParsedRecord(NamedTuple):
    record: Record
    reading: Reading | None  # of its board; None where that can be read in only one way


def read_record(
    text: str | bytes,
    *,
    reading: str | None = None,
    most_moves: int | None = None,
    pause: Callable[[], None] = lambda: None,
) -> ParsedRecord:
    """The game that a record describes, with every move checked.

    One of more than `most_moves` is refused before any is played. `pause` is called between
    moves, for a caller who shares the processor.
    """
    if exceeds(RECORD_LIMIT, text):
        raise Unreadable(because("notation.long-record"))
    all_lines = lines_of(_NUMBER_SIGN.sub(r"\1 ", decoded(text)))
    if not all_lines:
        raise Unreadable(because("notation.no-record"))
    with blaming_the_encoding(text):
        header = Header(checked_reading(reading))
        header.read(lines := without_remarks(all_lines))
        start = header.start()
        moves: CardMoves | PlaceMoves
        if names_places(header.moves, start.game):
            moves = PlaceMoves(
                header.moves, start, pause, header.parsed, remarks=lines != all_lines
            )
        else:
            moves = CardMoves(header.moves, start, pause)
        if most_moves is not None and moves.are_more_than(most_moves):
            raise Unreadable(because("limit.moves", most=most_moves))
        record = moves.play()
    if most_moves is not None and record.cursor > most_moves:  # with those that went unwritten
        raise Unreadable(because("limit.moves", most=most_moves))
    return ParsedRecord(record, header.parsed.reading)


def read_moves(record: Record, text: str) -> Record:
    """The game after some more moves; a refusal names the card, and has no place."""
    lines = without_remarks(lines_of(text))
    kind = PlaceMoves if names_places(lines, record.game) else CardMoves
    try:
        return kind(lines, record, lambda: None).play()
    except Refused as refusal:
        details = refusal.reason.details
        unplaced = {key: details[key] for key in details.keys() - {"line", "column", "length"}}
        raise type(refusal)(Reason(refusal.reason.code, unplaced)) from None
