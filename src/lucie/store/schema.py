"""The database's tables as this release has them. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

# Every migration, oldest first. Listed here so that an ordinary start need not load Alembic.
REVISIONS = ("0001", "0002", "0003", "0004")

metadata = MetaData()

# SQLite numbers rows by itself only in a column declared INTEGER.
_KEY = BigInteger().with_variant(Integer, "sqlite")

# Moments are microseconds since 1970, UTC.
players = Table(
    "players",
    metadata,
    Column("id", _KEY, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("carry_hash", Text),
    Column("version", BigInteger, nullable=False, server_default=text("0")),
    Column("size", BigInteger, nullable=False, server_default=text("0")),
    Index("players_by_carry_code", "carry_hash", unique=True),
    sqlite_autoincrement=True,  # a deleted player's id must never name somebody else
)

devices = Table(
    "devices",
    metadata,
    Column("key_hash", Text, primary_key=True),
    Column("player", _KEY, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Index("devices_by_player", "player"),
)

documents = Table(
    "documents",
    metadata,
    Column("player", _KEY, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("text", Text, nullable=False),  # JSON
)

# Spelt out, since a database uses a partial index only for the very words that made it.
IS_PASTED = text("how = 'imported'")

attempts = Table(
    "tables",
    metadata,
    Column("serial", _KEY, primary_key=True),
    Column("player", _KEY, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("id", Text, nullable=False),
    Column("token", Text),  # of the request that opened it
    Column("revision", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("number", Text),
    Column("board", Text),
    Column("actions", Text, nullable=False),
    Column("cursor", Integer, nullable=False),
    Column("checksum", BigInteger, nullable=False),
    Column("how", Text, nullable=False),
    Column("day", Text),
    Column("grade", Text),
    Column("list", Text, nullable=False),
    Column("practice", Boolean, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("unearned", Boolean, nullable=False),
    Column("imported", Boolean, nullable=False),
    Column("moved", Boolean, nullable=False),
    Column("finished_early", Boolean, nullable=False),
    Column("resumable", Boolean, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("touched_at", BigInteger, nullable=False),
    Column("closed_at", BigInteger),
    Column("coach_line", Text),
    Column("source_scores", Text),
    Column("file_mark", BigInteger),
    Column("assessment", Text),
    Column("replaced", Text),
    Index("tables_by_id", "player", "id", unique=True),
    Index("tables_by_token", "player", "token", unique=True),
    Index("tables_resumable", "player", "resumable", "game"),
    Index(
        "tables_pasted", "player", "checksum", sqlite_where=IS_PASTED, postgresql_where=IS_PASTED
    ),
    Index(
        "tables_by_day",
        "player",
        "game",
        "day",
        sqlite_where=text("day IS NOT NULL"),
        postgresql_where=text("day IS NOT NULL"),
    ),
    sqlite_autoincrement=True,
)

# What an attempt that has ended came to. Its key is the attempt's, so no game can count twice.
results = Table(
    "results",
    metadata,
    Column("serial", _KEY, ForeignKey("tables.serial", ondelete="CASCADE"), primary_key=True),
    Column("player", _KEY, nullable=False),
    Column("game", Text, nullable=False),
    Column("list", Text, nullable=False),
    Column("counted", Boolean, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("score", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("name", Text),
    Column("listed", Boolean, nullable=False),  # in the Hall of Fame
    Index("results_by_time", "player", "ended_at", "serial"),
    Index("results_by_game", "player", "game", "ended_at", "serial"),
    Index("results_best", "player", "game", "list", "counted", "score"),
)
Index(
    "results_hall",
    results.c.listed,
    results.c.game,
    results.c.list,
    results.c.score.desc(),
    results.c.moves,
    results.c.ended_at,
    results.c.serial,
)
