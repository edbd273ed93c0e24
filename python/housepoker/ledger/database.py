"""Opening SQLite or PostgreSQL so that every commit is durable and writers take turns."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, inspect, make_url

from housepoker.extras import needs_extra
from housepoker.ledger.errors import DatabaseError, RowError
from housepoker.ledger.transaction import Transaction

WAIT_SECONDS = 5
"""For a lock or a connection, before the database counts as unavailable."""
_WRITE_LOCK = int.from_bytes(b"housepkr")
_BEGIN = {
    ("sqlite", False): "BEGIN",
    ("sqlite", True): "BEGIN IMMEDIATE",
    ("postgresql", False): "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    # The time-out frees the lock when its holder freezes or its machine vanishes.
    ("postgresql", True): (
        "BEGIN ISOLATION LEVEL READ COMMITTED; "
        "SET LOCAL idle_in_transaction_session_timeout = '30s'; "
        f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
    ),
}
_SQLITE_SETUP = (
    "PRAGMA synchronous = FULL",
    "PRAGMA fullfsync = ON",
    "PRAGMA foreign_keys = ON",
    "PRAGMA cache_size = -16000",
)
_POSTGRES_SETUP = (
    f"SET lock_timeout = '{WAIT_SECONDS}s'",
    # Any other setting is at least as durable, and is the administrator's to choose.
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'",
)
_POSTGRES_OPTIONS = {
    "connect_timeout": WAIT_SECONDS,
    "tcp_user_timeout": 2000 * WAIT_SECONDS,
    "keepalives_idle": WAIT_SECONDS,
    "keepalives_interval": 1,
    "client_encoding": "utf8",
    "application_name": "housepoker",
}


class Database:
    """`location` is a file's path, ``sqlite:///PATH`` or ``postgresql://USER@HOST/NAME``."""

    def __init__(self, location: str, *, create: bool = False) -> None:
        url = _read_location(location)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        # The query may hold a password too.
        self.name = (
            str(url.database)
            if self.is_sqlite
            else url.set(drivername="postgresql", query={}).render_as_string()
        )
        self._file = _find_file(url, create) if self.is_sqlite else None
        self._inode = self._file and self._file.stat().st_ino
        self.engine = _sqlite(self._file) if self._file else _postgres(url)
        driver = self.engine.dialect.loaded_dbapi
        self._failures = (exc.DBAPIError, exc.TimeoutError, driver.Error)
        self._row_failures = (driver.IntegrityError, driver.DataError)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn the driver's errors into ours."""
        try:
            yield
        except self._failures as error:
            original = getattr(error, "orig", error)
            kind = RowError if isinstance(original, self._row_failures) else DatabaseError
            # Later lines can quote a row, and with it a seed.
            cause = str(original).strip().partition("\n")[0]
            raise kind(f"cannot use the database {self.name}: {cause}") from None

    def connect(self) -> Connection:
        with self.explaining():
            return self.engine.connect()

    @contextmanager
    def transaction(self, connection: Connection, *, write: bool) -> Iterator[Transaction]:
        """Writers run one at a time, across all processes; a reader sees one moment."""
        with self.explaining():
            tx = Transaction(connection)
            try:
                tx.command(_BEGIN[self.engine.name, write])
                yield tx
                tx.flush()
                self._check_file()
                tx.command("COMMIT")
            except BaseException:
                try:
                    tx.command("ROLLBACK")
                except self._failures:
                    connection.invalidate()
                raise

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        with self.connect() as connection, self.transaction(connection, write=False) as tx:
            yield tx

    def upgrade(self) -> None:
        """Make the schema, or bring it up to this release's, in one transaction."""
        from housepoker.ledger import migrations

        with self.connect() as connection, self.explaining():
            self._check_ours(connection)
            if self.is_sqlite:
                _use_write_ahead_log(connection)
            with self.transaction(connection, write=True):
                migrations.upgrade(connection, self.name)

    def check_current(self) -> None:
        """Refuse a database that `upgrade` would change."""
        from housepoker.ledger import migrations

        with self.read() as tx:
            self._check_ours(tx.connection)
            migrations.check_current(tx.connection, self.name)

    def _check_file(self) -> None:
        """SQLite would go on committing to a file that has been deleted."""
        with suppress(OSError):
            if self._file is None or self._file.stat().st_ino == self._inode:
                return
        raise DatabaseError(f"the database file {self.name} has been removed or replaced")

    def _check_ours(self, connection: Connection) -> None:
        from housepoker.ledger.migrations import VERSION_TABLE

        names = inspect(connection).get_table_names()
        if names and VERSION_TABLE not in names:
            raise DatabaseError(
                f"{self.name} holds another program's tables: give housepoker a database of its own"
            )


def _read_location(location: str) -> URL:
    location = location.strip()
    if "://" not in location:
        if "password=" in location:
            raise DatabaseError("write a PostgreSQL address as postgresql://USER@HOST/NAME")
        return URL.create("sqlite", database=location)
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        raise DatabaseError(
            "cannot read the database's address: give a file's path, or postgresql://USER@HOST/NAME"
        ) from None
    kind = url.get_backend_name().lower()
    if kind in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if kind == "sqlite":
        return URL.create("sqlite", database=url.database)
    raise DatabaseError(f"the database must be SQLite or PostgreSQL, not {kind[:20]!r}")


def _find_file(url: URL, create: bool) -> Path:
    if url.database in (None, "", ":memory:"):
        raise DatabaseError("the database must be a file, so that no bet is lost: give its path")
    try:
        path = Path(str(url.database)).expanduser().absolute()
        if create:
            # It holds the seeds of coming rounds, so only its owner may read it.
            with suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        if not path.is_file():
            raise DatabaseError(f"there is no database file at {url.database}")
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise DatabaseError(f"cannot open the database {url.database}: {cause}") from None
    return path


def _sqlite(path: Path) -> Engine:
    # With mode=rw, a file that has gone is an error and not a new, empty database.
    address = URL.create("sqlite", database=path.as_uri(), query={"uri": "true", "mode": "rw"})
    options = {"timeout": WAIT_SECONDS, "check_same_thread": False}
    return _engine(address, _SQLITE_SETUP, connect_args=options, paramstyle="named")


def _use_write_ahead_log(connection: Connection) -> None:
    """SQLite does not wait for the lock that this takes, which another server may hold."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except exc.OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _postgres(url: URL) -> Engine:
    with needs_extra("postgres", "PostgreSQL"):
        import psycopg  # noqa: F401

    options = {key: value for key, value in _POSTGRES_OPTIONS.items() if key not in url.query}
    return _engine(url, _POSTGRES_SETUP, connect_args=options, pool_pre_ping=True)


def _engine(url: URL, setup: tuple[str, ...], **options: Any) -> Engine:
    # The drivers begin no transaction by themselves: `Database.transaction` says which kind.
    engine = create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_timeout=WAIT_SECONDS,
        **options,
    )

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        for statement in setup:
            connection.execute(statement)

    return engine
