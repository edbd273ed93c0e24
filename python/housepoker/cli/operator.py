"""`housepoker operator`: who may run the casino. There is no other way to get the role."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import typer

from housepoker.cli.options import DB, argument, flag, option
from housepoker.errors import InputError
from housepoker.extras import needs_extra

if TYPE_CHECKING:
    from housepoker.server.storage.store import Store

app = typer.Typer(help="Manage the casino's operators.", no_args_is_help=True)

T = TypeVar("T")
_NAME = argument("NAME")
_FROM_STDIN = flag("--password-stdin", "Read the password from standard input.")
_FEATURE = "housepoker operator"


@app.command()
def add(
    name: str = _NAME,
    db: str = DB,
    password_stdin: bool = _FROM_STDIN,
    currency: str = option("CODE", "What the operator plays in.", "USD"),
) -> None:
    """Open an operator's account, with a password that you choose."""
    from housepoker.table.meter import read_currency

    with needs_extra("server", _FEATURE):
        from housepoker.server.jobs import accounts

    name, currency = accounts.clean_name(name), read_currency(currency)
    hashed = accounts.hash_password(_ask_password(password_stdin))
    _run(
        db, lambda store: accounts.register(store, name, currency, "operator", hashed), create=True
    )
    print(f"{name} is an operator, and can sign in.")


@app.command()
def password(name: str = _NAME, db: str = DB, password_stdin: bool = _FROM_STDIN) -> None:
    """Give an operator a new password, and end that operator's sessions."""
    with needs_extra("server", _FEATURE):
        from housepoker.server.jobs import accounts

    _change(db, name, password_hash=accounts.hash_password(_ask_password(password_stdin)))
    print("The password is changed.")


@app.command()
def remove(name: str = _NAME, db: str = DB) -> None:
    """Make an operator an ordinary player, and end that operator's sessions."""
    _change(db, name, role="player")
    print("The account is now an ordinary player's.")


@app.command("list")
def list_operators(db: str = DB) -> None:
    """Name the operators."""
    with needs_extra("server", _FEATURE):
        from housepoker.server.jobs import accounts

    for name in _run(db, accounts.operators):
        print(name)


def _ask_password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline(1024).removeprefix("\ufeff").rstrip("\r\n")
    if not sys.stdin.isatty():
        raise InputError("there is no terminal to ask for a password: use --password-stdin")
    return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True))


def _change(location: str, name: str, **columns: str) -> None:
    with needs_extra("server", _FEATURE):
        from housepoker.server.jobs import accounts

    def job(store: Store) -> None:
        row = accounts.find(store.tx, accounts.clean_name(name))
        if row is None or row.role != "operator":
            raise InputError(f"no operator is named {name!r}")
        accounts.change_account(store, row.id, **columns)

    _run(location, job)


def _run(location: str, job: Callable[[Store], T], *, create: bool = False) -> T:
    from housepoker.ledger.database import Database
    from housepoker.ledger.writer import Writer
    from housepoker.server.settings import Settings
    from housepoker.server.storage.rule_book import RuleBook
    from housepoker.server.storage.store import Store

    database = Database(location, create=create)
    writer = Writer(database, Store(Settings(), RuleBook()))
    try:
        if create:
            database.upgrade()
        database.check_known()
        return writer.run_now(job)
    finally:
        writer.close()
        database.close()
