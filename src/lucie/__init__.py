"""La Belle Lucie and its relatives, with an exact solver."""

from lucie.api import (
    Answer,
    Review,
    Table,
    board,
    deal,
    move_odds,
    play,
    replay,
    review,
    solve,
    survey,
    survey_rows,
)
from lucie.rules import IllegalMove, Refused, Unreadable

__all__ = [
    "Answer",
    "IllegalMove",
    "Refused",
    "Review",
    "Table",
    "Unreadable",
    "board",
    "deal",
    "move_odds",
    "play",
    "replay",
    "review",
    "solve",
    "survey",
    "survey_rows",
]
