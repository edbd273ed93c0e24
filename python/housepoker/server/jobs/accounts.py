"""Jobs for players, sessions and operators, and the checks on what they type."""

from __future__ import annotations

import re
import secrets
import unicodedata
from hashlib import sha256
from typing import Any, NamedTuple

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlalchemy import Row, select

from housepoker.games.records import Json
from housepoker.ledger import schema
from housepoker.ledger.book import CASHIER, Entry, felt, wallet
from housepoker.ledger.transaction import Transaction
from housepoker.money import display_amount
from housepoker.server.errors import Refusal
from housepoker.server.storage.hosted_table import Player
from housepoker.server.storage.store import Store

MAX_NAME = 24
MIN_PASSWORD, MAX_PASSWORD = 8, 128

_players, _sessions = schema.players, schema.sessions
# On one core, so that signing in leaves the others to play.
_hasher = PasswordHasher(parallelism=1)
# The table's own words for the dealer and for the reader.
_RESERVED = re.compile("(the )?(dealer|you|house|bank|banker|casino)")
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))
# Python counts these as printable, but they draw nothing: fillers, and selectors of a glyph's form.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


class Session(NamedTuple):
    token_hash: str
    player: Player
    expires_ms: int


def _visible(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def clean_text(text: str, what: str, limit: int, *, joiners: bool = False) -> str:
    """One line of printable text. `joiners` lets through those of emoji and of some scripts."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    printed = text.translate(_JOINERS) if joiners else text
    if not _visible(printed) or len(text) > limit or not printed.isprintable():
        raise Refusal("invalid", f"{what} is 1 to {limit} printable characters")
    return text


def clean_name(name: str) -> str:
    return clean_text(name, "a name", MAX_NAME)


def _name_key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", _visible(name)).casefold()
    return unicodedata.normalize("NFKC", folded)


def _password_bytes(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


def hash_password(password: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise Refusal("invalid", f"a password is {MIN_PASSWORD} to {MAX_PASSWORD} characters")
    return _hasher.hash(_password_bytes(password))


def password_matches(stored: str | None, password: str) -> bool:
    if stored is None:
        # The same work as for a name that exists.
        _hasher.hash(_password_bytes(password))
        return False
    try:
        return _hasher.verify(stored, _password_bytes(password))
    except (VerificationError, InvalidHashError):
        return False


def hash_token(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def as_player(row: Row[Any]) -> Player:
    return Player(row.id, row.name, row.role, row.currency)


def find(tx: Transaction, name: str) -> Row[Any] | None:
    return tx.row(select(_players).where(_players.c.name_key == _name_key(name)))


def find_session(tx: Transaction, token_hash: str) -> Session | None:
    query = select(_players, _sessions.c.expires_ms).join(_sessions)
    row = tx.row(query.where(_sessions.c.token_hash == token_hash))
    return Session(token_hash, as_player(row), row.expires_ms) if row else None


def _check_free(store: Store, name: str, owner: int | None = None) -> None:
    if _RESERVED.fullmatch(_name_key(name)):
        raise Refusal("name_taken", f"the name {name} is kept for the table's own use")
    if (row := find(store.tx, name)) and row.id != owner:
        raise Refusal("name_taken", f"the name {name} is taken")


def _guest_name(store: Store) -> str:
    digits = 4
    while find(store.tx, name := f"Guest {secrets.randbelow(10**digits):0{digits}}"):
        digits += 1
    return name


def register(
    store: Store, name: str | None, currency: str | None, role: str, password_hash: str | None
) -> Player:
    settings = store.settings
    currency = (currency or settings.currencies[0]).upper()
    # The command line, which makes operators, cannot know what the servers offer.
    if currency not in settings.currencies and role != "operator":
        raise Refusal("invalid", f"the currencies here are {', '.join(settings.currencies)}")
    name = name or _guest_name(store)
    _check_free(store, name)
    row = {"name": name, "name_key": _name_key(name), "role": role, "currency": currency}
    times = {"created_ms": store.now_ms, "seen_ms": 0}
    new_id = store.tx.add(_players.insert().values(password_hash=password_hash, **row, **times))
    store.post(Entry(CASHIER, wallet(new_id), settings.starting_balance_cents, currency, "welcome"))
    return Player(new_id, name, role, currency)


def keep_guest(store: Store, guest: Player, name: str, password_hash: str) -> Player:
    """Make an account of a guest. Seats keep the name that they were taken under."""
    _check_free(store, name, guest.id)
    account = {"name": name, "name_key": _name_key(name), "password_hash": password_hash}
    still_guest = _players.update().where(_players.c.id == guest.id, _players.c.role == "guest")
    if not store.tx.write(still_guest.values(role="player", **account)).rowcount:
        raise Refusal("refused", "you already have an account")
    end_sessions(store, guest.id)
    return Player(guest.id, name, "player", guest.currency)


def change_account(store: Store, player_id: int, **columns: str) -> None:
    store.tx.write(_players.update().where(_players.c.id == player_id).values(columns))
    end_sessions(store, player_id)


def sign_in(store: Store, player: Player) -> Json:
    token = secrets.token_urlsafe(32)
    expires = store.now_ms + round(store.settings.session_seconds * 1000)
    row = {"token_hash": hash_token(token), "player_id": player.id, "expires_ms": expires}
    store.tx.write(_sessions.insert().values(row))
    mark_seen(store, [player.id])
    return {"token": token, "expires_ms": expires, "player": profile(store, player)}


def sign_out(store: Store, session: Session) -> None:
    store.tx.write(_sessions.delete().where(_sessions.c.token_hash == session.token_hash))
    store.tx.write(_players.update().where(_players.c.id == session.player.id).values(seen_ms=0))
    store.changes.players.append(session.player.id)


def end_sessions(store: Store, player_id: int) -> None:
    store.tx.write(_sessions.delete().where(_sessions.c.player_id == player_id))
    store.changes.players.append(player_id)


def drop_expired_sessions(store: Store) -> None:
    store.tx.write(_sessions.delete().where(_sessions.c.expires_ms < store.now_ms))


def mark_seen(store: Store, ids: list[int]) -> None:
    for start in range(0, len(ids), 500):
        those = _players.c.id.in_(ids[start : start + 500])
        store.tx.write(_players.update().where(those).values(seen_ms=store.now_ms))


def _refill_cents(store: Store, player: Player) -> int:
    """Chips on the felt count, or staking everything would earn a refill."""
    start = store.settings.starting_balance_cents
    accounts = wallet(player.id), *felt(player.id)
    held = sum(store.book.balance(store.tx, name, player.currency) for name in accounts)
    return start - held if held * 10 < start else 0


def refill(store: Store, player: Player) -> Json:
    cents = _refill_cents(store, player)
    if not cents:
        least = display_amount(store.settings.starting_balance_cents // 10)
        raise Refusal("refused", f"a refill is for those who have less than {least} in all")
    store.post(Entry(CASHIER, wallet(player.id), cents, player.currency, "refill"))
    mine = profile(store, player)
    for seat in mine["seats"]:
        store.changes.tables.setdefault(seat["table"], [])
    return mine


def profile(store: Store, player: Player) -> Json:
    seats, tables = schema.seats, schema.tables
    query = select(tables.c.id.label("table"), tables.c.game, seats.c.seat).join(seats)
    taken = store.tx.rows(query.where(seats.c.player_id == player.id).order_by(tables.c.id))
    return {
        "id": player.id,
        "name": player.name,
        "role": player.role,
        "currency": player.currency,
        "balance_cents": store.balance(player),
        "can_refill": _refill_cents(store, player) > 0,
        "seats": [row._asdict() for row in taken],
    }


def operators(store: Store) -> list[str]:
    query = select(_players.c.name).where(_players.c.role == "operator").order_by(_players.c.id)
    return [row.name for row in store.tx.rows(query)]
