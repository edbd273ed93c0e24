from contextlib import ExitStack

import pytest

from tests.server.client import Client, operator_of
from tests.server.databases import KINDS, cluster, db, new_database  # noqa: F401
from tests.server.forked import ForkedServer


@pytest.fixture(scope="session", params=KINDS)
def casino(request, tmp_path_factory):
    """One server for the tests that need none of their own. Its books are audited at the end."""
    folder = tmp_path_factory.mktemp("casino")
    options = ["--turn-seconds", 3600, "--log-level", "debug", "--allow-host", "casino.example"]
    with ForkedServer(
        folder, new_database(request, folder), options=options, rigged=True
    ) as server:
        yield server
        server.check_books()


@pytest.fixture(scope="session")
def operator(casino):
    return operator_of(casino)


@pytest.fixture
def guest(casino):
    return lambda **wishes: Client.guest(casino, **wishes)


@pytest.fixture
def serve(tmp_path):
    """Starts a server of the test's own."""
    with ExitStack() as stack:

        def start(location=None, *options, **settings):
            server = ForkedServer(tmp_path, location, options=options, **settings)
            return stack.enter_context(server)

        yield start
