import asyncio
import threading

from sqlalchemy import select

from housepoker.errors import InputError
from housepoker.ledger import schema
from housepoker.ledger.book import CASHIER, Book, Entry
from housepoker.ledger.errors import DatabaseError, RowError
from housepoker.ledger.writer import Writer


class Teller:
    def __init__(self):
        self.book, self.commit_fails = Book(), False

    def begin(self, tx):
        self.tx = tx

    def read_ahead(self, keys):
        self.keys = keys

    def finish(self):
        self.book.store(self.tx)
        if self.commit_fails:
            self.commit_fails = False
            raise DatabaseError("the disk is full")

    def committed(self):
        return lambda: None

    def forget(self):
        self.book = Book()


def pay(cents, then=None):
    def job(teller):
        teller.book.post(teller.tx, Entry(CASHIER, "wallet:1", cents, "USD", "refill"), 0)
        if then:
            raise then
        return balance(teller)

    return job


def balance(teller):
    return teller.book.balance(teller.tx, "wallet:1", "USD")


def refuse(teller):
    raise InputError("no")


def run_together(database, *jobs):
    """The results of jobs that all wait for one transaction, and the sizes of the commits."""
    writer, commits = Writer(database, Teller()), []
    writer.on_commit = commits.append
    begun, queued = threading.Event(), threading.Event()

    async def main():
        writer.start()
        gate = asyncio.create_task(writer.run(lambda _: (begun.set(), queued.wait()), writes=False))
        await asyncio.to_thread(begun.wait)
        results = asyncio.gather(
            *(
                writer.run(job, writes=job is not balance, looks_up=getattr(job, "key", None))
                for job in jobs
            ),
            return_exceptions=True,
        )
        await asyncio.sleep(0)
        queued.set()
        await asyncio.gather(gate, writer.stop())
        return await results

    results = [type(r) if isinstance(r, Exception) else r for r in asyncio.run(main())]
    with database.read() as tx:
        stored = [row.cents for row in tx.rows(select(schema.entries).order_by("id"))]
    return results, commits, stored


def test_waiting_jobs_share_a_commit(database):
    assert run_together(database, pay(1), refuse, pay(2)) == ([1, InputError, 3], [3], [1, 2])


def test_what_jobs_will_look_up_is_known_before_the_first_runs(database):
    def seeking(key):
        def job(teller):
            return teller.keys

        job.key = key
        return job

    results, _, _ = run_together(database, seeking("a"), pay(1), seeking("b"))
    assert results == [["a", "b"], 1, ["a", "b"]]


def test_a_job_that_fails_half_way_is_undone_alone(database):
    jobs = pay(1), pay(10, InputError("late")), pay(2), pay(20, KeyError()), pay(4)
    assert run_together(database, *jobs) == ([1, InputError, 3, KeyError, 7], [3], [1, 2, 4])


def test_a_row_that_the_database_refuses_costs_only_its_own_job(database):
    results, _, stored = run_together(database, pay(1), pay(0), pay(2))
    assert (results, stored) == ([1, RowError, 3], [1, 2])


def test_when_the_commit_fails_nobody_hears_of_what_it_held(database):
    def fill_disk(teller):
        teller.commit_fails = True

    results, commits, stored = run_together(database, pay(5), balance, fill_disk)
    assert (results, commits, stored) == ([DatabaseError, 0, DatabaseError], [], [])


def test_a_job_that_nobody_waits_for_any_more_is_dropped(database, monkeypatch):
    writer, begun, thawed = Writer(database, Teller()), threading.Event(), threading.Event()

    async def main():
        writer.start()
        stuck = asyncio.create_task(writer.run(lambda _: (begun.set(), thawed.wait())))
        await asyncio.to_thread(begun.wait)
        monkeypatch.setattr("housepoker.ledger.writer.WAIT_SECONDS", 0.01)
        (result,) = await asyncio.gather(writer.run(pay(5)), return_exceptions=True)
        thawed.set()
        await asyncio.gather(stuck, writer.stop())
        return result

    assert "has not answered" in str(asyncio.run(main()))
    with database.read() as tx:
        assert tx.rows(select(schema.entries)) == []
