"""A version and a size for each player, and a result for each game that has ended but is open."""

from contextlib import suppress

from alembic import op
from sqlalchemy import BigInteger, Column, Connection, Text, text

from lucie.keeping.model import packed_records
from lucie.rules import Refused, status

revision = "0002"
down_revision = "0001"

_SIZES = """
UPDATE players SET size = (
    SELECT coalesce(
        sum(600 + length(actions) + coalesce(length(board), 0) + coalesce(length(coach_line), 0)), 0
    )
    FROM tables WHERE tables.player = players.id
)
"""
_BEGUN_AND_OPEN = """
SELECT game, number, board, actions, cursor, finished, serial FROM tables
WHERE closed_at IS NULL AND (played OR finished OR how IN ('typed', 'imported'))
"""
_ADD_RESULT = """
INSERT INTO results
    (serial, player, game, list, counted, won, score, moves, elapsed_ms, closed_at, listed)
SELECT serial, player, game, list, NOT borrowed, false, :score, :moves,
    elapsed_ms, touched_at, false
FROM tables WHERE serial = :serial
"""


def upgrade() -> None:
    for name in ("version", "size"):
        op.add_column("players", Column(name, BigInteger, nullable=False, server_default=text("0")))
    op.add_column("tables", Column("source_scores", Text))
    op.add_column("tables", Column("file_mark", BigInteger))
    pasted = text("how = 'imported'")
    op.create_index(
        "tables_pasted",
        "tables",
        ["player", "checksum"],
        sqlite_where=pasted,
        postgresql_where=pasted,
    )
    op.execute(_SIZES)
    _add_results(op.get_bind())


def _add_results(connection: Connection) -> None:
    """Only a replay tells that a game is lost. The written form of a record never changes."""
    for *stored, finished, serial in connection.execute(text(_BEGUN_AND_OPEN)).all():
        with suppress(Refused, TypeError, AttributeError):  # a damaged game stays as it is
            record = packed_records.unpack(packed_records.PackedRecord(*stored))
            if finished or status(record.position) == "lost":
                result = {"score": record.position.score, "moves": len(record.moves)}
                connection.execute(text(_ADD_RESULT), result | {"serial": serial})
