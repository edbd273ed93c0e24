"""Spreading a run's blocks over Dask workers, and taking their counts back in order."""

import json
import logging
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import count, islice, takewhile
from pkgutil import resolve_name
from time import monotonic
from typing import Any
from uuid import uuid4

from housepoker import _core
from housepoker.analysis.simulation import worker
from housepoker.analysis.simulation.connection import CONNECT_SECONDS, Cluster, connected
from housepoker.analysis.simulation.errors import ClusterError
from housepoker.analysis.simulation.job import Job
from housepoker.analysis.simulation.tally import Part

TASKS_PER_THREAD = 4
"""Enough that a worker a few times slower than the rest does not leave them idle."""
MAX_TASKS = 8192
"""In flight, counting those that are done and wait for their turn."""
MAX_HITS = 50_000
"""Wins of a share of the meter that one task should bring back at most."""

_TASK_SECONDS = 0.5
_TASKS_A_SECOND = 200
"""A large cluster gets longer tasks, so that its scheduler sees no more than these."""
_KEYS_A_SECOND = 200_000
"""And so that the client has no more than these to add up."""
_FETCHED_AT_ONCE = 16
_SILENT_SECONDS = 30

log = logging.getLogger("housepoker")


@contextmanager
def spread(
    cluster: Cluster, job: Job[Any], seed: int, guess: Callable[[int], int], simd: str | None
) -> Iterator[Callable[[range], Iterator[Part]]]:
    """A function from rounds to their parts. Leaving the block cancels what is outstanding.

    `guess` gives the meter from which to play, by the first round.
    """
    with connected(cluster) as client:
        tasks = _Tasks(client, (json.dumps(job.to_dict()), seed, simd), guess)
        try:
            tasks.prepare()
            yield tasks.parts
        finally:
            tasks.cancel()


def fitting_blocks(answer: worker.Answer, threads: int) -> float:
    """The size of task that suits a cluster of so many threads, to judge by this answer."""
    rate = min(_TASKS_A_SECOND, _KEYS_A_SECOND / len(answer.tally.counts))
    in_time = max(_TASK_SECONDS, threads / rate) / max(answer.seconds, 1e-6)
    growth = min(in_time, MAX_HITS / max(answer.hits, 1), 64)
    return growth * answer.tally.rounds / _core.BLOCK_ROUNDS


class _Tasks:
    """A window of tasks that slides over the run. Dask replays those of a worker that dies."""

    def __init__(
        self, client: Any, terms: tuple[str, int, str | None], guess: Callable[[int], int]
    ) -> None:
        self._client, self._terms, self._guess = client, terms, guess
        self._address = client.scheduler.address
        self._keys = ((f"housepoker-{token}", n) for token in [uuid4().hex] for n in count())
        self._pending: deque[Any] = deque()
        self._threads: dict[str, int] = {}
        self._counted_at = -float("inf")
        self._noticed = False
        self._blocks = 1.0

    def prepare(self) -> None:
        """Refuse the wrong workers, and have the others solve the game before the clock starts."""
        with self._failures():
            self._count_workers()
            self._check_versions()
            for address in list(self._threads)[:MAX_TASKS]:
                self._submit(range(1), workers=[address], allow_other_workers=True)
            if not self._threads:
                self._submit(range(1))
            while self._pending:
                self._fetch()

    def parts(self, rounds: range) -> Iterator[Part]:
        while rounds or self._pending:
            with self._failures():
                threads = self._count_workers() or 1
                # Tasks shrink towards the end, so that every thread finishes at about one time.
                share = len(rounds) / _core.BLOCK_ROUNDS / threads / 2
                size = int(max(min(self._blocks, max(share, 64)), 1)) * _core.BLOCK_ROUNDS
                while rounds and len(self._pending) < min(TASKS_PER_THREAD * threads, MAX_TASKS):
                    self._submit(rounds[:size])
                    rounds = rounds[size:]
                answers = self._fetch()
            for answer in map(pickle.loads, answers):
                # Workers differ in speed, so one answer moves the size only half of the way.
                self._blocks = (self._blocks + fitting_blocks(answer, threads)) / 2
                yield answer.part

    def cancel(self) -> None:
        """A task that has begun cannot be stopped, but it is short."""
        if self._pending and self._client.status == "running":
            self._client.cancel(list(self._pending))
        self._pending.clear()

    def _submit(self, rounds: range, **where: object) -> None:
        task = worker.task(*self._terms, rounds, self._guess(rounds.start))
        self._pending.append(self._client.submit(task, key=next(self._keys), **where))

    def _check_versions(self) -> None:
        # Every task checks again, so a worker that does not answer now needs no waiting for.
        with suppress(TimeoutError):
            found = self._client.run(
                resolve_name,
                "housepoker:__version__",
                on_error="return",
                callback_timeout=CONNECT_SECONDS,
            )
            if faults := {at: fault for at in found if (fault := _version_fault(found[at]))}:
                known = self._client.scheduler_info(n_workers=-1)["workers"]
                fix = f"install housepoker {_core.__version__} there and restart it, or stop it"
                _refuse(
                    f"{worker.worker_name(at, known.get(at, {}).get('name', at))} {fault}; {fix}"
                    for at, fault in faults.items()
                )

    def _fetch(self) -> list[bytes]:
        """The answer to the oldest task, and to those next after it that are done."""
        client, patience = self._client, 1
        first, *later = islice(self._pending, _FETCHED_AT_ONCE)
        while True:
            try:
                # Not in `gather`: each one that times out leaves a task that prints a traceback.
                if first.status != "finished":
                    first.exception(timeout=1)
                wanted = [first, *takewhile(lambda future: future.done(), later)]
                answers = client.sync(client.gather, wanted, callback_timeout=patience)
                break
            except TimeoutError:
                # If the task is done, it is the transfer that needs more time.
                patience *= 2 if first.done() else 1
                self._notice(self._count_workers())
            except (ImportError, AttributeError, TypeError):
                # A worker has joined that lacks our `play`.
                self._check_versions()
                raise
        _refuse(cause for cause, _ in answers if cause)
        for _ in wanted:
            self._pending.popleft().release()
        return [answer for _, answer in answers]

    def _count_workers(self) -> int:
        """The threads of all workers, who come and go."""
        if monotonic() - self._counted_at > 0.5:
            if self._client.status != "running":
                raise ConnectionError
            self._threads = self._client.nthreads(callback_timeout=_SILENT_SECONDS)
            self._counted_at = monotonic()
        return sum(self._threads.values())

    def _notice(self, threads: int) -> None:
        if not threads and not self._noticed:
            log.warning(
                "The scheduler at %s has no workers. Waiting for one: "
                "start it with `dask worker %s`, or stop with Ctrl-C.",
                *[self._address] * 2,
            )
        self._noticed = not threads

    @contextmanager
    def _failures(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except ClusterError:
            raise
        except KilledWorker as error:
            raise ClusterError(
                "one worker after another died on the same task; the last was "
                f"{error.last_worker.name!r} at {error.last_worker.address}, whose log may say why"
            ) from None
        except Exception as error:
            if isinstance(error, OSError) or self._client.status != "running":
                raise ClusterError(f"lost the Dask scheduler at {self._address}") from None
            if isinstance(error, CancelledError):
                raise ClusterError(f"the cluster at {self._address} cancelled the run") from None
            raise ClusterError(f"the cluster at {self._address} failed: {error!r}") from error


def _version_fault(found: object) -> str | None:
    """What is wrong with a worker, from its version or the error of looking for that."""
    if isinstance(found, ModuleNotFoundError) and found.name == "housepoker":
        return "has no housepoker"
    if isinstance(found, ImportError | AttributeError):
        return f"cannot import housepoker ({found!r})"
    if isinstance(found, str) and found != _core.__version__:
        return f"has housepoker {found}, not {_core.__version__}"
    return None


def _refuse(faults: Iterable[str]) -> None:
    if causes := sorted(set(faults)):
        more = [f"and {len(causes) - 10:,} more"] if len(causes) > 10 else []
        raise ClusterError("\n".join(causes[:10] + more))
