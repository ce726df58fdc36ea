"""Reading and writing boards and records as people type them."""

from lucie.notation.boards import BOARD_LIMIT, read_board, read_layout
from lucie.notation.records import RECORD_LIMIT, read_record
from lucie.notation.writing import write_board, write_layout, write_record

__all__ = [
    "BOARD_LIMIT",
    "RECORD_LIMIT",
    "read_board",
    "read_layout",
    "read_record",
    "write_board",
    "write_layout",
    "write_record",
]
