"""This process's sockets: who watches what, and a bounded queue for each."""

from __future__ import annotations

import asyncio
from collections import deque
from typing import TypeVar

from pydantic_core import to_json

from housepoker.games.records import Json
from housepoker.server.jobs.accounts import Session
from housepoker.table import Meter

MAX_QUEUED = 100
MAX_SOCKETS_A_PLAYER = 8
SIGNED_OUT, TOO_SLOW, TOO_MANY = 4401, 4408, 4429

K = TypeVar("K")


def encode(message: Json) -> str:
    return to_json(message).decode()


def meter_json(meter: Meter, currency: str | None) -> Json:
    """In that currency, if it has a rate."""
    if currency is None or meter.rate(currency) is None:
        currency = meter.currency
    cents, rate = meter.cents_in(currency), meter.rate(currency)
    return {"cents": cents, "currency": currency, "rate": rate, "notice": meter.notice}


class Listener:
    """Sending never waits, so a client that does not read holds up nobody."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.player = session.player
        self.table_id: int | None = None
        self.game: str | None = None
        self.in_lobby = False
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._queue: deque[str] = deque()
        self._ready = asyncio.Event()

    def send(self, text: str) -> None:
        if len(self._queue) >= MAX_QUEUED:
            self.close(TOO_SLOW)
        elif not self.closed.done():
            self._queue.append(text)
            self._ready.set()

    def close(self, code: int) -> None:
        if not self.closed.done():
            self._queue.clear()
            self.closed.set_result(code)

    async def next(self) -> str:
        while not self._queue:
            self._ready.clear()
            await self._ready.wait()
        return self._queue.popleft()


class Hub:
    """Changed only on the event loop. The writer's thread reads it, so its values are tuples."""

    def __init__(self) -> None:
        self.by_player: dict[int, tuple[Listener, ...]] = {}
        self.by_table: dict[int, tuple[Listener, ...]] = {}
        self.stale_meters: dict[str, Meter] = {}
        self.stale_lobby = False

    def listeners(self) -> list[Listener]:
        return [listener for group in self.by_player.values() for listener in group]

    def join(self, listener: Listener) -> bool:
        others = self.by_player.get(listener.player.id, ())
        if len(others) >= MAX_SOCKETS_A_PLAYER:
            return False
        self.by_player[listener.player.id] = (*others, listener)
        return True

    def part(self, listener: Listener) -> None:
        self.watch(listener, None)
        _remove(self.by_player, listener.player.id, listener)

    def watch(self, listener: Listener, table_id: int | None) -> None:
        if listener.table_id is not None:
            _remove(self.by_table, listener.table_id, listener)
        listener.table_id, listener.game, listener.in_lobby = table_id, None, False
        if table_id is not None:
            self.by_table[table_id] = (*self.by_table.get(table_id, ()), listener)

    def send_bulletins(self) -> None:
        """What changes too often to send each time: meters, and the lobby."""
        meters, self.stale_meters = self.stale_meters, {}
        lobby, self.stale_lobby = self.stale_lobby or bool(meters), False
        texts: dict[tuple[str, str], str] = {}
        for listener in self.listeners() if lobby else ():
            game, currency = listener.game, listener.player.currency
            if listener.in_lobby:
                listener.send('{"type":"lobby"}')
            elif game is not None and game in meters:
                if (game, currency) not in texts:
                    meter = meter_json(meters[game], currency)
                    texts[game, currency] = encode({"type": "meter", "game": game, "meter": meter})
                listener.send(texts[game, currency])


def _remove(groups: dict[K, tuple[Listener, ...]], key: K, listener: Listener) -> None:
    if rest := tuple(other for other in groups.get(key, ()) if other is not listener):
        groups[key] = rest
    else:
        groups.pop(key, None)
