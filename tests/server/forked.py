"""The same real server processes, but forked from one that has done the imports."""

import io
import re
from contextlib import closing, contextmanager
from dataclasses import asdict
from unittest import mock

import pytest
from sqlalchemy import select

from housepoker.cli import main
from housepoker.ledger import schema
from housepoker.ledger.database import Database
from housepoker.server.auditor import audit
from tests.forks import forking_context
from tests.server.harness import Server, wait_for
from tests.server.launch import quick_hashes, run_forked

_context = forking_context(
    *("housepoker.cli.serve", "housepoker.server.process", "housepoker.ledger.migrations"),
    *("sqlalchemy.dialects.postgresql", "psycopg", "uvloop", "websockets.server"),
    *("tests.families", "housepoker.families.pai_gow.routes", "sqlalchemy.dialects.sqlite"),
    *(f"housepoker.families.{family}.play" for family in ("stud", "pai_gow", "streets")),
    *("tests.server.launch", "uvicorn.protocols.websockets.auto", "housepoker.ledger.postgres"),
)


class ForkedServer(Server):
    """`constants` replace the package's, by their dotted names, so that a test need not wait."""

    def __init__(self, *arguments, constants=(), **options):
        super().__init__(*arguments, **options)
        self.constants = dict(constants)

    def start(self):
        out_file = self.log_file.with_suffix(".out")
        out_file.write_text("")
        self.log_file.touch()
        arguments = (
            self.arguments,
            out_file,
            self.log_file,
            self.rigged and self.folder,
            self.constants,
        )
        self.process = _context.Process(target=run_forked, args=arguments, daemon=True)
        self.process.start()
        wait_for(lambda: "\n" in out_file.read_text() or not self.process.is_alive(), 90)
        assert self.process.is_alive(), self.log
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", out_file.read_text())[1])
        return self

    def stop(self):
        self.process.terminate()
        self.process.join(30)
        hung = self.process.is_alive()
        self.kill()
        assert not hung, f"the server did not stop:\n{self.log}"
        return self.process.exitcode

    def kill(self):
        self.process.kill()
        self.process.join()

    def restart(self):
        self.kill()
        self.start()

    @contextmanager
    def reading(self):
        with closing(Database(self.db)) as database, database.read() as tx:
            tx.rows(select(schema.games))
            yield tx

    def rows(self, query):
        with self.reading() as tx:
            return tx.rows(query)

    def add_operator(self, name, password):
        command = ["operator", "add", name, "--password-stdin", "--db", self.db]
        typed = mock.patch("sys.stdin", io.StringIO(password))
        with quick_hashes(), typed, pytest.raises(SystemExit) as stop:
            main(command)
        assert not stop.value.code

    def audit(self):
        with closing(Database(self.db)) as database:
            return asdict(audit(database))

    def check_books(self):
        """The audit must catch every rigged round, and find nothing else."""
        for problem in self.audit()["problems"]:
            assert self.rigged, problem
            assert problem.endswith("the cards were not dealt from these seeds")
        assert '"fault"' not in self.log, self.log
