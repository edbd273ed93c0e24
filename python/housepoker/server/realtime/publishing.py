"""Telling this process's sockets what a transaction did, once it is on disk."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass

from pydantic_core import to_json

from housepoker.games.records import Json
from housepoker.ledger.book import wallet_owner
from housepoker.ledger.transaction import Transaction
from housepoker.server.errors import Refusal
from housepoker.server.jobs.play import Receipt
from housepoker.server.realtime.hub import Hub, Listener, encode
from housepoker.server.settings import Settings
from housepoker.server.storage.changes import Changes
from housepoker.server.storage.hosted_table import HostedTable, Player, with_members
from housepoker.server.storage.rule_book import RuleBook
from housepoker.server.storage.store import Store
from housepoker.table import Meter, StateError


@dataclass(slots=True)
class Reply:
    """An answer that shows a table. Its text is made after the commit."""

    player: Player
    hosted: HostedTable
    receipt: Receipt | None = None
    listener: Listener | None = None
    text: str = ""


class LiveStore(Store):
    """Several actions at one table in one transaction reach each watcher as one message."""

    def __init__(
        self,
        settings: Settings,
        rule_book: RuleBook,
        hub: Hub,
        on_changes: Callable[[Changes], None],
    ) -> None:
        super().__init__(settings, rule_book)
        self._hub, self._on_changes = hub, on_changes
        self._replies: list[Reply] = []
        self._shown: dict[int, HostedTable] = {}
        self._balances: dict[int, int] = {}
        self._meters_now: dict[str, Meter] = {}
        self._all = Changes()

    def reply(
        self, player: Player, about: HostedTable | Receipt, listener: Listener | None = None
    ) -> Reply:
        if isinstance(about, Receipt):
            reply = Reply(player, about.hosted, about, listener)
        else:
            reply = Reply(player, about, None, listener)
        self._replies.append(reply)
        return reply

    def begin(self, tx: Transaction) -> None:
        super().begin(tx)
        self._replies, self._shown, self._balances = [], {}, {}

    def finish(self) -> None:
        """Read all that the messages need while the transaction is still open."""
        super().finish()
        changes = self._all = self.heard
        changes.add_note(self.changes.to_note())
        changes.rounds = self.changes.rounds
        watched = self._hub.by_table
        for table_id in list(watched) if changes.everything else ():
            changes.tables.setdefault(table_id, [])
        wanted = {*changes.tables, *(message["table"] for message in changes.chat)}
        for table_id in [t for t in wanted if t in watched] + [r.hosted.id for r in self._replies]:
            try:
                self._shown[table_id] = self.table(table_id)
            except (Refusal, StateError):
                # Its watchers get the error when they ask; other tables must go on.
                continue
        for name, currency in changes.accounts:
            if (owner := wallet_owner(name)) and owner in self._hub.by_player:
                self._balances[owner] = self.book.balance(self.tx, name, currency)
        self._meters_now = {game: copy(self.meter(game)) for game in set(changes.meters)}

    def committed(self) -> Callable[[], None]:
        super().committed()
        hub, changes, meters = self._hub, self._all, self._meters_now
        outbox = self._table_messages()
        with_balance = {
            listener
            for listener, table_id, _ in outbox
            if table_id and self._shown[table_id].seat_of(listener.player)
        }
        for player_id, cents in self._balances.items():
            for listener in hub.by_player.get(player_id, ()):
                if listener not in with_balance:
                    text = encode({"type": "balance", "balance_cents": cents})
                    outbox.append((listener, None, text))
        for message in changes.chat:
            hosted, text = (
                self._shown.get(message["table"]),
                encode({"type": "chat", "message": message}),
            )
            for listener in hub.by_table.get(message["table"], ()):
                if hosted and hosted.may_watch(listener.player):
                    outbox.append((listener, None, text))
        for player_id, message in changes.personal:
            outbox += [(each, None, encode(message)) for each in hub.by_player.get(player_id, ())]

        def announce() -> None:
            self._on_changes(changes)
            for listener, _, text in outbox:
                listener.send(text)
            hub.stale_meters.update(meters)
            hub.stale_lobby |= changes.lobby

        return announce

    def _table_messages(self) -> list[tuple[Listener, int | None, str]]:
        outbox: list[tuple[Listener, int | None, str]] = []
        answered = {(reply.listener, reply.hosted.id) for reply in self._replies}
        watching = [
            (hosted, listener)
            for table_id, hosted in self._shown.items()
            if table_id in self._all.tables
            for listener in self._hub.by_table.get(table_id, ())
            if (listener, table_id) not in answered and hosted.may_watch(listener.player)
        ]
        audience = [(hosted, listener.player) for hosted, listener in watching]
        states = _states(audience + [(reply.hosted, reply.player) for reply in self._replies])

        def update(head: Json, hosted: HostedTable, player: Player) -> str:
            state = states.get((hosted, player.id))
            told = self._all.tables.get(hosted.id, ()) if state else ()
            head["events"] = [event for whom, event in told if whom is None or whom == player.id]
            return with_members(to_json(head), table=state or b"null").decode()

        for reply in self._replies:
            hosted, player, receipt = reply.hosted, reply.player, reply.receipt
            head: Json = {"type": "done" if receipt else "table"} if reply.listener else {}
            if receipt:
                head |= {"id": receipt.id, "repeat": receipt.repeat, "version": receipt.version}
            if reply.listener:
                watched = hosted.id if reply.listener.table_id == hosted.id else None
                outbox.append((reply.listener, watched, update(head, hosted, player)))
            elif receipt:
                reply.text = update(head, hosted, player)
            else:
                reply.text = states.get((hosted, player.id), b"null").decode()
        for hosted, listener in watching:
            outbox.append((listener, hosted.id, update({"type": "table"}, hosted, listener.player)))
        return outbox


def _states(audience: list[tuple[HostedTable, Player]]) -> dict[tuple[HostedTable, int], bytes]:
    """By table and player. Nothing for one who has since left a table that is reserved."""
    by_table: dict[HostedTable, dict[int, Player]] = {}
    for hosted, player in audience:
        if hosted.may_watch(player):
            by_table.setdefault(hosted, {})[player.id] = player
    return {
        (hosted, player_id): state
        for hosted, players in by_table.items()
        for player_id, state in zip(players, hosted.states_for(players.values()), strict=True)
    }
