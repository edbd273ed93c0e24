"""A database and an export as the first release wrote them. They are never regenerated.

Ann and Zoë played two rounds of Caribbean Poker. In the third, Zoë has folded, and Ann holds
Kd Td 3c Jd 8c on an ante of 10.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

STORED = Path(__file__).with_name("stored")
EXPORT = STORED / "round-1.json"


def stored_casino(folder, changes=""):
    """`changes` are made with the ledger's guards taken off."""
    file = folder / "stored.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((STORED / "casino-0001.sql").read_text("utf-8"))
        triggers = connection.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (name,) in triggers.fetchall() if changes else ():
            connection.execute(f"DROP TRIGGER {name}")
        connection.executescript(changes)
    return str(file)
