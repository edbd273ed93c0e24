"""Group commit: the jobs that wait together share one transaction, and one write to disk.

A job is all or nothing, and is answered only after the commit. One that raises before it has
changed anything is simply refused. If it raises later, the transaction is rolled back and the
others run again without it, so a job must have no effect outside its transaction. One whose caller
has stopped waiting is dropped, unless it has begun.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, Generic, Protocol, TypeVar

from sqlalchemy import Connection

from housepoker.errors import HousePokerError
from housepoker.ledger.database import WAIT_SECONDS, Database
from housepoker.ledger.errors import DatabaseError, RowError
from housepoker.ledger.transaction import Transaction

MAX_BATCH = 256
"""Under load, more jobs share each table's row and messages. Beyond this, they only wait longer."""
MAX_WAITING = 10_000

Announcement = Callable[[], None]


class Clerk(Protocol):
    """What jobs work through. It may remember what it has read, until told to forget."""

    def begin(self, tx: Transaction) -> None: ...

    def read_ahead(self, keys: list[Any]) -> None:
        """Fetch together what the transaction's jobs have said that they will look up."""

    def finish(self) -> None:
        """The last writes before the commit."""

    def committed(self) -> Announcement:
        """Return what tells the world; it runs on the event loop, before any job's answer."""

    def forget(self) -> None:
        """The transaction was rolled back, or its fate is unknown."""


C = TypeVar("C", bound=Clerk)
T = TypeVar("T")


@dataclass(slots=True)
class _Job:
    work: Callable[[Any], Any]
    writes: bool
    future: asyncio.Future[Any] | None = None
    looks_up: object = None
    result: Any = None
    error: BaseException | None = None


class _HalfDoneError(Exception):
    """A job failed after it had changed something."""


async def within(seconds: float, answer: Awaitable[T]) -> T:
    """The thread that asks the database may be stuck, but no caller is."""
    try:
        # Not wait_for, which in Python 3.11 can swallow the cancellation that stops the server.
        async with asyncio.timeout(seconds):
            return await answer
    except TimeoutError:
        raise DatabaseError(f"the database has not answered for {seconds} s") from None


class Writer(Generic[C]):
    def __init__(self, database: Database, clerk: C) -> None:
        self.on_commit: Callable[[int], None] = lambda jobs: None
        self._database = database
        self._clerk = clerk
        self._connection: Connection | None = None
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def run_now(self, work: Callable[[C], T]) -> T:
        """For a program with no event loop, or before `start`."""
        job = _Job(work, writes=True)
        self._run([job])
        if job.error:
            raise job.error
        result: T = job.result
        return result

    async def run(
        self, work: Callable[[C], T], *, writes: bool = True, looks_up: object = None
    ) -> T:
        if self._thread is None or self._queue.qsize() > MAX_WAITING:
            raise DatabaseError("the server is too busy, or is stopping")
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.put(_Job(work, writes, future, looks_up))
        return await within(WAIT_SECONDS, future)

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        self._thread = threading.Thread(target=self._serve, args=(loop,), daemon=True)
        self._thread.start()

    async def stop(self) -> None:
        """Finish the jobs that wait, and take no more."""
        thread, self._thread = self._thread, None
        if thread:
            self._queue.put(None)
            await asyncio.to_thread(thread.join)
        self.close()

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(DatabaseError), self._database.explaining():
                connection.close()

    def _serve(self, loop: asyncio.AbstractEventLoop) -> None:
        while True:
            taken = [self._queue.get()]
            with suppress(Empty):
                while len(taken) < MAX_BATCH:
                    taken.append(self._queue.get_nowait())
            if jobs := [job for job in taken if job]:
                loop.call_soon_threadsafe(_answer, jobs, self._run(jobs))
            if taken[-1] is None:
                return

    def _run(self, jobs: list[_Job]) -> list[Announcement]:
        jobs = [job for job in jobs if not (job.future and job.future.cancelled())]
        if not jobs:
            return []
        try:
            self._attempt(jobs)
        except _HalfDoneError as failure:
            self._clerk.forget()
            retries = [[job for job in jobs if job is not failure.args[0]]]
        except Exception as error:
            self._fail(jobs, error)
            if isinstance(error, DatabaseError) and not isinstance(error, RowError):
                # On a full disk, those that only read can still be served.
                retries = [[job for job in jobs if not job.writes]]
            else:
                # A deferred row was at fault, and only running them apart shows whose.
                retries = [[job] for job in jobs]
        else:
            try:
                return [self._clerk.committed()]
            except Exception as error:
                self._fail(jobs, error)
                return []
        return [told for group in retries if len(group) < len(jobs) for told in self._run(group)]

    def _fail(self, jobs: list[_Job], error: Exception) -> None:
        self._clerk.forget()
        self.close()
        for job in jobs:
            job.error = error

    def _attempt(self, jobs: list[_Job]) -> None:
        if self._connection is None or self._connection.invalidated:
            self.close()
            self._connection = self._database.connect()
        writes = any(job.writes for job in jobs)
        with self._database.transaction(self._connection, write=writes) as tx:
            self._clerk.begin(tx)
            self._clerk.read_ahead([job.looks_up for job in jobs if job.looks_up is not None])
            for job in jobs:
                before, job.error = tx.changes, None
                try:
                    with self._database.explaining():
                        job.result = job.work(self._clerk)
                except DatabaseError:
                    raise
                except Exception as error:
                    job.error = error
                    if tx.changes != before or not isinstance(error, HousePokerError):
                        raise _HalfDoneError(job) from None
            self._clerk.finish()
        if tx.changes:
            self.on_commit(len(jobs))


def _answer(jobs: list[_Job], announcements: list[Announcement]) -> None:
    try:
        for announce in announcements:
            announce()
    finally:
        for job in jobs:
            if job.future is None or job.future.done():
                continue
            if job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.result)
