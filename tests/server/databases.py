"""Fixtures that give a test an empty database of each kind."""

import os
import shutil

import pytest

from tests.marks import slow_but
from tests.server.harness import Postgres

KINDS = ["sqlite", "postgres"]
# For a test that runs no statement which others do not run on PostgreSQL.
mostly_sqlite = pytest.mark.parametrize(
    "db", ["sqlite", pytest.param("postgres", marks=pytest.mark.exhaustive)], indirect=True
)
# For a test whose servers take long to start: the everyday run tries one kind, and CI both.
sqlite_first = pytest.mark.parametrize("db", slow_but(KINDS, "sqlite"), indirect=True)
postgres_first = pytest.mark.parametrize("db", slow_but(KINDS, "postgres"), indirect=True)


def new_cluster():
    if Postgres.programs() is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("PostgreSQL's initdb is not installed")
    return Postgres(_memory())


def _memory():
    """Each database is 300 files, which some disks take a second to remove."""
    folder = "/dev/shm"
    return folder if os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > 2**32 else None


def new_database(request, folder):
    if request.param == "sqlite":
        return str(folder / "casino.db")
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture(scope="session")
def cluster():
    with new_cluster() as running:
        yield running


@pytest.fixture(params=KINDS)
def db(request, tmp_path):
    return new_database(request, tmp_path)
