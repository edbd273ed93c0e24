"""Alembic's history of the schema. A released revision is never edited: add another."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from housepoker.ledger.errors import DatabaseError

VERSION_TABLE = "housepoker_version"


def upgrade(connection: Connection, name: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    if not _is_current(connection, name):
        command.upgrade(config, "head")


def check_current(connection: Connection, name: str) -> None:
    if not _is_current(connection, name):
        raise DatabaseError(
            f"{name} is empty, or is from an earlier release: "
            "`housepoker serve` brings it up to date"
        )


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def _is_current(connection: Connection, name: str) -> bool:
    scripts = ScriptDirectory.from_config(_config())
    context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
    revision = context.get_current_revision()
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise DatabaseError(f"{name} was written by a later release: upgrade housepoker")
    return revision == scripts.get_current_head()
