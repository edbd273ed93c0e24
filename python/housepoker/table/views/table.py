"""The table as one seat, or a spectator, sees it: all that a client without rules draws."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from housepoker.games.layout import Layout
from housepoker.games.records import Json, dump, record
from housepoker.money import display_amount
from housepoker.table.engine.banking import bank_of
from housepoker.table.engine.choices import Choice
from housepoker.table.engine.context import Context
from housepoker.table.engine.decisions import turn_of
from housepoker.table.engine.state import Phase, Seat, Stakes, State
from housepoker.table.engine.turns import Waiting, offers, waiting
from housepoker.table.views.round import HandView, RoundView, round_view
from housepoker.table.views.wagers import WagerView, wager_views

_BARE = Layout(hand_cards=0, dealer_cards=0, groups=(), spots=(), commands=(), motto="")


@record
class SeatView:
    seat: int
    name: str
    currency: str
    status: str
    """Between rounds ``betting``, ``ready`` or ``out``; in a round ``playing``, ``out`` or
    ``leaving``."""
    stakes: Stakes
    """For the coming round. Those of a round in play are on its hands."""


@record
class You:
    seat: int
    currency: str
    balance_cents: int
    token: str
    """Changes when this seat acts or a new wait begins, so a host can refuse a stale action."""


@record
class BankView:
    """The coming round's offer. The cover grows as others bet, and is final once it is open."""

    seat: int
    open: bool
    stake_cents: int
    cover_cents: int


@record
class MeterView:
    cents: int
    currency: str
    """The seat's, unless no rate is set for it."""
    rate: str
    notice: str | None


@record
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
    layout: Layout = _BARE
    prompt: str | None = None
    """What this seat must decide about its hand now."""
    player_banking: bool = False
    warning: str | None = None
    """That the seat's balance would leave it no choice but to fold."""

    @property
    def hand(self) -> HandView | None:
        """The hand that this seat has to play now."""
        hands = self.round.hands if self.round else ()
        return next((hand for hand in hands if hand.yours and hand.in_play), None)

    def to_json(self) -> Json:
        return dump(self)


def token(wait: Waiting, seat: Seat) -> str:
    return f"{wait.turn}.{seat.steps}"


def table_views(context: Context, seats: Iterable[Seat | None]) -> Iterator[View]:
    """What each of these sees. All that is the same for everyone is made once."""
    rules, state, terms = context.rules, context.state, context.terms
    wait, candidate, wagers = waiting(context), context.candidate, wager_views(terms)
    seated, public, bank = _seat_views(state), dict[int, HandView](), None
    if candidate:
        bank = BankView(candidate.number, state.offer == "open", *bank_of(context, candidate)[1:])
    for seat in seats:
        round_ = _round_view(context, seat.player if seat else None, public)
        announcements = round_.announcements + state.notices if round_ else state.notices
        if bank and candidate:
            announcements += (_bank_announcement(bank, candidate, seat),)
        if (meter := _meter_view(context, seat)) and meter.notice:
            announcements += (meter.notice,)
        choices = tuple([choice for _, choice, _ in offers(context, seat)]) if seat else ()
        yield View(
            rules.name,
            rules.title,
            rules.family,
            state.version,
            state.round_number,
            wait.phase,
            wait,
            rules.seats,
            terms.boxes,
            terms.boxes_per_seat,
            rules.max_payout_cents,
            wagers,
            seated,
            _you(seat, wait) if seat else None,
            round_,
            bank,
            meter,
            announcements,
            choices,
            context.family.layout,
            _prompt(context, seat, choices),
            rules.player_banking,
            _warning(context, seat) if seat else None,
        )


def _you(seat: Seat, wait: Waiting) -> You:
    return You(seat.number, seat.currency, seat.balance_cents, token(wait, seat))


def _prompt(context: Context, seat: Seat | None, choices: tuple[Choice, ...]) -> str | None:
    round_ = context.state.in_play
    if not (seat and round_ and round_.hand_in_play(seat.number)):
        return None
    prompt = context.family.prompt({choice.action["type"] for choice in choices})
    return f"You are the banker. {prompt}" if round_.banker == seat.number else prompt


def _warning(context: Context, seat: Seat) -> str | None:
    cost, balance = context.family.play_cents, seat.balance_cents
    if round_ := context.state.in_play:
        hand = round_.hand_in_play(seat.number)
        if not hand or cost(hand.stakes_cents.get("ante", 0)) <= balance:
            return None
        moves = context.family.moves(turn_of(context.family, round_, hand))
        on = [move.cents + move.reserve_cents for move in moves if move.decision != "fold"]
        needed = min(on, default=0)
        short = f"Playing on costs {display_amount(needed)}, which is more than you have."
        return short if needed > balance else None
    if not cost(context.terms.limits["ante"].maximum_cents):
        return None  # Playing on is free, so the sums below can be saved.
    stakes = seat.stakes or seat.last_stakes
    antes = [stake.cents for stake in stakes if stake.wager == "ante"]
    again = sum([stake.cents for stake in stakes])
    doubling = sum(antes) * (1 + sum(context.family.matched.values()))
    # A rebet can deal at once, so its warning must come before its chips are down.
    rebets = ("the same", 1, balance - again), ("a doubled", 2, balance - again - doubling)
    for which, times, left in (("this", 1, balance),) if seat.stakes else rebets:
        if 0 <= left < (needed := sum([cost(times * ante) for ante in antes])):
            return (
                f"With {which} bet you would have to fold: playing on costs "
                f"{display_amount(needed)}, and you would have {display_amount(left)}."
            )
    return None


def _round_view(
    context: Context, player: str | None, public: dict[int, HandView]
) -> RoundView | None:
    if (round_ := context.state.round) is None:
        return None
    views = {} if round_.status == "in_play" else context.finished_views
    if player not in views:
        views[player] = round_view(context.family, round_, player, public)
    view: RoundView = views[player]
    return view


def _bank_announcement(bank: BankView, candidate: Seat, seat: Seat | None) -> str:
    whom = "you" if seat is candidate else candidate.name
    if bank.open:
        return f"The bank is offered to {whom}, with {display_amount(bank.cover_cents)} to cover."
    return f"The bank will be offered to {whom} once the other seats have bet."


def _seat_views(state: State) -> tuple[SeatView, ...]:
    round_, views = state.in_play, []
    playing = {hand.seat for hand in round_.hands} if round_ else ()
    for number, seat in sorted(state.seats.items()):
        status: str = seat.status
        if round_:
            status = "leaving" if seat.leaving else "playing" if number in playing else "out"
        views.append(SeatView(number, seat.name, seat.currency, status, seat.stakes))
    return tuple(views)


def _meter_view(context: Context, seat: Seat | None) -> MeterView | None:
    meter = context.meter
    if meter is None:
        return None
    currency = seat.currency if seat and meter.rate(seat.currency) else meter.currency
    cents, rate = meter.cents_in(currency), meter.rate(currency)
    assert cents is not None
    assert rate is not None
    return MeterView(cents, currency, rate, meter.notice)
