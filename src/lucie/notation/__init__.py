"""Reading and writing boards and records as people type them.

A refusal's details hold `line`, `column` and `length` where it has a place, and in a record `move`.
"""

from lucie.notation.boards import read_batch, read_board, read_layout
from lucie.notation.records import read_moves, read_record
from lucie.notation.spelling import read_game
from lucie.notation.text import BOARD_LIMIT, RECORD_LIMIT, decoded
from lucie.notation.writing import write_board, write_layout, write_record

__all__ = [
    "BOARD_LIMIT",
    "RECORD_LIMIT",
    "decoded",
    "read_batch",
    "read_board",
    "read_game",
    "read_layout",
    "read_moves",
    "read_record",
    "write_board",
    "write_layout",
    "write_record",
]
