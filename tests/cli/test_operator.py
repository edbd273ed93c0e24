import io

import pytest

from tests.server.client import PASSWORD, Client, refused
from tests.server.forked import ForkedServer
from tests.server.harness import wait_for


@pytest.fixture
def operator(cli, tmp_path, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return cli("operator", *arguments, "--db", tmp_path / "casino.db")

    return run


def test_an_operators_life(operator, tmp_path):
    def sign_in(password):
        return Client(server, Client(server).post("/sessions", name="Pat", password=password))

    add = "add", "Pat", "--password-stdin"
    assert operator(*add, "--currency", "sek", typed=f"{PASSWORD}\r\n").code == 0
    assert operator("list").out == "Pat\n"
    with ForkedServer(tmp_path) as server:
        pat = sign_in(PASSWORD)
        assert pat.player["currency"] == "SEK"
        assert pat.get("/operator/tables") == {"tables": []}
        assert operator("password", "pat", "--password-stdin", typed="another one").code == 0
        wait_for(lambda: pat.raw("GET", "/me").status_code == 401)
        with refused(401, "bad_login"):
            sign_in(PASSWORD)
        pat = sign_in("another one")
        assert operator("remove", "Pat").code == 0
        wait_for(lambda: pat.raw("GET", "/operator/tables").status_code == 401)
        assert sign_in("another one").player["role"] == "player"
        # Whoever took a name first does not get the role by it.
        assert "is taken" in operator(*add, typed=PASSWORD).err
        assert operator("list").out == ""
        server.check_books()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("add", "Pat"), "use --password-stdin"),
        (("add", "Pat", "--password-stdin"), "a password is 8 to 128"),
        (("add", "P" * 25), "a name is 1 to 24"),
        (("add", "Pat", "--currency", "euro"), "three-letter code"),
        (("remove", "Pat"), "no database file"),
    ],
)
def test_there_is_no_default_password_and_mistakes_are_named(operator, arguments, cause):
    run = operator(*arguments)
    assert run.code == 2
    assert cause in run.err
