"""The game that a new one has replaced, for as long as that can be taken back."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tables", Column("replaced", Text))
