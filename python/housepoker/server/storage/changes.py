"""What a transaction did that someone should hear of, here or in another process."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from housepoker.games.records import Json
from housepoker.ledger.feed import Note

Told = tuple[int | None, Json]
"""An event, after the one player who may see it, or `None` if all may."""


@dataclass(slots=True)
class Changes:
    tables: dict[int, list[Told]] = field(default_factory=dict)
    chat: list[Json] = field(default_factory=list)
    personal: list[tuple[int, Json]] = field(default_factory=list)
    accounts: list[tuple[str, str]] = field(default_factory=list)
    meters: list[str] = field(default_factory=list)
    """The games whose meter, rates or notice changed."""
    players: list[int] = field(default_factory=list)
    """Those whose sessions must be looked up again."""
    rounds: int = 0
    """How many this process ended. Other processes are not told."""
    lobby: bool = False
    everything: bool = False
    """Nothing that was read before can be trusted."""
    from_others: bool = False

    def to_note(self) -> Note:
        note: dict[str, Any] = {key: getattr(self, key) for key in self.__slots__}
        return {key: value for key, value in note.items() if value and key != "rounds"}

    def add_note(self, note: Note) -> None:
        for table_id, events in note.get("tables", {}).items():
            self.tables.setdefault(int(table_id), []).extend(events)
        for key in ("chat", "personal", "accounts", "meters", "players"):
            getattr(self, key).extend(note.get(key, ()))
        self.lobby |= note.get("lobby", False)
        self.everything |= note.get("everything", False)
