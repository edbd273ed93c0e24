"""Sharing the processor, so that no caller slows the others, whatever it asks for.

A caller's requests take turns. Each is charged the processor time that it took, and a caller who
has used more than its share rests before the next. Refusals take turns too, or a caller who ignores
them would fill the server with those.
"""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from housepoker.server.errors import Refusal
from housepoker.server.limits import MAX_KEYS

SHARE = 0.1
"""Of one core."""
BURST_SECONDS = 0.5
"""Of the processor. Until it is spent, a rest is only `BURST_REST` times the last cost."""
BURST_REST = 3
MIN_REST_SECONDS, MAX_REST_SECONDS = 0.001, 2
MAX_WAIT_SECONDS = 10

_end_turn: ContextVar[Callable[[], None]] = ContextVar("end_turn", default=lambda: None)


def end_turn() -> None:
    """Let the caller's next request begin, since this one has only waiting left to do."""
    _end_turn.get()()


@dataclass(slots=True)
class _Caller:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    paid_until: float = float("-inf")
    """When the caller's share will have covered all that it has used."""
    rests_until: float = float("-inf")


class FairShare:
    def __init__(self, *, enabled: bool, used: Callable[[], float] = time.process_time) -> None:
        self._enabled, self._used = enabled, used
        self._callers: OrderedDict[Hashable, _Caller] = OrderedDict()
        self._running = 0
        self._used_before = self._used_by_each = 0.0

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        if not self._enabled:
            yield
            return
        caller, now = await self._wait(key), asyncio.get_running_loop().time
        began, ended = self._count(+1), False

        def end() -> None:
            nonlocal ended
            if not ended:
                ended, cost = True, self._count(-1) - began
                paid, latest = caller.paid_until, now() + MAX_REST_SECONDS
                paid = caller.paid_until = min(
                    max(paid, now() - BURST_SECONDS / SHARE) + cost / SHARE, latest
                )
                rest = max(BURST_REST * cost, MIN_REST_SECONDS)
                caller.rests_until = min(max(paid, now() + rest), latest)
                caller.lock.release()

        _end_turn.set(end)
        try:
            yield
        finally:
            end()

    async def _wait(self, key: Hashable) -> _Caller:
        caller = self._callers.setdefault(key, _Caller())
        self._callers.move_to_end(key)
        if len(self._callers) > MAX_KEYS:
            self._callers.popitem(last=False)
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS), AsyncExitStack() as undo:
                await undo.enter_async_context(caller.lock)
                if (rest := caller.rests_until - asyncio.get_running_loop().time()) > 0:
                    await asyncio.sleep(rest)
                undo.pop_all()
        except TimeoutError:
            message = "too many requests at once: try again in 1 s"
            raise Refusal("rate_limited", message, retry_after=1) from None
        return caller

    def _count(self, change: int) -> float:
        """A clock of processor time, in every thread, split evenly among the turns that run."""
        used = self._used()
        if self._running:
            self._used_by_each += (used - self._used_before) / self._running
        self._used_before, self._running = used, self._running + change
        return self._used_by_each
