"""Runs a server whose cards a test can fix. Nothing in the package can do this."""

import sys
from pathlib import Path

from housepoker.cli import main
from housepoker.server import hosted
from housepoker.table import HostDeck, StackedDeck

honest_deck = hosted.deck_for
folder = Path(sys.argv[1])


class RiggedDeck(HostDeck):
    """Deals the table's file, if there is one, and removes it."""

    def __init__(self, table_id, service):
        super().__init__(honest_deck(table_id, service).seed)
        self.file = folder / f"stack-{table_id}"

    def draw(self, *arguments):
        if not self.file.exists():
            return super().draw(*arguments)
        cards = self.file.read_text()
        self.file.unlink()
        return StackedDeck(cards).draw(*arguments)


hosted.deck_for = RiggedDeck
main(sys.argv[2:])
