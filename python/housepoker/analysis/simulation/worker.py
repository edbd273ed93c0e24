"""What runs on a cluster's workers. Only text and numbers travel, in either direction."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from time import perf_counter
from typing import Any

from housepoker import _core
from housepoker.analysis.simulation.job import Job
from housepoker.analysis.simulation.tally import Part

_solving = Lock()


def portable_task() -> Callable[..., tuple[str | None, str]]:
    """The function that Dask is given. It returns why the worker is refused, or else `play`'s text.

    Being local, it is pickled by value, and it names nothing outside itself. So it runs, and can
    say what is wrong, where housepoker is missing or is another version.
    """

    def housepoker_task(
        version: str, *order: Any, dask_worker: Any = None
    ) -> tuple[str | None, str]:
        from importlib import import_module

        worker = dask_worker or import_module("distributed").get_worker()
        name = f"worker {worker.address}"
        if worker.name != worker.address:
            name = f"worker {str(worker.name)[:100]!r} at {worker.address}"
        fix = f"; install housepoker {version} there and restart it, or stop it"
        try:
            found = getattr(import_module("housepoker"), "__version__", "of an unknown version")
        except Exception as error:
            if isinstance(error, ModuleNotFoundError) and error.name == "housepoker":
                return f"{name} has no housepoker{fix}", ""
            return f"{name} cannot import housepoker ({error!r}){fix}", ""
        if found != version:
            return f"{name} has housepoker {found}, not {version}{fix}", ""
        if not order:
            return None, ""
        try:
            home = import_module("housepoker.analysis.simulation.worker")
            return None, home.play(*order, worker.state.nthreads)
        except Exception as error:
            return f"{name} cannot play: {error or type(error).__name__}", ""

    return housepoker_task


def play(job: str, seed: int, simd: str | None, first_round: int, rounds: int, threads: int) -> str:
    """A part and the seconds that it took, as JSON. `threads` are for solving; one plays."""
    with _solving:
        simulator = _simulator(job, threads)
    started = perf_counter()
    part = Part.play(simulator, seed, first_round, rounds, 1, simd)
    return json.dumps([part, perf_counter() - started], separators=(",", ":"))


def read_answer(answer: str) -> tuple[Part, float]:
    part, seconds = json.loads(answer)
    return Part(*part), seconds


@lru_cache(maxsize=4)
def _simulator(job: str, threads: int) -> _core.Simulator:
    return Job.from_dict(json.loads(job)).simulator(threads)
