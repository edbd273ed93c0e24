"""One server process: its database, its writer, its sockets and the sessions it has looked up."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from housepoker.ledger.book import FullAccountError
from housepoker.ledger.database import SQLITE_CAN_BE_SHARED, WAIT_SECONDS, Database
from housepoker.ledger.errors import DatabaseError
from housepoker.ledger.transaction import Transaction
from housepoker.ledger.writer import Writer, within
from housepoker.server import limits
from housepoker.server.analyses import Analyses
from housepoker.server.errors import Refusal, as_refusal
from housepoker.server.fair_share import FairShare, end_turn
from housepoker.server.jobs import accounts, play
from housepoker.server.jobs.accounts import Session
from housepoker.server.jobs.startup import open_casino
from housepoker.server.logs import log, log_fault
from housepoker.server.metrics import Metrics
from housepoker.server.realtime.hub import SIGNED_OUT, Hub, Listener
from housepoker.server.realtime.publishing import LiveStore, Reply
from housepoker.server.settings import Settings, now_ms
from housepoker.server.storage.action_log import ActionKey
from housepoker.server.storage.changes import Changes
from housepoker.server.storage.hosted_table import Player
from housepoker.server.storage.rule_book import RuleBook
from housepoker.server.trainer.stock import Stock

COOKIE = "housepoker_session"
MAX_REMEMBERED_SESSIONS = 50_000
MAX_WAITING_PASSWORDS = 32
T = TypeVar("T")


class Casino:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database, self.settings = database, settings
        self.rule_book, self.hub, self.metrics = RuleBook(), Hub(), Metrics()
        self.limiter = limits.Limiter(enabled=settings.rate_limits)
        self.share, self.analyses = FairShare(enabled=settings.rate_limits), Analyses()
        self.stock = Stock()
        self.cookie = COOKIE
        """Browsers send a host's cookies to all its ports, so each casino adds to the name."""
        self.writer = Writer(database, LiveStore(settings, self.rule_book, self.hub, self._hear))
        self.writer.on_commit = lambda jobs: self.metrics.commits.inc()
        self.seen: set[int] = set()
        """Players who have called since the guest book was last brought up to date."""
        self.to_recheck: set[Listener] = set()
        self._sessions: dict[str, Session] = {}
        self._revocations = 0
        self._readers = ThreadPoolExecutor(4, "reader")
        # Argon2 takes 64 MiB and a core, on purpose.
        self._hashers = ThreadPoolExecutor(1, "argon2")
        self._passwords_waiting = 0
        self._complained_at = 0.0
        self._sharing_is_unsafe = database.is_sqlite and not SQLITE_CAN_BE_SHARED

    def open(self) -> None:
        self.database.upgrade()
        self.cookie = f"{COOKIE}_{self.writer.run_now(open_casino)}"

    async def close(self) -> None:
        await self.analyses.close()
        await self.stock.close()
        await self.writer.stop()
        for pool in (self._readers, self._hashers):
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)
        self.database.close()

    async def change(self, job: Callable[[LiveStore], T], looks_up: object = None) -> T:
        try:
            return await self.writer.run(job, looks_up=looks_up)
        except FullAccountError as error:
            # The round could never end otherwise.
            place, why = (error.entry.table_id or 0, error.entry.round or 0), f"{error}."
            await self.writer.run(lambda store: play.void(store, *place, [], why))
            raise Refusal("refused", f"the round is void: {error}") from None

    async def look(self, job: Callable[[LiveStore], T]) -> T:
        """A short read of the live store."""
        return await self.writer.run(job, writes=False)

    async def read(self, query: Callable[[Transaction], T], seconds: float = WAIT_SECONDS) -> T:
        """A read that may take a while, and so stays out of the writer's way."""

        def run() -> T:
            with self.database.read(seconds) as tx:
                return query(tx)

        return await within(seconds, asyncio.wrap_future(self._readers.submit(run)))

    async def with_password(self, work: Callable[[], T]) -> T:
        if self._passwords_waiting >= MAX_WAITING_PASSWORDS:
            raise Refusal("rate_limited", "too many are signing in: try again", retry_after=2)
        self._passwords_waiting += 1
        end_turn()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._hashers, work)
        finally:
            self._passwords_waiting -= 1

    async def act(self, player: Player, order: play.Order, via: Listener | None = None) -> Reply:
        started = time.perf_counter()
        reply = await self.change(
            lambda store: store.reply(player, play.act(store, player, order), via),
            looks_up=ActionKey(player.id, order.id),
        )
        self.metrics.action_seconds.observe(time.perf_counter() - started)
        return reply

    def known_session(self, token: str | None) -> Session | None:
        return self._sessions.get(accounts.hash_token(token)) if token else None

    async def identify(self, token: str | None, address: str) -> Session | None:
        """The caller's session, if it is valid. Counts the call against the caller's rate."""
        session = self.known_session(token)
        if session is None:
            self.limiter.take(limits.REQUESTS, address)
            session = await self.find_session(accounts.hash_token(token)) if token else None
        if session is None:
            return None
        self.limiter.take(limits.REQUESTS, session.player.id)
        if session.expires_ms <= now_ms():
            return None
        self.seen.add(session.player.id)
        return session

    async def find_session(self, key: str) -> Session | None:
        while True:
            revocations = self._revocations
            session = await self.read(lambda tx: accounts.find_session(tx, key))
            # A sign-out while this was being read would otherwise be missed for good.
            if revocations == self._revocations:
                break
        if session:
            if len(self._sessions) >= MAX_REMEMBERED_SESSIONS:
                self._sessions.clear()
            self._sessions[key] = session
        return session

    async def recheck_sockets(self) -> None:
        """Close those whose session has ended."""
        for listener in list(self.to_recheck):
            self.to_recheck.discard(listener)
            try:
                if not await self.find_session(listener.session.token_hash):
                    listener.close(SIGNED_OUT)
            except DatabaseError:
                self.to_recheck.add(listener)
                raise

    def _hear(self, changes: Changes) -> None:
        if changes.from_others and self._sharing_is_unsafe:
            self._sharing_is_unsafe = False
            cause = "before SQLite 3.51.3, processes that write at once can damage the file"
            log("sqlite_shared", logging.WARNING, cause=cause, version=sqlite3.sqlite_version)
        if changes.rounds:
            self.metrics.rounds.inc(changes.rounds)
        if not changes.players and not changes.everything:
            return
        self._revocations += 1

        def affected(player: Player) -> bool:
            return changes.everything or player.id in changes.players

        self._sessions = {k: s for k, s in self._sessions.items() if not affected(s.player)}
        self.to_recheck.update(each for each in self.hub.listeners() if affected(each.player))

    def refuse(self, error: BaseException) -> Refusal:
        """What to tell the client. The log gets what the client must not see."""
        refusal = as_refusal(error)
        self.metrics.refusals.labels(refusal.code).inc()
        if refusal.code == "fault":
            log_fault(error)
        elif isinstance(error, DatabaseError) and time.monotonic() > self._complained_at + 5:
            self._complained_at = time.monotonic()
            log("database_unavailable", logging.ERROR, cause=str(error))
        return refusal
