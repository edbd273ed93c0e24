"""The double-entry ledger: money only moves between two accounts, and each move is kept."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import bindparam, select

from housepoker.errors import HousePokerError
from housepoker.ledger.schema import accounts, entries
from housepoker.ledger.transaction import Statement, Transaction

HOUSE = "house"
CASHIER = "cashier"
"""Where play money comes from. It and the house are the only accounts that may be overdrawn."""
WALLET = "wallet:"
MAX_WALLET_CENTS = 2**53 - 1
"""The most that every client's JSON reads exactly."""
_MAX_CENTS = 2**63 - 1
_METER = "meter:"
_MAX_METER_CENTS = 9 * 10**12
"""Its millionths of a cent must fit 64 bits too."""

Account = tuple[str, str]
"""A name and a currency."""

_THIS = (accounts.c.name == bindparam("account"), accounts.c.currency == bindparam("code"))
_BALANCE = Statement(select(accounts.c.cents).where(*_THIS))
_CHANGE = Statement(
    accounts.update().where(*_THIS).values(cents=accounts.c.cents + bindparam("by"))
)
_OPEN = Statement.insert(accounts)
_ENTER = Statement.insert(entries)


def wallet(player_id: int) -> str:
    return f"{WALLET}{player_id}"


def felt(player_id: int) -> tuple[str, str]:
    """The accounts for a player's stakes and for a banker's cover, at all tables together."""
    return f"stakes:{player_id}", f"cover:{player_id}"


def meter_account(jackpot: str) -> str:
    return f"{_METER}{jackpot}"


def reserve_of(jackpot: str) -> str:
    """The books keep a jackpot's reserve as a meter of this name, which no hosted game can have."""
    return f"{jackpot}/reserve"


def wallet_owner(account: str) -> int | None:
    return int(account[len(WALLET) :]) if account.startswith(WALLET) else None


class Entry(NamedTuple):
    source: str
    target: str
    cents: int
    currency: str
    reason: str
    wager: str | None = None
    table_id: int | None = None
    round: int | None = None
    rate: str | None = None


class FullAccountError(HousePokerError):
    def __init__(self, entry: Entry) -> None:
        what = "the jackpot is" if entry.target.startswith(_METER) else "the winnings are"
        super().__init__(f"{what} more than an account can hold")
        self.entry = entry


class Book:
    """Posts entries, and remembers balances until it is told that another process changed them."""

    def __init__(self) -> None:
        self.balances: dict[Account, int] = {}
        self._unopened: set[Account] = set()
        self._changes: dict[Account, int] = {}

    def balance(self, tx: Transaction, name: str, currency: str) -> int:
        account = name, currency
        cents = self.balances.get(account)
        if cents is None:
            row = tx.peek(_BALANCE, {"account": name, "code": currency})
            cents = self.balances[account] = row[0] if row else 0
            if row is None:
                self._unopened.add(account)
        return cents

    def post(self, tx: Transaction, entry: Entry, at_ms: int) -> None:
        owner = after = None
        for name, change in ((entry.source, -entry.cents), (entry.target, entry.cents)):
            account = name, entry.currency
            cents = self.balance(tx, name, entry.currency) + change
            tx.changes += 1
            if cents < 0 and name not in (HOUSE, CASHIER):
                raise AssertionError(f"{name} would be overdrawn")
            won = change > 0 and name.startswith(WALLET) and entry.reason != "return"
            most = _MAX_METER_CENTS if name.startswith(_METER) else _MAX_CENTS
            if abs(cents) > (MAX_WALLET_CENTS if won else most):
                raise FullAccountError(entry)
            self.balances[account] = cents
            self._changes[account] = self._changes.get(account, 0) + change
            if name.startswith(WALLET):
                assert owner is None, "an entry keeps the balance of one wallet"
                owner, after = wallet_owner(name), cents
        row = entry._asdict()
        row.update(at_ms=at_ms, player_id=owner, balance_cents=after)
        tx.defer(_ENTER, row)

    def store(self, tx: Transaction) -> list[Account]:
        """Write each changed balance once, and name them."""
        changes, self._changes = self._changes, {}
        changed = [account for account, cents in changes.items() if cents]
        for account in changed:
            (name, currency), cents = account, changes[account]
            if account in self._unopened:
                self._unopened.remove(account)
                tx.defer(_OPEN, {"name": name, "currency": currency, "cents": cents})
            else:
                # As a difference, so that the database's own check stands behind this cache.
                tx.defer(_CHANGE, {"account": name, "code": currency, "by": cents})
        return changed

    def forget(self, account: Account) -> None:
        self.balances.pop(account, None)
        self._unopened.discard(account)
