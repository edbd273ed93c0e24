"""A transaction, with a short path for the statements that every action runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import to_json
from sqlalchemy import (
    Connection,
    CursorResult,
    Dialect,
    Executable,
    Row,
    Table,
    bindparam,
    func,
    literal_column,
    select,
)
from sqlalchemy.sql import ClauseElement
from sqlalchemy.sql.dml import Insert

Values = Mapping[str, Any]


class Statement:
    """A Core statement that is compiled once and then handed straight to the driver.

    Every value in it must be a named parameter, and a plain integer, boolean or text.
    """

    def __init__(self, clause: ClauseElement, *, from_json: ClauseElement | None = None) -> None:
        self.from_json = None if from_json is None else Statement(from_json)
        """For PostgreSQL: the same for each object of the JSON array `rows`, in order."""
        self._clause = clause
        self._texts: dict[str, str] = {}

    @classmethod
    def insert(cls, table: Table) -> Statement:
        """A whole row, but for an id that the database gives."""
        given = [column.name for column in table.c if column is not table.autoincrement_column]
        like_table: ClauseElement = literal_column(f"NULL::{table.name}")
        rows = func.json_populate_recordset(like_table, bindparam("rows")).table_valued(*given)
        insert = table.insert().inline()
        return cls(
            insert.values({name: bindparam(name) for name in given}),
            from_json=insert.from_select(given, select(rows)),
        )

    def text(self, dialect: Dialect) -> str:
        if dialect.name not in self._texts:
            self._texts[dialect.name] = str(self._clause.compile(dialect=dialect))
        return self._texts[dialect.name]


class Transaction:
    """Deferred rows go to the database together, before any statement that might read them."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.changes = 0
        """Grows with each write, so that a caller can tell whether a failure left any behind."""
        self._cursor = connection.connection.cursor()
        self._dialect = connection.dialect
        self._deferred: dict[Statement, list[Values]] = {}

    def command(self, text: str) -> None:
        self._cursor.execute(text)

    def peek(self, statement: Statement, values: Values) -> Sequence[Any] | None:
        """One row, read without sending the deferred ones first."""
        self._cursor.execute(statement.text(self._dialect), values)
        rows = self._cursor.fetchall()
        return rows[0] if rows else None

    def peek_each(self, statement: Statement, each: Sequence[Values]) -> list[Sequence[Any] | None]:
        """`peek` for each set of values, with one wait for PostgreSQL in place of many."""
        if self._dialect.name == "sqlite" or len(each) < 2:
            return [self.peek(statement, values) for values in each]
        cursor: Any = self._cursor
        cursor.executemany(statement.text(self._dialect), each, returning=True)
        rows = [cursor.fetchone()]
        while cursor.nextset():
            rows.append(cursor.fetchone())
        return rows

    def defer(self, statement: Statement, values: Values) -> None:
        self.changes += 1
        self._deferred.setdefault(statement, []).append(values)

    def flush(self) -> None:
        deferred, self._deferred = self._deferred, {}
        for statement, rows in deferred.items():
            if len(rows) == 1:
                self._cursor.execute(statement.text(self._dialect), rows[0])
            elif statement.from_json and self._dialect.name == "postgresql":
                # A fifth of the time that its driver takes to send the rows one by one.
                as_json = {"rows": to_json(rows).decode()}
                self._cursor.execute(statement.from_json.text(self._dialect), as_json)
            else:
                self._cursor.executemany(statement.text(self._dialect), rows)

    def rows(self, query: Executable) -> Sequence[Row[Any]]:
        self.flush()
        return self.connection.execute(query).all()

    def row(self, query: Executable) -> Row[Any] | None:
        self.flush()
        return self.connection.execute(query).first()

    def scalar(self, query: Executable) -> Any:
        self.flush()
        return self.connection.execute(query).scalar()

    def write(self, statement: Executable) -> CursorResult[Any]:
        self.flush()
        self.changes += 1
        return self.connection.execute(statement)

    def add(self, statement: Insert) -> int:
        """Insert one row, and return its id."""
        key = self.write(statement).inserted_primary_key
        assert key
        return int(key[0])
