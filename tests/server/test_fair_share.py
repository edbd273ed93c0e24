"""On a clock of the test's own, so that nothing here depends on the machine's speed."""

import asyncio
import selectors

import pytest

from housepoker.server.errors import Refusal
from housepoker.server.fair_share import FairShare, end_turn


class Machine(asyncio.SelectorEventLoop):
    """Time passes only in `work` and in waits, which take no real time."""

    def __init__(self):
        self.now = self.used = 0.0
        selector = selectors.SelectSelector()
        selector.select = lambda seconds: setattr(self, "now", self.now + seconds) or []
        super().__init__(selector)
        self.share = FairShare(enabled=True, used=lambda: self.used)

    def time(self):
        return self.now

    async def call(self, caller, cost=0.0, wait=0.0):
        """When the call began, or `None` if it was refused."""
        try:
            async with self.share.turn(caller):
                began = self.now
                await asyncio.sleep(wait)
                self.now, self.used = self.now + cost, self.used + cost
                return began
        except Refusal:
            return None

    def together(self, *calls):
        return self.run_until_complete(asyncio.gather(*map(self.create_task, calls)))


@pytest.fixture
def machine():
    loop = Machine()
    yield loop
    loop.close()


@pytest.mark.parametrize("cost", [0.005, 0.1])
def test_fifty_connections_get_a_tenth_of_the_processor(machine, cost):
    async def loop():
        while machine.now < 30:
            await machine.call("greedy", cost)

    async def other():
        waits = []
        while machine.now < 30:
            await asyncio.sleep(1)
            asked = machine.now
            waits.append(await machine.call("ann") - asked)
        return max(waits)

    longest, *_ = machine.together(other(), *(loop() for _ in range(50)))
    assert longest == 0
    assert machine.used == pytest.approx(0.5 + machine.now / 10, abs=2 * cost)


def test_requests_that_never_wait_leave_gaps_for_others(machine):
    async def call():
        async with machine.share.turn("greedy"):
            machine.now, machine.used = machine.now + 0.01, machine.used + 0.01
            return machine.now

    ends = machine.together(*(call() for _ in range(3)))
    assert ends == pytest.approx([0.01, 0.05, 0.09])


def test_a_request_waits_ten_seconds_at_most_for_its_turn(machine):
    calls = (machine.call("ann", wait=4) for _ in range(4))
    assert machine.together(*calls) == pytest.approx([0, 4, 8, None], abs=0.01)
    assert machine.together(machine.call("ann")) == pytest.approx([12], abs=0.01)


def test_waiting_is_free_and_one_rest_is_two_seconds_at_most(machine):
    calls = machine.call("ann", wait=1), machine.call("ann", 3), machine.call("ann")
    assert machine.together(*calls) == pytest.approx([0, 1, 1 + 3 + 2], abs=0.01)


def test_a_turn_that_only_waits_can_be_ended_early(machine):
    async def patient():
        async with machine.share.turn("ann"):
            end_turn()
            await asyncio.sleep(60)

    assert machine.together(patient(), machine.call("ann")) == [None, 0.001]
