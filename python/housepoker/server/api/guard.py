"""What every request passes first: its host, origin, size and turn; and every answer last."""

from __future__ import annotations

import asyncio
import logging
import re
from functools import lru_cache
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from housepoker.server.api.dependencies import address_of, token_of
from housepoker.server.casino import Casino
from housepoker.server.errors import Refusal
from housepoker.server.fair_share import end_turn
from housepoker.server.limits import MAX_MESSAGE_BYTES
from housepoker.server.logs import log

BODY_SECONDS = 10
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")


def refusal_response(refusal: Refusal, headers: dict[str, str] | None = None) -> JSONResponse:
    headers = dict(headers or {})
    if refusal.retry_after:
        headers["retry-after"] = str(refusal.retry_after)
    if refusal.status == 413:
        headers["connection"] = "close"
    if refusal.status == 401:
        headers["www-authenticate"] = "Bearer"
    return JSONResponse({"error": refusal.to_json()}, refusal.status, headers)


@lru_cache(maxsize=64)
def check_host(host: str, allowed: tuple[str, ...]) -> None:
    """A page elsewhere can point a name of its own at this server, but not a bare address."""
    match = _HOST.fullmatch(host)
    name = (match["six"] or match["name"]).rstrip(".") if match else ""
    if name == "localhost" or name in allowed:
        return
    try:
        ip_address(name)
    except ValueError:
        message = "this server does not answer to that name: start it with --allow-host NAME"
        raise Refusal("bad_host", message) from None


def check_origin(headers: Headers, host: str, *, secure: bool) -> None:
    """Browsers say which page a request comes from; programs say nothing, and hold no cookie."""
    origin = headers.get("origin")
    if origin is None:
        trusted = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    else:
        # Behind a proxy that ends TLS and does not say so, an https page looks like http here.
        own = (f"https://{host}",) if secure else (f"http://{host}", f"https://{host}")
        trusted = origin.lower() in own
    if not trusted:
        raise Refusal("bad_origin", "this request comes from another site's page")


async def _read_body(headers: Headers, receive: Receive) -> Receive:
    too_large = f"a request's body is at most {MAX_MESSAGE_BYTES:,} bytes"
    length = headers.get("content-length", "")
    if length.isdecimal() and int(length) > MAX_MESSAGE_BYTES:
        raise Refusal("too_large", too_large)
    body, more = b"", True
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    raise TimeoutError
                body, more = body + message.get("body", b""), message.get("more_body", False)
                if len(body) > MAX_MESSAGE_BYTES:
                    raise Refusal("too_large", too_large)
    except TimeoutError:
        raise Refusal("bad_request", "the request's body did not arrive") from None
    return replaying(body, receive)


def replaying(body: bytes, receive: Receive) -> Receive:
    """`receive`, with the whole of a body that has been read put back before it."""
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


class Guard:
    def __init__(self, app: ASGIApp, casino: Casino) -> None:
        self._app, self._casino = app, casino

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        status, is_http = 0, scope["type"] == "http"
        cache = b"no-store" if scope["path"].startswith("/api/") else b"no-cache"

        async def send_guarded(message: Message) -> None:
            nonlocal status
            if not status:
                status = message.get("status", 101)
                # A slow reader must not hold up its next request.
                end_turn()
                if is_http:
                    headers = *_HEADERS, (b"cache-control", cache)
                    message["headers"] = [*message["headers"], *headers]
            await send(message)

        try:
            await self._serve(HTTPConnection(scope), receive, send_guarded)
        except Exception as error:
            refusal = self._casino.refuse(error)
            # Returning in the middle of an answer drops the connection, so the client can tell.
            if not status:
                answer = refusal_response(refusal) if is_http else WebSocketClose(1008)
                await answer(scope, receive, send_guarded)
        if is_http:
            route = getattr(scope.get("route"), "path", None) or "other"
            self._casino.metrics.requests.labels(route, status).inc()
            log("request", logging.DEBUG, method=scope["method"], route=route, status=status)

    async def _serve(self, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        casino, scope, headers, refusal = self._casino, connection.scope, connection.headers, None
        try:
            host = headers.get("host", "").lower()
            check_host(host, casino.settings.allowed_hosts)
            if scope.get("method") not in ("GET", "HEAD"):
                check_origin(headers, host, secure=scope["scheme"] in ("https", "wss"))
            if scope["type"] == "http":
                receive = await _read_body(headers, receive)
            elif scope["path"] != "/api/ws":
                raise Refusal("not_found", "there is no socket here")
        except Refusal as error:
            refusal = error
        session = casino.known_session(token_of(connection))
        async with casino.share.turn(session.player.id if session else address_of(connection)):
            if refusal:
                raise refusal
            await self._app(scope, receive, send)
