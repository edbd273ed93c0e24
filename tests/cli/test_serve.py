import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from tests.server.harness import COMMAND


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HOUSEPOKER_DB", raising=False)
    monkeypatch.setattr("housepoker.server.logs.configure", lambda level: None)


def test_it_starts_with_no_set_up_and_stops_on_ctrl_c(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], **pipes) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            for path in ("/", "/healthz", "/openapi.json"):
                assert httpx.get(url + path, trust_env=False, timeout=60).status_code == 200
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0
        assert "Traceback" not in server.stderr.read()
    assert [path.name for path in tmp_path.iterdir()] == ["housepoker.db"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--rules", "missing.toml"), "missing.toml"),
        (("--no-presets",), "no game to host"),
        (("--currency", "euro"), "three-letter code"),
        (("--starting-balance", "1,000"), "ambiguous"),
        (("--turn-seconds", "nan"), "--turn-seconds must be"),
        (("--allow-host", "*"), "takes a domain name"),
        (("--trust-proxy", "anyone"), "an address or a network"),
        (("--db", "mysql://localhost/casino"), "SQLite or PostgreSQL"),
        (("--db", ":memory:"), "must be a file"),
        (("--db", "no/such/folder.db"), "No such file"),
        (("--db", "."), "no database file"),
    ],
)
def test_a_mistake_is_named(cli, arguments, cause):
    run = cli("serve", "--port", 0, *arguments)
    assert run.code == 2
    assert cause in run.err


def test_a_file_that_is_no_database_is_left_alone(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("buy milk\n" * 99)
    assert "not a database" in cli("serve", "--port", 0, "--db", "notes.txt").err
    assert (tmp_path / "notes.txt").read_text() == "buy milk\n" * 99


def test_a_port_in_use(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        run = cli("serve", "--port", ours.getsockname()[1])
    assert (run.code, list(tmp_path.iterdir())) == (2, [])
    assert "already in use" in run.err


def test_an_error_never_shows_the_databases_password(cli):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        url = f"postgres://ann:sesame@127.0.0.1:{ours.getsockname()[1]}/casino?password=sesame"
        run = cli("serve", "--port", 0, "--db", url)
    assert run.code == 2
    assert "postgresql://ann:***@127.0.0.1" in run.err
    assert "sesame" not in run.err


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['uvicorn'] = None; from housepoker.cli import main; main()"
    run = subprocess.run([sys.executable, "-c", program, "serve"], capture_output=True, text=True)
    assert run.returncode == 2
    assert "needs the 'server' extra" in run.stderr
