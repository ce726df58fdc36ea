"""Players, their devices, their tables and the results."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text, text

revision = "0001"
down_revision = None

_KEY = BigInteger().with_variant(Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "players",
        Column("id", _KEY, primary_key=True),
        *_required(BigInteger, "created_at"),
        *_optional(Text, "settings carry_hash"),
        sqlite_autoincrement=True,
    )
    op.create_index("players_by_carry_code", "players", ["carry_hash"], unique=True)

    op.create_table("devices", Column("key_hash", Text, primary_key=True), _player())
    op.create_index("devices_by_player", "devices", ["player"])

    op.create_table(
        "tables",
        Column("serial", _KEY, primary_key=True),
        _player(),
        *_required(Text, "id game actions how list"),
        *_optional(Text, "token number board day grade coach_line"),
        *_required(Integer, "revision cursor"),
        *_required(Boolean, "known assisted borrowed imported played finished seated"),
        *_required(BigInteger, "checksum elapsed_ms started_at touched_at"),
        *_optional(BigInteger, "closed_at"),
        sqlite_autoincrement=True,
    )
    op.create_index("tables_by_id", "tables", ["player", "id"], unique=True)
    op.create_index("tables_by_token", "tables", ["player", "token"], unique=True)
    op.create_index("tables_seated", "tables", ["player", "seated", "game"])
    daily = text("day IS NOT NULL")
    op.create_index(
        "tables_by_day",
        "tables",
        ["player", "game", "day"],
        sqlite_where=daily,
        postgresql_where=daily,
    )

    op.create_table(
        "results",
        Column("serial", _KEY, ForeignKey("tables.serial", ondelete="CASCADE"), primary_key=True),
        *_required(_KEY, "player"),
        *_required(Text, "game list"),
        *_optional(Text, "name"),
        *_required(Boolean, "counted won listed"),
        *_required(Integer, "score moves"),
        *_required(BigInteger, "elapsed_ms closed_at"),
    )
    op.create_index("results_by_time", "results", ["player", "closed_at", "serial"])
    op.create_index("results_by_game", "results", ["player", "game", "closed_at", "serial"])
    op.create_index("results_best", "results", ["player", "game", "list", "counted", "score"])
    op.create_index(
        "results_hall",
        "results",
        ["listed", "game", "list", text("score DESC"), "moves", "closed_at", "serial"],
    )


def _player() -> Column[int]:
    return Column("player", _KEY, ForeignKey("players.id", ondelete="CASCADE"), nullable=False)


def _required(kind: Any, names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names.split()]


def _optional(kind: Any, names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names.split()]
