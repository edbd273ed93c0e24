import asyncio

import pytest

from housepoker.ledger.database import Database
from housepoker.server.casino import Casino
from housepoker.server.settings import Settings


@pytest.mark.parametrize("turns", range(4))
def test_a_health_check_that_is_just_being_answered_can_be_cancelled(tmp_path, turns):
    """If it could not, the chore that repeats it would keep the server from stopping."""

    async def race():
        casino = Casino(Database(str(tmp_path / "casino.db"), create=True), Settings())
        answer = asyncio.get_running_loop().create_future()
        casino.look = lambda job: answer

        async def chore():
            await casino.check_database()
            await asyncio.sleep(0.1)

        task = asyncio.create_task(chore())
        await asyncio.sleep(0)
        answer.set_result(None)
        for _ in range(turns):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        await casino.close()
        return task.cancelled()

    assert asyncio.run(race())
