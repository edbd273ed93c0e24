"""The casino under load, beside a bare FastAPI route that commits one row.

    python -m benches.server_load [--postgres] [--players 1000] [--seconds 5] [--repeats 3]
    python -m benches.server_load --greedy [ROUTE] [--postgres] [--seconds 5]

Players are spread evenly over the presets, and fill the shared tables. The server, the database
and this load generator share the machine. Every commit on both sides is flushed to disk.
"""

import argparse
import asyncio
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import psutil
import uvloop

from benches.server import greedy
from benches.server.clients import Player, Tally, post_rows
from benches.server.lengthen import count_rounds, lengthen
from housepoker.rules import preset_names
from tests.server.harness import Postgres, Server, free_port, wait_for

WARM_UP_SECONDS = 1
THINK_SECONDS = 2


class Sample(NamedTuple):
    per_second: float
    cpu_microseconds: float
    rounds_per_second: float
    latencies: list


async def measure(process, tally, tasks, seconds, wake=lambda: None):
    """From a standstill to a standstill, so that nothing is counted that was begun before."""
    cpu, started = sum(process.cpu_times()[:2]), time.perf_counter()
    running = asyncio.gather(*tasks)
    await asyncio.sleep(seconds)
    tally.running = False
    wake()
    await running
    took, done = time.perf_counter() - started, len(tally.latencies)
    cpu = sum(process.cpu_times()[:2]) - cpu
    assert tally.refused <= done / 100, f"{tally.refused} actions were refused"
    return Sample(done / took, cpu / done * 1e6, len(tally.rounds) / took, tally.latencies)


class Bench:
    def __init__(self, options, server, bare, bare_port):
        self.options, self.server, self.bare_port = options, server, bare_port
        self.casino_process = psutil.Process(server.process.pid)
        self.bare_process = psutil.Process(bare.pid)
        self.players = [Player() for _ in range(options.players)]

    async def join(self):
        joining = list(zip(self.players, cycle(preset_names())))
        for start in range(0, len(joining), 50):
            group = joining[start : start + 50]
            await asyncio.gather(*(player.join(self.server.port, game) for player, game in group))

    async def play(self, seconds, think_seconds=0, *, over_http=False):
        def wake():
            for player in self.players:
                player.changed.set()

        tally = Tally()
        tasks = [player.play(tally, think_seconds, over_http) for player in self.players]
        return await measure(self.casino_process, tally, tasks, seconds, wake)

    async def post(self, path, seconds):
        tally = Tally()
        tasks = [post_rows(self.bare_port, path, tally) for _ in range(64)]
        return await measure(self.bare_process, tally, tasks, seconds)

    async def side_by_side(self, path):
        """In turns, so that a change in the machine's speed falls on all. Returns the speeds."""
        seconds, samples = self.options.seconds, {"bare route": [], "WebSocket": [], "HTTP": []}
        for _ in range(self.options.repeats):
            samples["bare route"].append(await self.post(path, seconds))
            samples["WebSocket"].append(await self.play(seconds))
            samples["HTTP"].append(await self.play(seconds, over_http=True))
        for name, taken in samples.items():
            show(name, taken)
        return {name: median(s.per_second for s in taken) for name, taken in samples.items()}

    async def run(self):
        idle = self.casino_process.memory_info().rss
        await self.join()
        await self.play(WARM_UP_SECONDS)
        trials = {path: await self.post(path, 2) for path in ("/loop", "/threads")}
        path = max(trials, key=lambda path: trials[path].per_second)
        print(*(f"{p} {s.per_second:,.0f}/s" for p, s in trials.items()), sep=", ", end=": ")
        print(f"the yardstick is {path}")

        print(f"{len(self.players):,} players, who think {THINK_SECONDS} s on average:")
        show("WebSocket", [await self.play(2 * self.options.seconds, THINK_SECONDS)])
        print("The same, acting as fast as they are answered:")
        short = await self.side_by_side(path)
        rounds = count_rounds(self.server.db)
        audit = await asyncio.to_thread(self.server.audit)
        assert audit["clean"], audit["problems"]
        await asyncio.to_thread(lengthen, self.server.db, 10)
        print(f"With {count_rounds(self.server.db):,} rounds of history in place of {rounds:,}:")
        await self.play(WARM_UP_SECONDS)
        long = await self.side_by_side(path)

        memory = self.casino_process.memory_info().rss
        print(f"Server memory: {idle / 2**20:.0f} MiB idle, {memory / 2**20:.0f} MiB at the end")
        for way in ("WebSocket", "HTTP"):
            ratios = (speeds[way] / speeds["bare route"] for speeds in (short, long))
            print("{} / bare route: {:.2f}, and {:.2f} with the long history".format(way, *ratios))
            print(f"{way}, long history / short: {long[way] / short[way]:.2f}")
        await asyncio.gather(*(player.leave() for player in self.players))


def show(label, samples):
    speed, cpu, rounds = (median(sample[field] for sample in samples) for field in range(3))
    cuts = quantiles([latency for sample in samples for latency in sample.latencies], n=100)
    latency = ", ".join(f"p{cut} {cuts[cut - 1] * 1000:.1f}" for cut in (50, 90, 99))
    played = f"{rounds:,.0f} rounds/s, " if rounds else ""
    print(f"  {label:10} {speed:6,.0f} actions/s, {played}{cpu:.0f} µs CPU each; ms: {latency}")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--postgres", action="store_true", help="use a throw-away cluster")
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--folder", help="for the databases; it should be on a real disk")
    parser.add_argument(
        "--greedy",
        nargs="?",
        const="",
        metavar="ROUTE",
        help="time a player while another loops each route, or those that match this pattern",
    )
    options = parser.parse_args()
    psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (2 * options.players + 1000,) * 2)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=options.folder)))
        casino_db, bare_db = None, str(folder / "bare.db")
        if options.postgres:
            cluster = stack.enter_context(Postgres(options.folder))
            casino_db, bare_db = cluster.new_database(), cluster.new_database()
        patient = ["--turn-seconds", 3600, "--idle-seconds", 3600, "--starting-balance", 10**6]
        if options.greedy is not None:
            with Server(folder, casino_db, options=patient) as server:
                token, requests = greedy.prepare(server)
            chosen = {key: requests[key] for key in requests if re.search(options.greedy, key)}
            with Server(folder, casino_db, options=patient, rate_limits=True) as server:
                uvloop.run(greedy.run(server, token, chosen, options.seconds))
            return
        server = stack.enter_context(Server(folder, casino_db, options=patient))
        script, port = Path(__file__).with_name("server") / "bare.py", free_port()
        bare = stack.enter_context(subprocess.Popen([sys.executable, script, bare_db, str(port)]))
        stack.callback(bare.terminate)
        wait_for(lambda: is_listening(port))
        print("PostgreSQL" if options.postgres else "SQLite")
        uvloop.run(Bench(options, server, bare, port).run())


if __name__ == "__main__":
    main()
