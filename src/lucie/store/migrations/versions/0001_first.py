"""Players, their devices, their tables and the results."""

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    from lucie.store.schema import metadata  # frozen once the schema is final

    metadata.create_all(op.get_bind())
