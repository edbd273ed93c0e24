from contextlib import closing

import pytest

from housepoker.ledger.database import Database
from tests.server.databases import cluster, db  # noqa: F401


@pytest.fixture
def database(db):  # noqa: F811
    with closing(Database(db, create=True)) as opened:
        opened.upgrade()
        yield opened
