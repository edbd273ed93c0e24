"""Opening SQLite or PostgreSQL so that every commit is durable and writers take turns."""

from __future__ import annotations

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, inspect, make_url

from housepoker.extras import needs_extra
from housepoker.ledger.errors import DatabaseError, RowError, TextError
from housepoker.ledger.transaction import Transaction

WAIT_SECONDS = 5
"""For a lock, a connection or an answer, before the database counts as unavailable."""
LONG_SECONDS = 600
"""For one answer in an audit or an upgrade."""
# https://sqlite.org/wal.html#walresetbug
SQLITE_CAN_BE_SHARED = any(
    fixed <= sqlite3.sqlite_version_info < end
    for fixed, end in (((3, 44, 6), (3, 45)), ((3, 50, 7), (3, 51)), ((3, 51, 3), (4,)))
)
_GRACE_SECONDS = 1
"""Lets PostgreSQL report its own time-out first."""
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
    # The write-ahead log grows while an audit or a backup reads, and would keep that size.
    f"PRAGMA journal_size_limit = {8 * 2**20}",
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
_SEVERAL_HOSTS = re.compile(r"^(postgres[^:]*://(?:[^@]*@)?)([^/@]*,[^/@?]*)(/[^?]*)?(?:\?|$)")


class Database:
    """`location` is a file's path, ``sqlite:///PATH`` or ``postgresql://USER@HOST/NAME``."""

    def __init__(self, location: str, *, create: bool = False) -> None:
        url = _read_location(location)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.name = str(url.database) if self.is_sqlite else _without_password(url)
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
            state = getattr(original, "sqlstate", getattr(original, "sqlite_errorname", ""))
            if state in ("25006", "SQLITE_READONLY"):
                # Connections stay read-only after the database has ceased to be.
                self.engine.dispose()
            kind = RowError if isinstance(original, self._row_failures) else DatabaseError
            kind = TextError if state == "22P05" else kind
            # Later lines can quote a row, and with it a seed.
            cause = str(original).strip().partition("\n")[0]
            raise kind(f"cannot use the database {self.name}: {cause}") from None

    def connect(self) -> Connection:
        with self.explaining():
            return self.engine.connect()

    @contextmanager
    def transaction(
        self, connection: Connection, *, write: bool, seconds: float = WAIT_SECONDS
    ) -> Iterator[Transaction]:
        """Writers run one at a time, across all processes; a reader sees one moment.

        `seconds` is how long PostgreSQL has for each answer.
        """
        with self.explaining():
            tx = Transaction(connection)
            try:
                self._allow(connection, seconds)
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
            finally:
                self._allow(connection, WAIT_SECONDS)

    @contextmanager
    def read(self, seconds: float = WAIT_SECONDS) -> Iterator[Transaction]:
        with (
            self.connect() as connection,
            self.transaction(connection, write=False, seconds=seconds) as tx,
        ):
            yield tx

    def upgrade(self) -> None:
        """Make the schema, or bring it up to this release's, in one transaction."""
        from housepoker.ledger import migrations

        with self.connect() as connection, self.explaining():
            is_new = not self._own_tables(connection)
            if self.is_sqlite:
                _use_write_ahead_log(connection)
            elif is_new:
                self._check_encoding(connection)
            with self.transaction(connection, write=True, seconds=LONG_SECONDS):
                migrations.upgrade(connection, self.name)

    def check_known(self) -> None:
        """Refuse one that is empty, or a later release's. Earlier ones lack only the trainer."""
        from housepoker.ledger import migrations

        with self.read() as tx:
            self._own_tables(tx.connection)
            migrations.check_known(tx.connection, self.name)

    def _allow(self, connection: Connection, seconds: float) -> None:
        if not self.is_sqlite and not connection.invalidated:
            driver: Any = connection.connection.driver_connection
            driver.seconds = seconds + _GRACE_SECONDS

    def _check_encoding(self, connection: Connection) -> None:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        # SQL_ASCII stores whatever bytes it is given.
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise DatabaseError(
                f"{self.name} is encoded in {encoding}, which cannot hold every name and message: "
                "make it with `createdb --encoding=UTF8 --template=template0`"
            )

    def _check_file(self) -> None:
        """SQLite would go on committing to a file that has been deleted."""
        with suppress(OSError):
            if self._file is None or self._file.stat().st_ino == self._inode:
                return
        raise DatabaseError(f"the database file {self.name} has been removed or replaced")

    def _own_tables(self, connection: Connection) -> list[str]:
        from housepoker.ledger.migrations import VERSION_TABLE

        names = inspect(connection).get_table_names()
        if names and VERSION_TABLE not in names:
            raise DatabaseError(
                f"{self.name} holds another program's tables: give housepoker a database of its own"
            )
        return names


def _read_location(location: str) -> URL:
    location = location.strip()
    if "://" not in location:
        if "password=" in location:
            raise DatabaseError("write a PostgreSQL address as postgresql://USER@HOST/NAME")
        return URL.create("sqlite", database=location)
    try:
        url = make_url(_SEVERAL_HOSTS.sub(_hosts_as_query, location))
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


def _hosts_as_query(address: re.Match[str]) -> str:
    """SQLAlchemy reads libpq's ``one:5432,two:5433`` only as ``host=one,two&port=5432,5433``."""
    servers = [urlsplit(f"//{server}") for server in address[2].split(",")]
    hosts = ",".join(server.hostname or "" for server in servers)
    ports = ",".join(str(server.port or 5432) for server in servers)
    return f"{address[1]}{address[3] or '/'}?host={hosts}&port={ports}&"


def _without_password(url: URL) -> str:
    """The query may hold one too."""
    hosts = url.host or ",".join(url.normalized_query.get("host", ()))
    return url.set(drivername="postgresql", host=hosts, query={}).render_as_string()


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
        from housepoker.ledger import postgres

    postgres.Connection.seconds = WAIT_SECONDS + _GRACE_SECONDS
    options = {key: value for key, value in _POSTGRES_OPTIONS.items() if key not in url.query}
    engine = _engine(url, _POSTGRES_SETUP, connect_args=options, pool_pre_ping=True)

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, given: Any, named: Any) -> object:
        return postgres.Connection.connect(*given, **named)

    return engine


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
