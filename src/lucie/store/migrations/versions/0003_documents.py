"""Named documents, such as the settings; assessments; and columns named as in the code."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text, text

revision = "0003"
down_revision = "0002"

_KEY = BigInteger().with_variant(Integer, "sqlite")
_RENAMED = (
    ("tables", "known", "practice"),
    ("tables", "borrowed", "unearned"),
    ("tables", "played", "moved"),
    ("tables", "finished", "finished_early"),
    ("tables", "seated", "resumable"),
    ("results", "closed_at", "ended_at"),
)


def upgrade() -> None:
    op.drop_index("tables_seated", "tables")
    for table, old, new in _RENAMED:
        op.execute(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}")
    op.create_index("tables_resumable", "tables", ["player", "resumable", "game"])
    op.add_column("tables", Column("assessment", Text))
    op.create_table(
        "documents",
        Column("player", _KEY, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("name", Text, primary_key=True),
        Column("text", Text, nullable=False),
    )
    op.execute(
        "INSERT INTO documents (player, name, text)"
        " SELECT id, 'settings', settings FROM players WHERE settings IS NOT NULL"
    )
    _drop_settings()


def _drop_settings() -> None:
    """In SQLite this copies the table, which would forget the ids of deleted players."""
    connection, last_id = op.get_bind(), None
    if connection.dialect.name == "sqlite":
        last_id = connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'players'"))
    with op.batch_alter_table("players", table_kwargs={"sqlite_autoincrement": True}) as players:
        players.drop_column("settings")
    if last_id:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'players'")
        connection.execute(
            text("INSERT INTO sqlite_sequence VALUES ('players', :id)"), {"id": last_id}
        )
