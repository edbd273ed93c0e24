from contextlib import closing

from housepoker.ledger.database import Database
from housepoker.server.storage.action_log import ActionKey, ActionLog, Done


def test_actions_read_together_are_each_recalled_by_their_own_key(db):
    first, second, third = (Done(1, version, "digest") for version in (1, 2, 3))
    keys = [ActionKey(*key) for key in ((1, "new"), (1, "a"), (2, "a"), (2, "b"), (1, "a"))]
    with closing(Database(db, create=True)) as database:
        database.upgrade()
        with database.connect() as connection:
            with database.transaction(connection, write=True) as tx:
                log = ActionLog(tx)
                log.remember(keys[1], first)
                log.remember(keys[3], second)
            with database.transaction(connection, write=True) as tx:
                log = ActionLog(tx)
                log.read(keys)
                assert [log.recall(key) for key in keys] == [None, first, None, second, first]
                log.remember(keys[0], third)
                log.read(keys)
                assert log.recall(keys[0]) == third
                assert ActionLog(tx).recall(keys[3]) == second
