"""Alembic runs this inside the transaction that `Database.upgrade` has begun."""

from alembic import context

from housepoker.ledger.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
