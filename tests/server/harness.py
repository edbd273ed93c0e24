"""Real server processes, and a throw-away PostgreSQL cluster, on free loopback ports."""

import itertools
import json
import os
import re
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

COMMAND = [sys.executable, "-m", "housepoker"]
_numbers = itertools.count(1)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=20):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.03)
    return value


class Server:
    """`housepoker serve` on `db`, by default an SQLite file in `folder`.

    It keeps its port when it is started again. Rate limits are off unless `rate_limits`.
    With `rigged`, `stack` fixes a table's next deal.
    """

    def __init__(self, folder, db=None, *, options=(), rigged=False, rate_limits=False):
        self.folder = Path(folder)
        self.db = db or str(self.folder / "casino.db")
        self.options = [*map(str, options), *([] if rate_limits else ["--no-rate-limits"])]
        self.rigged = rigged
        self.log_file = self.folder / f"server-{next(_numbers)}.log"
        self.port = 0
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def socket_url(self):
        return f"ws://127.0.0.1:{self.port}/api/ws"

    @property
    def arguments(self):
        return ["serve", "--port", str(self.port), "--db", self.db, *self.options]

    @property
    def log(self):
        return self.log_file.read_text()

    def start(self):
        launch = [sys.executable, str(Path(__file__).with_name("launch.py")), str(self.folder)]
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [*(launch if self.rigged else COMMAND), *self.arguments],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        printed = select.select([self.process.stdout], [], [], 90)[0]
        found = printed and re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        if not found:
            self.kill()
            raise RuntimeError(f"the server did not start:\n{self.log}")
        self.port = int(found[1])
        return self

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stack(self, table_id, cards):
        """`cards` run from the top of the deck, as `housepoker.table.stack` gives them."""
        assert self.rigged
        text = cards if isinstance(cards, str) else " ".join(map(str, cards))
        (self.folder / f"stack-{table_id}").write_text(text)

    def command(self, *arguments, text=None):
        command = [*COMMAND, *arguments, "--db", self.db]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=False)

    def add_operator(self, name, password):
        done = self.command("operator", "add", name, "--password-stdin", text=password)
        assert done.returncode == 0, done.stderr

    def audit(self):
        done = self.command("audit", "--json")
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)


class Postgres:
    """A cluster of our own in a temporary folder. It touches no other."""

    @staticmethod
    def programs():
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
        return Path(found[-1]).resolve().parent if found[-1] else None

    def __init__(self, parent=None):
        # PostgreSQL refuses to run as root, and pytest's own folders are closed to other users.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="housepoker-pg-", dir=parent))
        self.port = free_port()
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self._run("initdb", "--no-sync", "-A", "trust", "-U", "casino", "-E", "UTF8", "--no-locale")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", str(self.folder / "log"))

    def crash(self):
        """Stop with no checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate", check=False)

    def fill_disk(self):
        """Until the next start, none of this cluster's processes can write to a file."""
        for pid in (process.pid for process in self._processes()):
            subprocess.run(["prlimit", f"--pid={pid}", "--fsize=0"], user=self.user, check=False)

    @contextmanager
    def frozen(self):
        """Its sockets stay open, and nothing answers on them."""
        stopped = []
        try:
            for process in self._processes():
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
                    stopped.append(process)
            yield
        finally:
            for process in stopped:
                process.resume()

    def _processes(self):
        pid = (self.folder / "data" / "postmaster.pid").read_text().split()[0]
        yield (postmaster := psutil.Process(int(pid)))
        yield from postmaster.children()

    def execute(self, *statements):
        import psycopg

        address = f"postgresql://casino@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(address, autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    def new_database(self, options=""):
        name = f"casino{next(_numbers)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return f"postgresql://casino@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments, check=True):
        command = [self.programs() / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, user=self.user, cwd=self.folder, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
