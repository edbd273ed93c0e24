"""The WebSocket. Each socket's messages are taken one at a time, in order."""

import asyncio
import json
from contextlib import ExitStack, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from housepoker.errors import HousePokerError
from housepoker.server import limits
from housepoker.server.api import requests
from housepoker.server.api.dependencies import casino_of, current_session
from housepoker.server.api.routes.tables import visible_table
from housepoker.server.casino import Casino
from housepoker.server.errors import Refusal
from housepoker.server.jobs import accounts
from housepoker.server.realtime.hub import SIGNED_OUT, TOO_MANY, Listener, encode
from housepoker.server.settings import now_ms

PROTOCOL = 1
TRY_LATER = 1013
CLOSE_SECONDS = 40
MAX_REFUSED = 50
"""For their rate, beyond those that were taken; after that, the client deserves no answer."""

router = APIRouter()


@router.websocket("/api/ws")
async def socket(websocket: WebSocket) -> None:
    casino = casino_of(websocket)
    try:
        code = await _serve(casino, websocket)
    except (OSError, WebSocketDisconnect):
        return
    except HousePokerError as error:
        codes = {"signed_out": SIGNED_OUT, "rate_limited": TOO_MANY}
        code = codes.get(casino.refuse(error).code, TRY_LATER)
    with suppress(RuntimeError, WebSocketDisconnect, OSError):
        # The code comes after all that is still unread.
        async with asyncio.timeout(CLOSE_SECONDS):
            await websocket.close(code)


async def _serve(casino: Casino, websocket: WebSocket) -> int:
    with ExitStack() as leaving:
        try:
            listener = Listener(await current_session(websocket))
            if not casino.hub.join(listener):
                return TOO_MANY
            leaving.callback(casino.hub.part, listener)
            player = await casino.look(lambda store: accounts.profile(store, listener.player))
        finally:
            # Even to close it, since a browser cannot read why a handshake was refused.
            await websocket.accept()
        leaving.enter_context(casino.metrics.sockets.track_inprogress())
        hello = {"type": "hello", "protocol": PROTOCOL, "player": player, "now_ms": now_ms()}
        sending = _send(websocket, listener, encode(hello))
        for work in (sending, _receive(casino, websocket, listener)):
            leaving.callback(asyncio.create_task(work).cancel)
        return await listener.closed


async def _send(websocket: WebSocket, listener: Listener, hello: str) -> None:
    try:
        with suppress(RuntimeError, WebSocketDisconnect):
            await websocket.send_text(hello)
            while True:
                await websocket.send_text(await listener.next())
    finally:
        listener.close(1000)


async def _receive(casino: Casino, websocket: WebSocket, listener: Listener) -> None:
    refused = 0
    try:
        while (frame := await websocket.receive())["type"] == "websocket.receive":
            data = frame.get("text") or frame.get("bytes") or ""
            try:
                async with casino.share.turn(listener.player.id):
                    casino.limiter.take(limits.REQUESTS, listener.player.id)
                    refused = max(refused - 1, 0)
                    await _handle(casino, listener, data)
            except Exception as error:
                refusal = casino.refuse(error)
                listener.send(
                    encode({"type": "error", "id": _id(data), "error": refusal.to_json()})
                )
                refused += refusal.code == "rate_limited"
                if refused > MAX_REFUSED:
                    listener.close(TOO_MANY)
            # A client whose messages are all buffered must not keep the loop to itself.
            await asyncio.sleep(0)
    finally:
        listener.close(1000)


def _id(data: str | bytes) -> str | None:
    """The id of a message that was refused, if it has one."""
    with suppress(ValueError, RecursionError, AttributeError):
        found = json.loads(data).get("id")
        if isinstance(found, str) and found.isprintable():
            return found
    return None


async def _handle(casino: Casino, listener: Listener, data: str | bytes) -> None:
    try:
        message = requests.SOCKET_MESSAGE.validate_json(data)
    except ValidationError as error:
        raise Refusal("invalid", requests.explain(error.errors()[0])) from None
    if listener in casino.to_recheck:
        await casino.recheck_sockets()
    if listener.closed.done():
        return
    if isinstance(message, requests.SocketAct):
        await casino.act(listener.player, message.order(message.table), listener)
    elif isinstance(message, requests.Watch):
        await _watch(casino, listener, message.table)
    else:
        listener.send(encode({"type": "pong", "now_ms": now_ms()}))


async def _watch(casino: Casino, listener: Listener, table_id: int | None) -> None:
    # Watching begins before the state is read, so that no change can fall between the two.
    casino.hub.watch(listener, table_id)
    if table_id is None:
        listener.in_lobby = True
        listener.send(encode({"type": "lobby"}))
        return
    player = listener.player
    try:
        reply = await casino.look(
            lambda store: store.reply(player, visible_table(store, player, table_id), listener)
        )
    except Exception:
        casino.hub.watch(listener, None)
        raise
    listener.game = reply.hosted.game
