"""Uvicorn's fast HTTP parser, with what it has no option for.

It sets no limit on a request's head, and drops the body of a request that offers HTTP/2. Uvicorn's
other parser, h11, does neither, but adds a sixth to the cost of an action.
"""

from __future__ import annotations

import asyncio
from typing import Any

from httptools import HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_SECONDS = 10
MAX_HEAD_BYTES = 16_384
_PIECE_BYTES = 4096


class Connection(HttpToolsProtocol):
    _deadline: asyncio.TimerHandle
    _held_bytes = 0
    """Since the last of a body or the end of a head. The parser keeps trailers as it does heads."""
    without_offer = b""
    """The head that was just read, if it offered a protocol that is not spoken here."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.parser = _Parser(self)
        self._expect_head()

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _PIECE_BYTES):
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
            self._held_bytes += len(piece := data[start : start + _PIECE_BYTES])
            super().data_received(piece)
            if self._held_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
                self.send_400_response(f"A request's head is at most {MAX_HEAD_BYTES:,} bytes.")

    def on_headers_complete(self) -> None:
        self._deadline.cancel()
        self._held_bytes, parser = 0, self.parser
        if parser.should_upgrade() and not self._should_upgrade():
            lines = [b"%b: %b\r\n" % line for line in self.headers if line[0] != b"upgrade"]
            if len(lines) < len(self.headers):
                asked = parser.get_method(), self.url, parser.get_http_version().encode()
                self.without_offer = b"%b %b HTTP/%b\r\n%b\r\n" % (*asked, b"".join(lines))
                return
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.without_offer:
            super().on_message_complete()

    def on_response_complete(self) -> None:
        if not self.pipeline:
            self._expect_head()
        super().on_response_complete()

    def _expect_head(self) -> None:
        self._deadline = self.loop.call_later(HEAD_SECONDS, self.transport.close)


class _Parser(HttpRequestParser):
    """It stops at the end of a head that offers an upgrade, so a new one reads that head again."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.set_dangerous_leniencies(lenient_data_after_close=True)  # As Uvicorn's own does.
        self._connection = connection

    def feed_data(self, data: Any) -> None:
        try:
            super().feed_data(data)
        except HttpParserUpgrade as stop:
            connection = self._connection
            if not (head := connection.without_offer):
                raise
            connection.without_offer, connection.parser = b"", _Parser(connection)
            connection.parser.feed_data(head + data[stop.args[0] :])
