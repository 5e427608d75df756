"""Alembic runs this to migrate. The store hands it an open connection, already holding the lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
