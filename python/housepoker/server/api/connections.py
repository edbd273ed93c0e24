"""Uvicorn's HTTP, with the limits on a request's head that it has no option for.

It is the h11 parser, though httptools takes a fifth off the cost of an action. That one has no
limit on a head or on pipelined requests, takes trailers for headers, and drops the body of a
request that offers an upgrade to HTTP/2.
"""

from __future__ import annotations

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

HEAD_SECONDS = 10
MAX_HEAD_BYTES = 16_384
_PIECE_BYTES = 4096


class Connection(H11Protocol):
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_head()

    def on_response_complete(self) -> None:
        self._expect_head()
        super().on_response_complete()

    def data_received(self, data: bytes) -> None:
        # h11 measures only a head that is still incomplete, and one read can bring a large one.
        for start in range(0, len(data), _PIECE_BYTES):
            if not self.transport.is_closing():
                super().data_received(data[start : start + _PIECE_BYTES])

    def _expect_head(self) -> None:
        last_request = self.scope

        def give_up() -> None:
            if self.scope is last_request:
                self.transport.close()

        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(HEAD_SECONDS, give_up)
