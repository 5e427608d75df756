"""Alembic runs this to migrate. The store hands it an open connection, already holding the lock."""

from alembic import context

from ttrai_service.hosting.database import VERSION_TABLE

connection = context.config.attributes["connection"]
context.configure(connection=connection, version_table=VERSION_TABLE, render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
