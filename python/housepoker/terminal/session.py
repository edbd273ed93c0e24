"""One player's sitting at a table: the bots beside them, and what they have won and lost."""

import re
from collections import deque
from collections.abc import Callable, Iterable

from housepoker.errors import InputError
from housepoker.money import MAX_CENTS, parse_amount, to_decimal
from housepoker.rules import load_rules
from housepoker.table import (
    AcceptBank,
    Action,
    Bet,
    ClearBets,
    Deal,
    Event,
    FundsError,
    RoundEnded,
    RoundView,
    SeededDeck,
    Table,
    Transfer,
    View,
    basic,
)
from housepoker.terminal.history_files import CashEntry, Records
from housepoker.terminal.wording import wager_label

SEAT = 1
PLAYER = "you"
KEPT_ROUNDS = 200
KEPT_CASH_ENTRIES = 1_000
_DEFAULT_BALANCE_CENTS = 100_000
_DEFAULT_BETS = 100
_BOTS_FOR_BANKING = 2


class Session:
    """The player has the first seat. Bots move at once, so the table only ever waits for it."""

    def __init__(self, table: Table, balance_cents: int, bots: int = 0) -> None:
        self.table, self.rules = table, table.rules
        boxes = self.rules.table_boxes
        self.boxes = range(1, 1 + (max(boxes, self.rules.seats) if boxes > 1 else 1))
        self.records = Records()
        self.opening_cents = balance_cents
        self.rounds: deque[RoundView] = deque(maxlen=KEPT_ROUNDS)
        self.rounds_played = 0
        self.cash: deque[CashEntry] = deque(maxlen=KEPT_CASH_ENTRIES)
        self.balance_cents = balance_cents
        self._moving = False
        self._stop: BaseException | None = None
        table.sit(SEAT, PLAYER, balance_cents=balance_cents, name="Player")
        for seat in range(SEAT + 1, SEAT + 1 + bots):
            table.sit(seat, f"Bot {seat}", balance_cents=MAX_CENTS // 2)
        self.view: View = table.view(SEAT)
        self._catch_up([])

    def apply(self, action: Action) -> list[Event]:
        """Do it, and let the bots answer. A refusal raises, and changes nothing."""
        return self._move(lambda: self.table.apply(SEAT, action))

    def finish(self) -> list[Event]:
        """Play out an open round by the table's strategy, or take the chips off the felt."""
        if self.view.hand:
            return self._move(lambda: self.table.act_for(SEAT))
        return self.apply(ClearBets()) if self.view.seats[0].stakes else []

    def interrupt(self, stop: BaseException) -> None:
        """Raise this from a signal's handler, but only once a move is whole and recorded."""
        if not self._moving:
            raise stop
        self._stop = stop

    def _move(self, step: Callable[[], list[Event]]) -> list[Event]:
        self._moving = True
        try:
            return self._catch_up(step())
        finally:
            self._moving = False
            stop, self._stop = self._stop, None
            if stop:
                raise stop

    def _catch_up(self, events: list[Event]) -> list[Event]:
        events = list(events)
        while bots := [seat for seat in self.table.waiting.seats if seat != SEAT]:
            events += self._move_bot(bots[0])
        self.view = self.table.view(SEAT)
        self._record(events)
        return events

    def _move_bot(self, seat: int) -> list[Event]:
        table = self.table
        if table.phase == "bank_offer":
            return table.apply(seat, AcceptBank())
        if table.phase != "betting":
            return table.apply(seat, table.hint(seat, basic))
        ante = self.view.wagers[0]
        cents = min(ante.minimum_cents * (1 + (seat + table.round_number) % 3), ante.maximum_cents)
        try:
            return [*table.apply(seat, Bet(cents=cents)), *table.apply(seat, Deal())]
        except FundsError:
            return table.act_for(seat)

    def _record(self, events: Iterable[Event]) -> None:
        wallet = f"wallet:{PLAYER}"
        for event in events:
            if isinstance(event, Transfer) and wallet in (event.source, event.target):
                cents = event.cents if event.target == wallet else -event.cents
                self.balance_cents += cents
                wager = wager_label(self.view, event.wager).lower()
                entry = CashEntry(event.round, event.reason, wager, cents, self.balance_cents)
                self.cash.append(entry)
                self.records.add_cash(entry)
            elif isinstance(event, RoundEnded):
                history = self.table.history[-1]
                self.rounds.append(history.seen_by(PLAYER))
                self.rounds_played += 1
                self.records.add_round(history)


def open_session(
    game: str,
    *,
    balance: str | None = None,
    limits: str | None = None,
    seed: int | None = None,
    bots: int | None = None,
) -> Session:
    """A session from the command line's options."""
    rules = load_rules(game)
    if limits is not None:
        rules = load_rules(rules, limits=_read_limits(limits))
    room = rules.seats - 1
    if bots is None:
        bots = min(room, _BOTS_FOR_BANKING) if rules.player_banking else 0
    if not 0 <= bots <= room:
        allowed = f"0 to {room} bots" if room else "one player, and no bots"
        more = ", unless a rule file sets more seats" * (bots > room)
        raise InputError(f"{rules.title} has room for {allowed}; --bots cannot be {bots}{more}")
    if balance is None:
        cents = min(max(_DEFAULT_BALANCE_CENTS, _DEFAULT_BETS * rules.minimum_cents), MAX_CENTS)
    else:
        cents = parse_amount(balance, "--balance")
    return Session(Table(rules, deck=None if seed is None else SeededDeck(seed)), cents, bots)


def _read_limits(text: str) -> list[str]:
    parts = re.split(r"[-–:]|\.\.|to", text)
    if len(parts) != 2:
        raise InputError(f"--limits takes a minimum and a maximum, as in 5-500, not {text[:40]!r}")
    least, most = (parse_amount(part, "each of --limits") for part in parts)
    if least > most:
        raise InputError("--limits takes the minimum first, as in 5-500")
    return [str(to_decimal(least)), str(to_decimal(most))]
