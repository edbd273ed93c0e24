"""Runs a server whose cards a test can fix. Nothing in the package can do this."""

import os
import sys
from pathlib import Path
from unittest import mock

from argon2 import PasswordHasher

from housepoker.cli import main
from housepoker.server.jobs import accounts
from housepoker.server.storage import hosted_table
from housepoker.table import HostDeck, StackedDeck


def rig(folder):
    honest_deck = hosted_table.deck_for

    class RiggedDeck(HostDeck):
        """Deals the table's file, if there is one, and removes it."""

        def __init__(self, table_id, service):
            super().__init__(honest_deck(table_id, service).seed)
            self.file = Path(folder) / f"stack-{table_id}"

        def draw(self, *arguments):
            if not self.file.exists():
                return super().draw(*arguments)
            cards = self.file.read_text()
            self.file.unlink()
            return StackedDeck(cards).draw(*arguments)

    hosted_table.deck_for = RiggedDeck


def quick_hashes():
    """The same algorithm at its least cost. A password is meant to take a tenth of a second."""
    return mock.patch.object(accounts, "_hasher", PasswordHasher(1, 8, 1))


def run_forked(arguments, out_file, log_file, rigged_folder, constants):
    for stream, path in ((1, out_file), (2, log_file)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), stream)
    quick_hashes().start()
    for name, value in constants.items():
        mock.patch(f"housepoker.{name}", value).start()
    if rigged_folder:
        rig(rigged_folder)
    main(arguments)


if __name__ == "__main__":
    rig(sys.argv[1])
    main(sys.argv[2:])
