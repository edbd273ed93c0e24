"""The table as one seat, or a spectator, sees it: all that a client without rules draws."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from housepoker.games.names import line_name
from housepoker.games.records import Json, dump
from housepoker.money import display_amount
from housepoker.rules import Limits, PaiGowRules, Rules, StudRules
from housepoker.table.betting import chips
from housepoker.table.choices import Choice, choices
from housepoker.table.context import Context, wager_limits
from housepoker.table.dealing import bank_terms
from housepoker.table.engine import Waiting, waiting
from housepoker.table.round_view import HandView, RoundView, round_view
from housepoker.table.state import Phase, Round, Seat, Stakes

_finished_rounds: WeakKeyDictionary[Context, tuple[Round, dict[str | None, RoundView]]] = (
    WeakKeyDictionary()
)


@dataclass(frozen=True, slots=True)
class PayLine:
    line: str
    label: str
    pays: str


@dataclass(frozen=True, slots=True)
class WagerView:
    wager: str
    label: str
    minimum_cents: int
    maximum_cents: int
    chips_cents: tuple[int, ...]
    paytable: tuple[PayLine, ...]


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int
    name: str
    currency: str
    status: str
    """Between rounds ``betting``, ``ready`` or ``out``; in a round ``playing``, ``out`` or
    ``leaving``."""
    stakes: Stakes
    """For the coming round. Those of a round in play are on its hands."""


@dataclass(frozen=True, slots=True)
class You:
    seat: int
    currency: str
    balance_cents: int
    token: str
    """Changes when this seat acts or a new wait begins, so a host can refuse a stale action."""


@dataclass(frozen=True, slots=True)
class BankView:
    """The coming round's offer. The cover grows as others bet, and is final once it is open."""

    seat: int
    open: bool
    stake_cents: int
    cover_cents: int


@dataclass(frozen=True, slots=True)
class MeterView:
    cents: int
    currency: str
    """The seat's, unless no rate is set for it."""
    rate: str
    notice: str | None


@dataclass(frozen=True, slots=True)
class View:
    game: str
    title: str
    family: str
    version: int
    round_number: int
    phase: Phase
    waiting: Waiting
    seat_count: int
    box_count: int
    boxes_per_seat: int
    max_payout_cents: int | None
    wagers: tuple[WagerView, ...]
    seats: tuple[SeatView, ...]
    you: You | None
    round: RoundView | None
    """The one in play, or else the last."""
    bank: BankView | None
    meter: MeterView | None
    announcements: tuple[str, ...]
    choices: tuple[Choice, ...]

    @property
    def hand(self) -> HandView | None:
        """The hand that this seat has to play now."""
        hands = self.round.hands if self.round else ()
        return next((hand for hand in hands if hand.yours and hand.in_play), None)

    def to_json(self) -> Json:
        return dump(self)


def token(context: Context, seat: Seat) -> str:
    return _token(waiting(context), seat)


def _token(wait: Waiting, seat: Seat) -> str:
    return f"{wait.turn}.{seat.steps}"


def table_view(context: Context, seat: Seat | None) -> View:
    rules, state = context.rules, context.state
    round_ = you = bank = None
    wait = waiting(context)
    if seat:
        you = You(seat.number, seat.currency, seat.balance_cents, _token(wait, seat))
    if state.round:
        round_ = _round_view(context, state.round, seat.player if seat else None)
    if candidate := context.candidate:
        bank = BankView(candidate.number, state.offer == "open", *bank_terms(context, candidate))
    meter = _meter_view(context, seat)
    announcements = [*(round_.announcements if round_ else ()), *state.notices]
    if bank and candidate:
        announcements.append(_bank_announcement(bank, candidate, seat))
    if meter and meter.notice:
        announcements.append(meter.notice)
    return View(
        game=rules.name,
        title=rules.title,
        family=rules.family,
        version=state.version,
        round_number=state.round_number,
        phase=context.phase,
        waiting=wait,
        seat_count=rules.seats,
        box_count=context.boxes,
        boxes_per_seat=context.boxes_per_seat,
        max_payout_cents=rules.max_payout_cents if isinstance(rules, StudRules) else None,
        wagers=_wager_views(rules, state.tier),
        seats=tuple(_seat_view(context, state.seats[number]) for number in sorted(state.seats)),
        you=you,
        round=round_,
        bank=bank,
        meter=meter,
        announcements=tuple(announcements),
        choices=choices(context, seat) if seat else (),
    )


def _round_view(context: Context, round_: Round, player: str | None) -> RoundView:
    """A finished round stays on show, unchanged, through every chip of the next."""
    if round_.status == "in_play":
        return round_view(context.rules, round_, player)
    finished, views = _finished_rounds.get(context, (None, {}))
    if finished is not round_:
        _, views = _finished_rounds[context] = round_, {}
    if player not in views:
        views[player] = round_view(context.rules, round_, player)
    return views[player]


def _bank_announcement(bank: BankView, candidate: Seat, seat: Seat | None) -> str:
    whom = "you" if seat is candidate else candidate.name
    if bank.open:
        return f"The bank is offered to {whom}, with {display_amount(bank.cover_cents)} to cover."
    return f"The bank will be offered to {whom} once the other seats have bet."


def _seat_view(context: Context, seat: Seat) -> SeatView:
    status: str = seat.status
    if round_ := context.state.in_play:
        playing = any(hand.seat == seat.number for hand in round_.hands)
        status = "leaving" if seat.leaving else "playing" if playing else "out"
    return SeatView(seat.number, seat.name, seat.currency, status, seat.stakes)


def _meter_view(context: Context, seat: Seat | None) -> MeterView | None:
    meter = context.meter
    if meter is None:
        return None
    currency = seat.currency if seat and meter.rate(seat.currency) else meter.currency
    cents, rate = meter.cents_in(currency), meter.rate(currency)
    assert cents is not None
    assert rate is not None
    return MeterView(cents, currency, rate, meter.notice)


@lru_cache(maxsize=64)
def _wager_views(rules: Rules, tier: int) -> tuple[WagerView, ...]:
    return tuple(_wager_view(rules, *wager) for wager in wager_limits(rules, tier).items())


def _wager_view(rules: Rules, wager: str, limits: Limits) -> WagerView:
    label = "Bet" if wager == "ante" and rules.family == "pai-gow" else wager.capitalize()
    lines = tuple(
        PayLine(line, "Ace-king" if line == "high_card" and wager == "ante" else _label(line), pays)
        for line, pays in _prices(rules, wager).items()
    )
    least, most = limits.minimum_cents, limits.maximum_cents
    return WagerView(wager, label, least, most, chips(limits), lines)


def _prices(rules: Rules, wager: str) -> dict[str, str]:
    def odds(paytable: Mapping[str, int]) -> dict[str, str]:
        return {line: f"{price:,} to 1" for line, price in paytable.items()}

    if isinstance(rules, PaiGowRules):
        if wager == "fortune" and rules.fortune:
            prices = odds(rules.fortune.paytable)
            for line in prices.keys() & rules.fortune.envy_cents.keys():
                prices[line] += (
                    f", envy {display_amount(rules.fortune.envy_cents[line], trim=True)}"
                )
            return prices
        if wager == "insurance" and rules.insurance:
            return odds(rules.insurance.paytable)
        cut = f" less {float(rules.commission * 100):g}%" if rules.commission else ""
        return {"both_hands": f"1 to 1{cut}", "one_hand": "push"}
    if wager == "progressive" and (jackpot := rules.jackpot):
        shares = jackpot.meter_shares.items()
        return {line: f"{float(share * 100):g}% of the meter" for line, share in shares} | {
            line: display_amount(times * jackpot.bet_cents, trim=True)
            for line, times in jackpot.fixed_prizes.items()
        }
    return odds(rules.bonus.paytable if wager == "bonus" and rules.bonus else rules.paytable)


def _label(key: str) -> str:
    return line_name(key).capitalize()
