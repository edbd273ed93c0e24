"""What a process does by the clock. All of it may run in several processes at once."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from housepoker.ledger.errors import DatabaseError
from housepoker.server.casino import Casino
from housepoker.server.jobs import accounts, jackpots, play
from housepoker.server.realtime.hub import SIGNED_OUT
from housepoker.server.settings import now_ms

PRESENCE_SECONDS = 30
_RETRY_MS = 10_000


class Scheduler:
    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._failed: dict[int, int] = {}

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            for seconds, chore in (
                (0.05, self._listen),
                (0.25, self._run_timers),
                (1, self._close_jackpots),
                (1, self._send_bulletins),
                (PRESENCE_SECONDS, self._mark_present),
                (3600, partial(self._casino.change, accounts.drop_expired_sessions)),
            ):
                group.create_task(self._repeat(seconds, chore))

    async def _repeat(self, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await chore()
            except Exception as error:
                self._casino.refuse(error)
                await asyncio.sleep(0.5)
            await asyncio.sleep(seconds)

    async def _listen(self) -> None:
        """Every transaction begins by reading what other processes did, even an empty one."""
        casino = self._casino
        try:
            await casino.look(lambda store: None)
        except DatabaseError:
            casino.metrics.database_up.set(0)
            raise
        casino.metrics.database_up.set(1)
        await casino.recheck_sockets()

    async def _run_timers(self) -> None:
        casino, now = self._casino, now_ms()
        # A damaged table is tried again now and then, and delays no other.
        self._failed = {table: until for table, until in self._failed.items() if until > now}
        due = [table for table in await casino.look(play.overdue) if table not in self._failed]
        jobs = (casino.change(partial(play.time_out, table_id=table)) for table in due)
        for table, result in zip(
            due, await asyncio.gather(*jobs, return_exceptions=True), strict=True
        ):
            if isinstance(result, BaseException):
                if casino.refuse(result).code != "unavailable":
                    self._failed[table] = now + _RETRY_MS
            elif result:
                casino.metrics.timeouts.inc()

    async def _close_jackpots(self) -> None:
        for name in await self._casino.look(jackpots.closing):
            await self._casino.change(partial(jackpots.close_when_settled, name=name))

    async def _send_bulletins(self) -> None:
        hub, now = self._casino.hub, now_ms()
        hub.send_bulletins()
        for listener in hub.listeners():
            if listener.session.expires_ms <= now:
                listener.close(SIGNED_OUT)

    async def _mark_present(self) -> None:
        casino = self._casino
        present, casino.seen = sorted(casino.seen | casino.hub.by_player.keys()), set()
        if present:
            await casino.change(lambda store: accounts.mark_seen(store, present))
