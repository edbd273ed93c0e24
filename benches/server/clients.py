"""Light clients, so that the load generator takes as little of the machine as it can."""

import asyncio
import random
import re
import time
from contextlib import suppress

from pydantic_core import from_json, to_json
from websockets.asyncio.client import connect

STAKES = (1, 2, 3, 5, 10, 20)
"""In table minimums. Each round draws one."""
KEEP_ALIVE_SECONDS = 2
"""Well within the time after which the server closes an idle connection."""


class Http:
    """One kept-alive connection."""

    def __init__(self, port):
        self.port, self.token, self.streams = port, "", None

    async def post(self, path, body):
        if self.streams and time.monotonic() > self.used + KEEP_ALIVE_SECONDS:
            self.close()
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        data = to_json(body)
        writer.write(
            f"POST {path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {self.token}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(data)}\r\n\r\n".encode()
            + data
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        assert head[9:12] in (b"200", b"409"), answer
        self.used = time.monotonic()
        return from_json(answer)

    def close(self):
        if self.streams:
            self.streams[1].close()
            self.streams = None


class Tally:
    def __init__(self):
        self.running = True
        self.latencies = []
        self.rounds = set()
        self.refused = 0


async def post_rows(port, path, tally):
    http = Http(port)
    while tally.running:
        started = time.perf_counter()
        await http.post(path, {"text": f"{random.getrandbits(96):024x}"})
        tally.latencies.append(time.perf_counter() - started)
    http.close()


def next_move(view):
    """Bet, with the progressive, deal, and play on; `None` if it is not our turn."""
    kinds = {choice["action"]["type"]: choice["action"] for choice in reversed(view["choices"])}
    if view["you"]["seat"] not in view["waiting"]["seats"]:
        return None
    for kind in ("accept_bank", "house_way", "raise", "check", "play"):
        if kind in kinds:
            return kinds[kind]
    own = next(seat for seat in view["seats"] if seat["seat"] == view["you"]["seat"])
    for wager in view["wagers"]:
        placed = any(stake["wager"] == wager["wager"] for stake in own["stakes"])
        if not placed and wager["wager"] in ("ante", "progressive"):
            cents = min(wager["minimum_cents"] * random.choice(STAKES), wager["maximum_cents"])
            return {"type": "bet", "wager": wager["wager"], "cents": cents}
    return {"type": "deal"}


class Player:
    """Connected by WebSocket, and watching its table, as a browser is."""

    async def join(self, port, game):
        http = self.http = Http(port)
        http.token = (await http.post("/api/guests", {}))["token"]
        self.state = await http.post(f"/api/games/{game}/seat", {})
        http.close()
        self.socket = await connect(
            f"ws://127.0.0.1:{port}/api/ws",
            additional_headers={"authorization": f"Bearer {http.token}"},
            compression=None,
            ping_interval=None,
            open_timeout=120,
            proxy=None,
        )
        self.changed, self.answer = asyncio.Event(), None
        self.reader = asyncio.create_task(self._read())
        await self.socket.send(to_json({"type": "watch", "table": self.state["id"]}), text=True)

    async def _read(self):
        while True:
            message = from_json(await self.socket.recv(decode=False))
            if message["type"] in ("table", "done"):
                self._see(message["table"])
            if message["type"] in ("done", "error"):
                self.answer.set_result(message)

    def _see(self, state):
        if state["view"]["version"] >= self.state["view"]["version"]:
            self.state = state
            self.changed.set()

    async def play(self, tally, think_seconds, over_http):
        while tally.running:
            self.changed.clear()
            if think_seconds and next_move(self.state["view"]):
                await asyncio.sleep(random.uniform(0, 2 * think_seconds))
            if not tally.running:
                break
            if move := next_move(self.state["view"]):
                await self.act(move, tally, over_http)
            else:
                await self.changed.wait()
        self.http.close()

    async def act(self, move, tally, over_http):
        table, name = self.state["id"], f"{random.getrandbits(96):024x}"
        token = self.state["view"]["you"]["token"]
        order = {"id": name, "token": token, "action": move, "client_seed": name}
        started = time.perf_counter()
        if over_http:
            answer = await self.http.post(f"/api/tables/{table}/actions", order)
            self._see(answer.get("table", self.state))
        else:
            self.answer = asyncio.get_running_loop().create_future()
            await self.socket.send(to_json({"type": "act", "table": table, **order}), text=True)
            answer = await self.answer
        if "error" in answer:
            tally.refused += 1
            return
        tally.latencies.append(time.perf_counter() - started)
        tally.rounds.update(
            (table, e["round"]) for e in answer["events"] if e["type"] == "round_ended"
        )

    async def leave(self):
        self.reader.cancel()
        with suppress(asyncio.CancelledError):
            await self.reader
        await self.socket.close()
