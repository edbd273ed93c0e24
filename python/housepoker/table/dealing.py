"""From the last bet to the cards: the offer of the bank, and the deal."""

from __future__ import annotations

from housepoker.money import display_amount
from housepoker.rules import PaiGowRules, StudRules
from housepoker.table.betting import place, progressive_refusal, without_progressive
from housepoker.table.context import Context, Step
from housepoker.table.errors import FundsError, TurnError
from housepoker.table.events import BankAnswered, BankOffered, CardsSeen, Dealt
from housepoker.table.state import Hand, Round, Seat
from housepoker.table.visibility import dealer_cards


def bank_terms(context: Context, banker: Seat) -> tuple[int, int]:
    """The banker's stake against the dealer, and the whole amount to cover, in cents."""
    previous = [stake.cents for stake in banker.last_stakes if stake.wager == "ante"]
    stake = previous[0] if previous else context.limits["ante"].minimum_cents
    seats = context.state.seats.values()
    return stake, stake + sum(s.cents for seat in seats for s in seat.stakes if s.wager == "ante")


def advance(context: Context) -> None:
    """Between rounds, do what is due once no seat is left to wait for."""
    state = context.state
    if state.in_play:
        return
    candidate = context.candidate
    if state.offer == "open":
        if candidate:
            return
        state.offer = "closed"
    if any(seat.status == "betting" and seat is not candidate for seat in state.seats.values()):
        return
    if candidate:
        _offer_bank(context, candidate)
    elif any(seat.status == "ready" for seat in state.seats.values()):
        _deal(context, None)


def _offer_bank(context: Context, candidate: Seat) -> None:
    stake, cover = bank_terms(context, candidate)
    if candidate.balance_cents >= cover:
        context.state.offer = "open"
        context.events.append(BankOffered(candidate.number, stake, cover))
    else:
        context.state.offer = "closed"
        context.events.append(BankAnswered(candidate.number, "cannot_cover"))
        context.notify(f"{candidate.name} cannot cover the table, so the dealer banks.")


def decline_bank(context: Context, seat: Seat) -> None:
    context.state.offer = "closed"
    context.events.append(BankAnswered(seat.number, "declined"))


def plan_bank_answer(context: Context, seat: Seat, *, accept: bool) -> Step:
    if seat is not context.candidate:
        raise TurnError("the bank is not offered to you this round")
    if not accept:
        return lambda: decline_bank(context, seat)
    if context.state.offer != "open":
        raise TurnError("the bank is offered once the other seats have bet")
    cover = bank_terms(context, seat)[1]
    if seat.balance_cents < cover:
        raise FundsError(
            f"the banker must cover {display_amount(cover)}, "
            f"and you have {display_amount(seat.balance_cents)}"
        )

    def step() -> None:
        context.events.append(BankAnswered(seat.number, "accepted"))
        _deal(context, seat)

    return step


def _deal(context: Context, banker: Seat | None) -> None:
    rules, state = context.rules, context.state
    state.notices = ()
    boxes: dict[int, tuple[Seat, dict[str, int]]] = {}
    cover = 0
    if banker:
        bank_stake, cover = bank_terms(context, banker)
        boxes[banker.number] = banker, {"bank": bank_stake}
        context.move(cover, ("wallet", banker), ("cover", banker), "cover", "bank", banker.currency)
    for seat in state.seats.values():
        if seat.status == "ready":
            _return_closed_progressive(context, seat)
            for stake in seat.stakes:
                boxes.setdefault(stake.box, (seat, {}))[1][stake.wager] = stake.cents
            seat.last_stakes, seat.stakes, seat.undo = seat.stakes, (), ()

    size, deck_size = (5, 52) if isinstance(rules, StudRules) else (7, 53)
    spare = len(boxes) if isinstance(rules, StudRules) and rules.exchange else 0
    around = len(boxes) + 1
    needed = size * around
    cards, seed = context.deck.draw(state.round_number, deck_size, needed, spare)
    hands = []
    for position, (box, (seat, stakes)) in enumerate(sorted(boxes.items())):
        dealt = tuple(cards[position:needed:around])
        hand = Hand(seat.number, box, seat.player, seat.name, seat.currency, stakes, dealt, dealt)
        if context.meter and "progressive" in stakes:
            hand.rate = context.meter.rate(seat.currency)
        hands.append(hand)
    dealer = tuple(cards[around - 1 : needed : around])
    if isinstance(rules, PaiGowRules):
        setting = rules.way.set(dealer)
        dealer = tuple(map(str, setting.front + setting.back))

    banker_seat = banker.number if banker else None
    round_ = Round(state.round_number, seed, tuple(cards), dealer, hands, banker_seat, cover)
    state.round, state.offer = round_, "closed"
    shown = dealer_cards(rules, round_)
    context.events.append(Dealt(round_.number, tuple(sorted(boxes)), shown, banker_seat))
    for hand in hands:
        if round_.hand_in_play(hand.seat) is hand:
            context.events.append(CardsSeen(hand.seat, hand.box, hand.cards))


def _return_closed_progressive(context: Context, seat: Seat) -> None:
    """The jackpot may have closed since the bet was placed."""
    if context.meter is None:
        return
    kept = without_progressive(seat.stakes)
    if kept != seat.stakes and (refusal := progressive_refusal(context, seat)):
        place(context, seat, kept)
        context.notify(f"{seat.name}'s progressive bet is returned: {refusal}.")
