"""A database and an export as the first release wrote them. They are never regenerated.

Ann and Zoë played two rounds of Caribbean Poker. In the third, Zoë has folded, and Ann holds
Kd Td 3c Jd 8c on an ante of 10.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from sqlalchemy import Boolean

from housepoker.ledger import migrations, schema
from housepoker.ledger.database import Database

STORED = Path(__file__).with_name("stored")
EXPORT = STORED / "round-1.json"


def stored_casino(folder, changes=""):
    """`changes` are made with the ledger's guards taken off."""
    file = folder / "stored.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((STORED / "casino-0001.sql").read_text("utf-8"))
        triggers = connection.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (name,) in triggers.fetchall() if changes else ():
            connection.execute(f"DROP TRIGGER {name}")
        connection.executescript(changes)
    return str(file)


def stored_casino_in(db, folder, changes=""):
    """The same in a database of either kind: PostgreSQL gets the first schema, and the rows."""
    file = stored_casino(folder, changes)
    if "://" not in db:
        return file
    with (
        closing(sqlite3.connect(file)) as source,
        closing(Database(db)) as database,
        database.connect() as connection,
        database.transaction(connection, write=True) as tx,
    ):
        config, source.row_factory = migrations._config(), sqlite3.Row
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        names = {row["name"] for row in source.execute("SELECT name FROM sqlite_master")}
        for table in (table for table in schema.metadata.sorted_tables if table.name in names):
            flags = [column.name for column in table.c if isinstance(column.type, Boolean)]
            for row in map(dict, source.execute(f"SELECT * FROM {table.name}")):
                tx.write(table.insert().values(row | {name: bool(row[name]) for name in flags}))
            if table.autoincrement_column is not None:
                sequence = f"pg_get_serial_sequence('{table.name}', 'id')"
                tx.command(f"SELECT setval({sequence}, max(id)) FROM {table.name}")
    return db
