"""Bots that play at random through lost connections, and keep all that they were told."""

import asyncio
import json
import random
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.server.client import new_id

# Enough to keep rounds moving, while every control is still used.
WEIGHTS = {"deal": 40, "rebet_and_deal": 15, "raise": 8, "accept_bank": 8, "house_way": 10}
LOST = (OSError, WebSocketException, TimeoutError)


class Bot:
    def __init__(self, client, servers, seed):
        self.client, self.servers, self.random = client, servers, random.Random(seed)
        self.player, self.table = client.player["id"], client.table
        self.acknowledged, self.refused, self.heard = {}, set(), []
        self.repeats = self.drops = 0
        self.pending = self.state = None
        self.version = 0
        self.stopping = False

    async def run(self):
        """Until told to stop, and then until the last action's fate is known."""
        while self.pending or not self.stopping:
            server = self.random.choice(self.servers)
            with suppress(*LOST):
                async with connect(
                    server.socket_url, additional_headers=self.client.headers, proxy=None
                ) as socket:
                    await self._play(socket, server)
            await asyncio.sleep(0.1)

    async def _play(self, socket, server):
        await socket.send(json.dumps({"type": "watch", "table": self.table}))
        if (await self._hear(socket, ("table", "error")))["type"] == "error":
            return
        while self.pending or not self.stopping:
            if not self.pending and not self.state["view"]["you"]:
                with suppress(Exception):
                    await asyncio.to_thread(self.client.at(server).join, self.client)
                return
            self.pending = self.pending or self._choose()
            if not self.pending:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._hear(socket, ("table",)), 0.5)
                continue
            await socket.send(json.dumps(self.pending))
            if self.random.random() < 0.03:
                self.drops += 1
                await asyncio.sleep(self.random.uniform(0, 0.01))
                socket.transport.abort()
                return
            self._settle(await asyncio.wait_for(self._hear(socket, ("done", "error")), 60))
            await asyncio.sleep(self.random.uniform(0, 0.06))

    def _settle(self, answer):
        assert answer["id"] == self.pending["id"]
        if answer["type"] == "done":
            self.acknowledged[answer["id"]] = answer["version"]
            self.repeats += answer["repeat"]
        elif answer["error"]["code"] == "unavailable":
            return
        else:
            assert answer["error"]["code"] not in ("fault", "id_reused", "invalid"), answer
            self.refused.add(answer["id"])
        self.pending = None

    async def _hear(self, socket, kinds):
        while True:
            message = json.loads(await socket.recv())
            self.heard.append(message)
            if message["type"] in ("table", "done"):
                self.state = message["table"]
                version = self.state["view"]["version"]
                assert version >= self.version, "the table went back on what it had shown"
                self.version = version
            if message["type"] in kinds:
                return message

    def _choose(self):
        view = self.state["view"]
        actions = [c["action"] for c in view["choices"] if c["action"]["type"] != "leave"]
        # If every seat sits out, the table waits for nobody.
        waiting = view["waiting"]["seats"]
        if (waiting and view["you"]["seat"] not in waiting) or not actions:
            return None
        weights = [
            WEIGHTS.get(a["type"], 15 if a.get("wager") == "progressive" else 1) for a in actions
        ]
        return {
            "type": "act",
            "table": self.table,
            "id": new_id(),
            "token": view["you"]["token"],
            "action": self.random.choices(actions, weights)[0],
            "client_seed": new_id(),
        }
