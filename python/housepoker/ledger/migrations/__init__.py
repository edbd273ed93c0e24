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
    if _revision(connection, name) != ScriptDirectory.from_config(config).get_current_head():
        command.upgrade(config, "head")


def check_known(connection: Connection, name: str) -> None:
    if not _revision(connection, name):
        raise DatabaseError(f"{name} is empty: `housepoker serve` sets it up")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def _revision(connection: Connection, name: str) -> str | None:
    scripts = ScriptDirectory.from_config(_config())
    context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
    revision = context.get_current_revision()
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise DatabaseError(f"{name} was written by a later release: upgrade housepoker")
    return revision
