"""Alembic's entry. It runs inside the transaction that `store.upgrading` has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
