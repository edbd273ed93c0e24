"""One caller loops each route on 50 connections, while another player's actions are timed.

The server has its usual limits. The caller is an operator, who reaches every route, with 200 rounds
of history and a Pai Gow hand in play. It ignores refusals, and calls again at once.
"""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import suppress
from statistics import median, quantiles

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from benches.server.clients import Player, Tally
from tests.server.client import PASSWORD, Client, request

CONNECTIONS = 50
TARGET = 5
PAUSE_SECONDS = 0.03
"""Between the timed player's actions, which keeps them within the limit of rate."""
NAME = "Greedy"


def prepare(server):
    """On a server without limits. Returns the caller's token, and each request by its label."""
    server.add_operator(NAME, PASSWORD)
    caller = Client(server, Client(server).post("/sessions", name=NAME, password=PASSWORD))
    caller.open("pai-gow").deal(500)
    for _ in range(200):
        caller.act("house_way")
        order = caller.order("rebet_and_deal")
        cards = caller.send(order)["table"]["view"]["round"]["hands"][0]["dealt"]
    login = {"name": NAME, "password": PASSWORD}
    bodies = {
        "new_account": login,
        "sign_in": login,
        "act": order,
        "preview": {"front": cards[:2]},
        "say": {"text": "Hello"},
        "report": {"reason": "Too slow"},
        "set_rate": {"rate": "1.1"},
        "drill_hand": {"deal": "rules"},
        "drill_answer": {"cards": cards, "front": cards[:2], "score": True},
        "drill_showdown": {"cards": cards},
        "drill_payment": {"stake_cents": 500, "paid_cents": 475, "score": True},
    }
    known = {"table_id": caller.table, "game": "pai-gow", "base": "EUR", "quote": "USD"}
    requests = {f"GET {path}": (path, None) for path in ("/", "/docs", "/openapi.json", "/none")}
    for path, operations in request(server, "GET", "/openapi.json").json()["paths"].items():
        filled = re.sub(r"{(\w+)}", lambda key: str(known.get(key[1], 1)), path)
        for method, operation in operations.items():
            body = None if method == "get" else bodies.get(operation["operationId"], {})
            requests[f"{method.upper()} {path}"] = f"{filled}?limit=200", body
    requests["WebSocket"] = "/api/ws", {"type": "watch", "table": caller.table}
    # Those that take away the seat and the session come last.
    order = sorted(requests, key=lambda label: (label.startswith("DELETE"), "sessions/" in label))
    return caller.session["token"], {label: requests[label] for label in order}


async def loop_request(port, token, method, path, body, tally, statuses):
    data = b"" if body is None else json.dumps(body).encode()
    # From an address of its own, like another machine's.
    reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=("127.0.0.2", 0))
    while tally.running:
        writer.write(
            f"{method} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {token}\r\n"
            "accept-encoding: gzip\r\ncontent-type: application/json\r\n"
            f"content-length: {len(data)}\r\n\r\n".encode()
            + data
        )
        head = await reader.readuntil(b"\r\n\r\n")
        statuses[head[9:12].decode()] += 1
        if b"chunked" in head:
            while size := int(await reader.readline(), 16):
                await reader.readexactly(size + 2)
            await reader.readline()
        elif length := re.search(rb"content-length: (\d+)", head):
            await reader.readexactly(int(length[1]))
    writer.close()


async def loop_socket(port, token, _method, path, body, tally, statuses):
    headers = {"authorization": f"Bearer {token}"}
    url = f"ws://127.0.0.1:{port}{path}"
    while tally.running:
        with suppress(ConnectionClosed):
            async with connect(url, additional_headers=headers, proxy=None, open_timeout=60) as ws:
                while tally.running:
                    await ws.send(json.dumps(body))
                    statuses[json.loads(await ws.recv())["type"]] += 1


async def time_actions(player, seconds):
    tally, until = Tally(), time.monotonic() + seconds
    while time.monotonic() < until:
        cents = 500 + len(tally.latencies) % 2
        await player.act({"type": "bet", "cents": cents}, tally, over_http=True)
        await asyncio.sleep(PAUSE_SECONDS)
    assert not tally.refused
    return tally.latencies


async def run(server, token, requests, seconds):
    player = Player()
    await player.join(server.port, "pai-gow-ez")
    await time_actions(player, 1)
    print(f"Another player's action while one caller loops on {CONNECTIONS} connections:")
    print(f"{'':58} quiet ms   median    p90    answers")
    ratios = {}
    for label, (path, body) in requests.items():
        quiet = await time_actions(player, seconds / 3)
        tally, statuses, method = Tally(), Counter(), label.split()[0]
        loop = loop_socket if method == "WebSocket" else loop_request
        arguments = server.port, token, method, path, body, tally, statuses
        callers = asyncio.gather(*(loop(*arguments) for _ in range(CONNECTIONS)))
        busy = await time_actions(player, seconds)
        tally.running = False
        await callers
        ratios[label] = median(busy) / median(quiet)
        tail = quantiles(busy, n=10)[-1] / quantiles(quiet, n=10)[-1]
        figures = f"{median(quiet) * 1000:8.1f} {ratios[label]:7.1f}x {tail:5.1f}x"
        print(f"{label:58} {figures}    {dict(statuses)}", flush=True)
    worst = max(ratios, key=ratios.get)
    print(
        f"The worst median is {ratios[worst]:.1f}x, for {worst}; the target is {TARGET}x at most."
    )
    await player.leave()
