"""What runs on a cluster's workers. Only text and numbers travel, in either direction."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import lru_cache, partial
from threading import Lock
from time import perf_counter
from typing import Any

from housepoker import _core
from housepoker.analysis.simulation.job import Job
from housepoker.analysis.simulation.tally import Part

_solving = Lock()


def task(job: str, seed: int, simd: str | None, rounds: range) -> Callable[[], Any]:
    """A call of `play`, as Dask is given it.

    Our own function would be pickled by name, which the scheduler would have to import, or as
    bytecode, which crashes another version of Python. So the call travels as text.
    """
    call = "__import__('pkgutil').resolve_name(function)(version, order)"
    order = json.dumps([job, seed, simd, rounds.start, len(rounds)])
    names = {"function": f"{__name__}:play", "version": _core.__version__, "order": order}
    return partial(eval, call, names)


def play(version: str, order: str) -> tuple[str | None, str]:
    """Why this worker cannot play, or else its answer."""
    from distributed import get_worker

    if version != _core.__version__:
        raise ImportError(f"a worker has housepoker {_core.__version__}, not {version}")
    worker = get_worker()
    try:
        return None, _play(worker.state.nthreads, *json.loads(order))
    except Exception as error:
        cause = str(error) or type(error).__name__
        return f"{worker_name(worker.address, worker.name)} cannot play: {cause}", ""


def worker_name(address: str, name: object) -> str:
    return f"worker {address}" if name == address else f"worker {str(name)[:100]!r} at {address}"


def _play(
    threads: int, job: str, seed: int, simd: str | None, first_round: int, rounds: int
) -> str:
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
