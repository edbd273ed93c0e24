"""Close decisions for the drill, found ahead of the requests that deal them."""

import asyncio
import random
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import inf
from time import monotonic

from housepoker.rules import Rules
from housepoker.server.errors import Refusal
from housepoker.server.fair_share import end_turn
from housepoker.server.trainer.hints import hint_of
from housepoker.server.trainer.positions import Position, kind_of, position_in
from housepoker.table import Bet, Deal, Table, action_from_json

CLOSE = 0.15
"""Of the stake: a decision is close if some mistake costs no more."""
SEARCH_SECONDS, LEAST_TRIED, MOST_TRIED = 0.5, 8, 400
ENOUGH, PATIENCE = 3, 8
"""Until it has enough close decisions, a search may take so many times as long."""
YIELD = 12
"""About how many decisions one search keeps, spread over the kinds of hand."""
FIRST_SEARCHES, REST = 8, 9
"""After a game's first searches, each is followed by a rest so many times as long."""
MOST_KEPT, AHEAD = 500, 6
WAIT_SECONDS = 60


def _positions(rules: Rules) -> Iterator[Position]:
    """Those that a player meets, who is alone at the lowest stake and always plays best."""
    while True:
        table = Table(rules)  # In a later round, the player might be offered the bank.
        table.sit(1, "drill", balance_cents=10**15)
        table.apply(1, Bet(cents=rules.limits[0].minimum_cents))
        table.apply(1, Deal())
        while (view := table.view(1)).hand:
            yield (position := position_in(rules, view))
            table.apply(1, action_from_json(position.moves[0].action))


def _ease(rules: Rules, position: Position) -> tuple[bool, bool, float, float]:
    """First come those that the card gets right and the house wrong, then the closest calls."""
    hint = hint_of(rules, position)
    exception = not hint.options[(hint.rule and hint.rule.option) or 0].correct
    margin, spread = position.margin or 0, position.cost(position.moves[-1])
    misled = any(move.tag and position.cost(move) >= margin for move in position.moves)
    return exception, not misled, margin / spread, margin


def close_decisions(rules: Rules) -> list[Position]:
    """The hardest of each kind of hand in a short run of deals; if none is close, the hardest."""
    tried, close, began = list[Position](), list[Position](), None
    for position in islice(_positions(rules), MOST_TRIED):
        began = began or monotonic()  # The first may have had to solve the game.
        tried.append(position)
        if (position.margin or inf) <= CLOSE:
            close.append(position)
        allowed = SEARCH_SECONDS * (1 if len(close) >= ENOUGH else PATIENCE)
        if len(tried) >= LEAST_TRIED and monotonic() - began >= allowed:
            break
    ranked = sorted(close or [each for each in tried if each.margin], key=partial(_ease, rules))
    by_kind: dict[str, list[Position]] = {}
    for position in ranked if close else ranked[: 1 + len(ranked) // 10]:
        by_kind.setdefault(kind_of(rules, position.known), []).append(position)
    found = [each for kind in by_kind.values() for each in kind[: max(1, YIELD // len(by_kind))]]
    return random.sample(found, len(found))


@dataclass
class _Shelf:
    fresh: deque[Position] = field(default_factory=deque)
    dealt: deque[Position] = field(default_factory=lambda: deque(maxlen=MOST_KEPT))
    search: Future[None] | None = None
    searches: int = 0


class Stock:
    """One thread searches for all callers, and rests, however many of them ask."""

    def __init__(self) -> None:
        self._shelves: dict[str, _Shelf] = {}
        self._worker = ThreadPoolExecutor(1, "drill")
        self._rests_until = 0.0

    async def draw(self, rules: Rules) -> Position:
        shelf = self._shelves.setdefault(rules.fingerprint, _Shelf())
        scarce = shelf.searches < FIRST_SEARCHES
        idle = shelf.search is None or shelf.search.done()
        if idle and len(shelf.fresh) < AHEAD and (scarce or monotonic() >= self._rests_until):
            shelf.search = self._worker.submit(self._refill, rules, shelf)
        if scarce and shelf.search and not shelf.fresh:
            end_turn()
            done, _ = await asyncio.wait([asyncio.wrap_future(shelf.search)], timeout=WAIT_SECONDS)
            for search in done:
                search.result()
        if not shelf.fresh and not shelf.dealt:
            message = "no close decision has been found in this game yet; try again shortly"
            raise Refusal("unavailable", message, retry_after=5)
        shelf.dealt.append((shelf.fresh or shelf.dealt).popleft())
        return shelf.dealt[-1]

    async def close(self) -> None:
        await asyncio.to_thread(self._worker.shutdown, cancel_futures=True)

    def _refill(self, rules: Rules, shelf: _Shelf) -> None:
        began = monotonic()
        try:
            shelf.fresh.extend(close_decisions(rules))
        finally:
            shelf.searches += 1
            if shelf.searches > FIRST_SEARCHES:
                took = monotonic() - began
                self._rests_until = max(self._rests_until, began) + (1 + REST) * took
