"""Making a history longer by copying its rows, which is quicker than playing for them."""

from sqlalchemy import func, select

from housepoker.ledger import schema
from housepoker.ledger.database import Database


def count_rounds(location):
    database = Database(location)
    with database.read() as tx:
        count = tx.scalar(select(func.count()).select_from(schema.rounds))
    database.close()
    return count


def lengthen(location, times):
    """The copies fall among the real rows in every index. They do not pass the audit."""
    database = Database(location)
    with (
        database.connect() as connection,
        database.transaction(connection, write=True, seconds=600) as tx,
    ):
        for table in (schema.actions, schema.rounds, schema.plays, schema.entries):
            columns = [column for column in table.c if column is not table.autoincrement_column]
            key = table.c.id
            original = (
                ~key.contains("-")
                if table is schema.actions
                else key <= tx.scalar(select(func.max(key)))
            )
            for copy in range(1, times):
                changed = {"id": key + f"-{copy}"} if table is schema.actions else {}
                if "number" in table.c:
                    changed["number"] = table.c.number - copy * 10**6
                rows = select(*(changed.get(column.name, column) for column in columns))
                tx.write(table.insert().from_select(columns, rows.where(original)))
    with database.connect() as connection:
        if database.is_sqlite:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        else:
            with database.transaction(connection, write=True, seconds=600) as tx:
                tx.command("CHECKPOINT")
    database.close()
