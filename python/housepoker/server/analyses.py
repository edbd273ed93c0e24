"""Each game's exact analysis, worked out once, when first asked for."""

from __future__ import annotations

import asyncio
import os
from concurrent.futures import Future, ThreadPoolExecutor

import housepoker
from housepoker.errors import HousePokerError
from housepoker.rules import Rules
from housepoker.server.errors import Refusal
from housepoker.server.fair_share import end_turn

ANALYSIS_SECONDS = 60


class Analyses:
    """One at a time, on half the cores, so that play goes on meanwhile."""

    def __init__(self) -> None:
        self._known: dict[str, Future[housepoker.Analysis | None]] = {}
        self._worker = ThreadPoolExecutor(1, "analysis")
        self._closed = False

    async def of(self, *games: Rules) -> list[housepoker.Analysis | None]:
        """`None` for rules that cannot be analysed."""
        for rules in games:
            if rules.fingerprint not in self._known:
                self._known[rules.fingerprint] = self._worker.submit(self._analyze, rules)
        wanted = [self._known[rules.fingerprint] for rules in games]
        if waiting := [asyncio.wrap_future(each) for each in wanted if not each.done()]:
            end_turn()
            _, late = await asyncio.wait(waiting, timeout=ANALYSIS_SECONDS)
            if late:
                message = "the figures are still being worked out; try again shortly"
                raise Refusal("unavailable", message, retry_after=5)
        return [each.result() for each in wanted]

    async def close(self) -> None:
        self._closed = True
        await asyncio.to_thread(self._worker.shutdown, cancel_futures=True)

    def _analyze(self, rules: Rules) -> housepoker.Analysis | None:
        threads = max(1, (os.cpu_count() or 1) // 2)
        try:
            return housepoker.analyze(rules, threads=threads, progress=self._go_on)
        except HousePokerError:
            return None

    def _go_on(self, *_: object) -> None:
        if self._closed:
            raise Refusal("unavailable", "the server is stopping")
