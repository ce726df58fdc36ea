"""Reading and writing boards and records as people type them.

A refusal's details hold `line`, `column` and `length` where it has a place, and in a record `move`.
"""

from lucie.notation.boards.across_or_down import Reading
from lucie.notation.boards.board_reader import (
    Board,
    read_batch,
    read_board,
    read_layout,
    read_partial_board,
)
from lucie.notation.freecell.standard_notation import check_standard, write_standard
from lucie.notation.records.record_reader import read_moves, read_record
from lucie.notation.spelling import read_game
from lucie.notation.tokens import BOARD_LIMIT, RECORD_LIMIT, decoded
from lucie.notation.writers import write_board, write_layout, write_record

__all__ = [
    "BOARD_LIMIT",
    "RECORD_LIMIT",
    "Board",
    "Reading",
    "check_standard",
    "decoded",
    "read_batch",
    "read_board",
    "read_game",
    "read_layout",
    "read_moves",
    "read_partial_board",
    "read_record",
    "write_board",
    "write_layout",
    "write_record",
    "write_standard",
]
