"""Player banking: the offer of the bank, and its answer."""

from __future__ import annotations

from housepoker.games.actions import Action
from housepoker.money import display_amount
from housepoker.table import actions as do
from housepoker.table.engine import betting
from housepoker.table.engine.choices import Offer, choice
from housepoker.table.engine.context import Context, Step
from housepoker.table.engine.dealing import Bank, deal
from housepoker.table.engine.state import Seat
from housepoker.table.errors import FundsError, TurnError
from housepoker.table.events import BankAnswered, BankOffered

ANSWERS = (do.AcceptBank, do.DeclineBank)


def bank_of(context: Context, banker: Seat) -> Bank:
    previous = [stake.cents for stake in banker.last_stakes if stake.wager == "ante"]
    stake = previous[0] if previous else context.terms.limits["ante"].minimum_cents
    seats = context.state.seats.values()
    antes = sum(each.cents for seat in seats for each in seat.stakes if each.wager == "ante")
    return Bank(banker, stake, stake + antes)


def offer_bank(context: Context, candidate: Seat) -> None:
    _, stake, cover = bank_of(context, candidate)
    if candidate.balance_cents >= cover:
        context.state.offer = "open"
        context.events.append(BankOffered(candidate.number, stake, cover))
    else:
        _close(context, candidate, "cannot_cover")
        context.notify(f"{candidate.name} cannot cover the table, so the dealer banks.")


def offers(context: Context) -> list[Offer]:
    """What the seat whose turn it is might do."""
    cover = bank_of(context, context.candidate).cover_cents if context.candidate else None
    costs = {do.SitOut(): None, do.AcceptBank(): cover, do.DeclineBank(): None}
    return [(action, choice(action, None, cost), 0) for action, cost in costs.items()]


def plan(context: Context, seat: Seat, action: Action) -> Step:
    is_open = context.state.offer == "open"
    if seat is not context.candidate:
        if isinstance(action, ANSWERS):
            raise TurnError("the bank is not offered to you this round")
        raise TurnError("bets are closed while the bank is on offer")
    if isinstance(action, do.DeclineBank):
        return lambda: _close(context, seat, "declined")
    if isinstance(action, do.SitOut):
        sit_out = betting.plan(context, seat, action)

        def decline() -> None:
            _close(context, seat, "declined")
            sit_out()

        return decline
    if not isinstance(action, do.AcceptBank):
        answer = "accept" if is_open else "wait for the offer,"
        raise TurnError(f"it is your turn to bank: {answer} or decline before you bet")
    if not is_open:
        raise TurnError("the bank is offered once the other seats have bet")
    bank = bank_of(context, seat)
    if seat.balance_cents < bank.cover_cents:
        raise FundsError(
            f"the banker must cover {display_amount(bank.cover_cents)}, "
            f"and you have {display_amount(seat.balance_cents)}"
        )

    def accept() -> None:
        _close(context, seat, "accepted")
        deal(context, bank)

    return accept


def _close(context: Context, seat: Seat, answer: str) -> None:
    context.state.offer = "closed"
    context.events.append(BankAnswered(seat.number, answer))
