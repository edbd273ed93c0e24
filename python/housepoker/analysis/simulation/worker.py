"""What runs on a cluster's workers. The scheduler sees only text and bytes."""

import gzip
import json
import pickle
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from io import BytesIO
from time import perf_counter
from typing import Any, NamedTuple

from housepoker import _core
from housepoker.analysis.simulation.job import Job, job_from_dict
from housepoker.analysis.simulation.meter import Stretch
from housepoker.analysis.simulation.tally import Part, Tally
from housepoker.forking import module_lock

_solving = module_lock()


class Answer(NamedTuple):
    """A part, as it travels."""

    tally: Tally
    guess_microcents: int
    packed: bytes
    """The stretches, a line each. As a rule the client needs only the first few."""
    hits: int
    seconds: float
    seed: int

    @property
    def part(self) -> Part:
        return Part(self.tally, self.guess_microcents, self._unpack(), self.seed)

    def _unpack(self) -> Iterator[Stretch]:
        with gzip.open(BytesIO(self.packed)) as lines:
            for add, floor, *key in (map(int, line.split()) for line in lines):
                yield add, floor, tuple(key) or None


def task(job: str, seed: int, simd: str | None, rounds: range, guess: int) -> Callable[[], Any]:
    """A call of `play`, as Dask is given it.

    Our own function would be pickled by name, which the scheduler would have to import, or as
    bytecode, which crashes another version of Python. So the call travels as text.
    """
    call = "__import__('pkgutil').resolve_name(function)(version, order)"
    order = json.dumps([job, seed, simd, rounds.start, rounds.stop, guess])
    names = {"function": f"{__name__}:play", "version": _core.__version__, "order": order}
    return partial(eval, call, names)


def play(version: str, order: str) -> tuple[str | None, bytes]:
    """Why this worker cannot play, or else its `Answer`, pickled."""
    from distributed import get_worker

    if version != _core.__version__:
        raise ImportError(f"a worker has housepoker {_core.__version__}, not {version}")
    worker = get_worker()
    try:
        return None, pickle.dumps(answer(worker.state.nthreads, *json.loads(order)))
    except Exception as error:
        cause = str(error) or type(error).__name__
        return f"{worker_name(worker.address, worker.name)} cannot play: {cause}", b""


def worker_name(address: str, name: object) -> str:
    return f"worker {address}" if name == address else f"worker {str(name)[:100]!r} at {address}"


def answer(
    threads: int, job_text: str, seed: int, simd: str | None, start: int, stop: int, guess: int
) -> Answer:
    """`threads` are for solving; one plays."""
    with _solving:
        job, simulator = _prepare(job_text, threads)
    started = perf_counter()
    part = Part.play(job, simulator, seed, range(start, stop), guess, 1, simd)
    lines = [" ".join(map(str, (add, floor, *(key or ())))) for add, floor, key in part.stretches]
    packed = gzip.compress("\n".join(lines).encode(), 3)
    return Answer(part.tally, guess, packed, len(lines), perf_counter() - started, seed)


@lru_cache(maxsize=4)
def _prepare(job_text: str, threads: int) -> tuple[Job[Any], _core.Simulator]:
    job = job_from_dict(json.loads(job_text))
    return job, job.prepare(threads)
