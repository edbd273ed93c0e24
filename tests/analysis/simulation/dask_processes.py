"""A real Dask scheduler and workers, each a process of its own on the loopback interface."""

import json
import subprocess
import sys
import time

_NODE = """
import asyncio, json, os, sys

def stay_on_loopback(event, arguments):
    # Dask finds a machine's own address by connecting a socket to a public one.
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise OSError("loopback only")

sys.addaudithook(stay_on_loopback)
options = json.loads(sys.argv[1])
exec(options.pop("setup"))
import distributed

async def main():
    kind = distributed.Worker if "scheduler_ip" in options else distributed.Scheduler
    local = dict(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")
    async with kind(**local, **options) as node:
        print(node.address, flush=True)
        # The pipe closes when the tests end, however they end.
        await asyncio.to_thread(sys.stdin.read)
        os._exit(0)

asyncio.run(main())
"""

NO_HOUSEPOKER = "sys.modules['housepoker'] = None"


class Node:
    def __init__(self, folder, setup, **options):
        self.process = subprocess.Popen(
            [sys.executable, "-c", _NODE, json.dumps({"setup": setup, **options})],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self._address = None

    @property
    def address(self):
        """Waits until the node is up."""
        self._address = self._address or self.process.stdout.readline().strip()
        assert self._address, "the node did not start"
        return self._address

    def kill(self):
        self.process.kill()
        with self.process:
            pass


class Processes:
    """Nodes that end with the `with` block."""

    def __init__(self, folder):
        self.folder, self.nodes = folder, []

    def scheduler(self):
        self.nodes.append(Node(self.folder, NO_HOUSEPOKER))
        return self.nodes[-1]

    def worker(self, scheduler, name, setup="", threads=1):
        terms = {"name": name, "nthreads": threads, "local_directory": str(self.folder)}
        self.nodes.append(Node(self.folder, setup, scheduler_ip=scheduler.address, **terms))
        return self.nodes[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
