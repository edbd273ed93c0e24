import asyncio

import pytest

from housepoker.ledger.writer import within


@pytest.mark.parametrize("turns", range(4))
def test_a_wait_that_is_just_being_answered_can_be_cancelled(turns):
    """If it could not, a chore that repeats it would keep the server from stopping."""

    async def race():
        answer = asyncio.get_running_loop().create_future()

        async def chore():
            await within(5, answer)
            await asyncio.sleep(0.1)

        task = asyncio.create_task(chore())
        await asyncio.sleep(0)
        answer.set_result(None)
        for _ in range(turns):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        return task.cancelled()

    assert asyncio.run(race())
