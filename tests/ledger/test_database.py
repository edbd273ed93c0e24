import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, select, text

from housepoker.ledger import feed, migrations, schema
from housepoker.ledger.book import CASHIER, Book, Entry
from housepoker.ledger.database import Database
from housepoker.ledger.errors import DatabaseError
from housepoker.ledger.transaction import Statement


def write(database, work):
    with database.connect() as connection, database.transaction(connection, write=True) as tx:
        return work(tx)


def welcome(tx):
    book = Book()
    book.post(tx, Entry(CASHIER, "wallet:1", 500, "USD", "welcome"), 0)
    book.store(tx)


def test_the_migrations_lead_to_the_schema(database):
    with database.read() as tx:
        options = {"version_table": migrations.VERSION_TABLE}
        context = MigrationContext.configure(tx.connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []


def test_every_commit_is_flushed(db):
    if "://" in db:
        db += "?options=-csynchronous_commit%3Doff"
    with closing(Database(db, create=True)) as database:
        database.upgrade()
        with database.read() as tx:
            if database.is_sqlite:
                assert tx.scalar(text("PRAGMA journal_mode")) == "wal"
                assert tx.scalar(text("PRAGMA synchronous")) == 2
            else:
                assert tx.scalar(text("SHOW synchronous_commit")) == "on"


def test_the_ledger_is_append_only(database):
    write(database, welcome)
    for change in (schema.entries.update().values(cents=900), schema.entries.delete()):
        with pytest.raises(DatabaseError, match="append-only"):
            write(database, lambda tx, change=change: tx.write(change))


def test_a_stale_balance_cannot_overdraw_a_wallet(database):
    def spend(tx):
        book = Book()
        book.balances["wallet:1", "USD"] = 900
        book.post(tx, Entry("wallet:1", "stakes:1", 900, "USD", "stake"), 0)
        book.store(tx)

    write(database, welcome)
    with pytest.raises(DatabaseError, match="no_overdraft"):
        write(database, spend)
    with database.read() as tx:
        assert len(tx.rows(select(schema.entries))) == 1


def test_a_failed_upgrade_leaves_nothing(db, monkeypatch):
    def upgrade_and_fail(connection, name):
        real_upgrade(connection, name)
        raise KeyboardInterrupt

    real_upgrade = migrations.upgrade
    monkeypatch.setattr(migrations, "upgrade", upgrade_and_fail)
    with closing(Database(db, create=True)) as database:
        with pytest.raises(KeyboardInterrupt):
            database.upgrade()
        with database.read() as tx:
            assert inspect(tx.connection).get_table_names() == []


def test_several_may_set_up_one_database_at_once(db):
    def set_up(_):
        with closing(Database(db, create=True)) as database:
            database.upgrade()
            database.check_known()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(set_up, range(3))) == [None] * 3


def test_a_later_releases_database_is_left_alone(database):
    write(database, lambda tx: tx.write(text("UPDATE housepoker_version SET version_num = '9999'")))
    for use in (database.upgrade, database.check_known):
        with pytest.raises(DatabaseError, match="later release"):
            use()


def test_another_programs_file_is_left_alone(tmp_path):
    file = tmp_path / "recipes.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = file.read_bytes()
    with pytest.raises(DatabaseError, match="another program's tables"):
        Database(str(file), create=True).upgrade()
    assert file.read_bytes() == before


@pytest.mark.parametrize("form", ["{}", "sqlite:///{}", " {}\n"])
def test_a_file_is_private_and_may_have_any_name(tmp_path, form):
    file = tmp_path / ("my casino é #1.db" if "sqlite" in form else "100% a?b #1.db")
    with closing(Database(form.format(file), create=True)) as database:
        database.upgrade()
    assert [path.name for path in tmp_path.iterdir()] == [file.name]
    assert file.stat().st_size > 0
    assert file.stat().st_mode & 0o777 == 0o600


def test_the_write_ahead_log_shrinks_after_a_long_read(tmp_path):
    def fill(megabytes):
        note = {"sequence": next(numbers), "note": "x" * (megabytes * 2**20)}
        write(database, lambda tx: tx.write(schema.feed.insert().values(note)))
        return (tmp_path / "casino.db-wal").stat().st_size / 2**20

    numbers = iter(range(1, 9))
    with closing(Database(str(tmp_path / "casino.db"), create=True)) as database:
        database.upgrade()
        with database.read() as tx:
            tx.rows(select(schema.feed))
            assert fill(12) > 12
        fill(0)
        assert fill(0) <= 8


def test_a_new_casino_needs_a_database_that_holds_any_text(cluster):
    location = cluster.new_database("ENCODING LATIN1 TEMPLATE template0")
    with closing(Database(location)) as database, pytest.raises(DatabaseError, match="in LATIN1"):
        database.upgrade()


@pytest.mark.parametrize("query", ["", "?target_session_attrs=read-write&password=sesame"])
def test_an_address_may_name_several_hosts(cluster, query):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        first = f":sesame@127.0.0.1:{ours.getsockname()[1]},"
        with closing(Database(cluster.new_database().replace("@", first) + query)) as database:
            database.upgrade()
    assert database.name.startswith("postgresql://casino:***@127.0.0.1,127.0.0.1/casino")
    assert "sesame" not in database.name


def test_a_connection_that_has_stopped_answering_is_given_up(cluster):
    with closing(Database(cluster.new_database())) as database:
        with pytest.raises(DatabaseError, match="stopped answering"), database.read(0) as tx:
            tx.scalar(text("SELECT pg_sleep(30)"))
        with database.read() as tx:
            assert tx.scalar(text("SELECT 7")) == 7


def test_a_reader_who_missed_notes_is_told_so(database):
    def append(tx):
        for sequence in range(1, 1201):
            feed.append(tx, sequence, {"n": sequence})

    write(database, append)
    with database.read() as tx:
        assert feed.read(tx, 1200) == (1200, [])
        assert feed.read(tx, 1198) == (1200, [{"n": 1199}, {"n": 1200}])
        assert feed.read(tx, 100) == feed.read(tx, 1300) == feed.read(tx, None) == (1200, None)


def test_deferred_rows_are_stored_whole_and_in_order(database):
    texts = ["null", '"Zoë" \\u0000 %s \U0001f0a1', "{}"]
    rows = [
        {"table_id": 1, "round": 2**63 - 1 - n, "player_id": n, "at_ms": 0, "reason": reason}
        | {"accused": reason if n else None, "resolved": n == 1}
        for n, reason in enumerate(texts)
    ]
    insert = Statement.insert(schema.reports)
    with database.connect() as connection, database.transaction(connection, write=True) as tx:
        for row in rows:
            tx.defer(insert, row)
        stored = tx.rows(select(schema.reports).order_by("id"))
    assert [row._asdict() for row in stored] == [{"id": n + 1, **row} for n, row in enumerate(rows)]
