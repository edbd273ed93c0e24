"""The end of a round: pay what the game has settled, or void the round."""

from __future__ import annotations

from collections.abc import Collection

from housepoker.games.results import WagerResult
from housepoker.games.round import Hand, Round
from housepoker.games.settlement import settle_round
from housepoker.table.engine.context import HOUSE, Account, Context
from housepoker.table.engine.jackpot import pay_jackpot
from housepoker.table.engine.visibility import shown_to_all
from housepoker.table.events import BoardShown, HandShown, RoundEnded, SeatLeft


def pay_round(context: Context, round_: Round) -> None:
    # First, so that a fault in a family leaves a round that can be voided.
    settled, bank = settle_round(context.family, round_), HOUSE
    round_.status = "settled"
    if round_.board:
        context.events.append(BoardShown(round_.board))
    context.events.append(HandShown(None, None, round_.dealer))
    for hand in round_.hands:
        if shown_to_all(round_, hand):
            context.events.append(HandShown(hand.seat, hand.box, hand.cards))

    if round_.banker is not None:
        banker = context.state.seats[round_.banker]
        bank, gain = ("cover", banker), settled[-1].results[0].net_cents
        context.move(gain, HOUSE, bank, "win" if gain > 0 else "loss", "bank", banker.currency)
    progressive, on_meter = context.family.progressive, []
    for hand, outcome, results in settled:
        hand.outcome = outcome
        if hand.seat == round_.banker:
            _pay_banker(context, hand, results, round_.cover_cents)
        else:
            for result in results:
                if progressive and result.wager == progressive.name:
                    on_meter.append((hand, result))
                else:
                    context.pay(hand, result, bank if result.wager == "ante" else HOUSE)
    if on_meter:
        pay_jackpot(context, round_, sorted(on_meter, key=lambda bet: bet[0].seat))
    _end(context, round_)


def void_round(context: Context, round_: Round, offenders: Collection[int]) -> None:
    """The offenders' stakes go to the house; everyone else's come back, without winnings."""
    round_.status, round_.offenders = "void", tuple(sorted(set(offenders)))
    for hand in round_.hands:
        seat, forfeit = context.state.seats[hand.seat], hand.seat in offenders
        held: Account = ("cover" if hand.seat == round_.banker else "stakes", seat)
        left = round_.cover_cents
        for wager, cents in sorted(hand.stakes_cents.items()):
            if forfeit:
                result = WagerResult(wager, "forfeited", cents, -cents, "Forfeited: a void round.")
                context.move(cents, held, HOUSE, "forfeit", wager, seat.currency)
            else:
                result = WagerResult(wager, "returned", cents, 0, "Returned: a void round.")
                context.move(cents, held, ("wallet", seat), "return", wager, seat.currency)
            left -= cents
            context.record(hand, result)
        if hand.seat == round_.banker:
            context.move(left, held, ("wallet", seat), "return", "bank", seat.currency)
        hand.outcome = "void"
    _end(context, round_)


def _end(context: Context, round_: Round) -> None:
    state = context.state
    context.events.append(RoundEnded(round_.number, round_.status == "void"))
    context.ended.append(round_)
    context.finished_views.clear()
    state.round_number += 1
    state.offer = "waiting"
    for seat in list(state.seats.values()):
        seat.status = "betting"
        if seat.leaving:
            del state.seats[seat.number]
            context.events.append(SeatLeft(seat.number))


def _pay_banker(context: Context, hand: Hand, results: list[WagerResult], cover_cents: int) -> None:
    """The opponents have been paid from the cover; what is left of it goes home."""
    seat = context.state.seats[hand.seat]
    for result in results:
        context.record(hand, result)
    left = cover_cents + sum(result.net_cents for result in results)
    cut = sum(result.commission_cents for result in results)
    context.move(cut, ("cover", seat), HOUSE, "commission", "bank", seat.currency)
    context.move(left, ("cover", seat), ("wallet", seat), "return", "bank", seat.currency)
