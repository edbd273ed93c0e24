"""A real Dask scheduler and workers, each a process of its own on the loopback interface."""

import asyncio
import logging
import os
import sys
import time
import types

from tests.forks import forking_context

# Importing Dask takes longer than most of the tests, so nodes are forked from a process that has.
_CONTEXT = forking_context("distributed", "distributed.http.routing", "numpy")


def without_housepoker():
    # The fork server may have loaded parts of it for other tests.
    for name in [name for name in sys.modules if name.startswith("housepoker.")]:
        del sys.modules[name]
    sys.modules["housepoker"] = None


def with_old_housepoker():
    without_housepoker()
    sys.modules["housepoker"] = types.ModuleType("housepoker")
    sys.modules["housepoker"].__version__ = "0.0.1"


def noting_each_solve():
    from housepoker import _core

    def noted(*arguments, solve=_core.solve_stud, **options):
        with open("solves", "a") as notes:  # noqa: PTH123
            print(os.getpid(), file=notes)
        return solve(*arguments, **options)

    _core.solve_stud = noted


def _stay_on_loopback(event, arguments):
    # Dask may look for a machine's own address by connecting a socket to a public one.
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise OSError("loopback only")


def _serve(pipe, folder, setup, options):
    import distributed

    async def main():
        kind = distributed.Worker if "scheduler_ip" in options else distributed.Scheduler
        unwatched = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
        async with kind(host="127.0.0.1", port=0, **unwatched, **options) as node:
            pipe.send(node.address)
            # The pipe closes when the tests end, however they end.
            await asyncio.to_thread(pipe.poll, None)
            os._exit(0)

    sys.addaudithook(_stay_on_loopback)
    logging.disable()
    os.chdir(folder)
    if setup:
        setup()
    asyncio.run(main())


class Node:
    """A node that is up."""

    def __init__(self, folder, setup, **options):
        self._pipe, theirs = _CONTEXT.Pipe()
        self.process = _CONTEXT.Process(target=_serve, args=(theirs, folder, setup, options))
        self.process.daemon = True
        self.process.start()
        theirs.close()
        self.address = self._pipe.recv()

    def kill(self):
        self.process.kill()
        self.process.join()


class Processes:
    """Nodes that end with the `with` block."""

    def __init__(self, folder):
        self.folder, self.nodes = folder, []

    def scheduler(self):
        self.nodes.append(Node(self.folder, without_housepoker))
        return self.nodes[-1]

    def worker(self, scheduler, name, setup=None, threads=1):
        terms = {"name": name, "nthreads": threads, "local_directory": str(self.folder)}
        self.nodes.append(Node(self.folder, setup, scheduler_ip=scheduler.address, **terms))
        return self.nodes[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
