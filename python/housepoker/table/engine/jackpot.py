"""Paying a round's progressive bets into the meter, and its prizes out."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from housepoker.games import progressive
from housepoker.games.meter import contribution, pay_claims
from housepoker.games.round import Hand, Round
from housepoker.rules.schema import Jackpot
from housepoker.table.engine.context import HOUSE, METER, Account, Context
from housepoker.table.events import MeterChanged


def pay_jackpot(context: Context, jackpot: Jackpot, round_: Round, hands: Sequence[Hand]) -> None:
    meter = context.meter
    assert meter
    round_.meter_currency, round_.meter_before_microcents = meter.currency, meter.microcents

    def change_meter(microcents: int, other: Account, reason: str, rate: str | None) -> None:
        # The ledger sees whole cents; the fraction waits in the meter until it makes one.
        before = meter.cents
        meter.microcents += microcents
        cents = meter.cents - before
        context.move(cents, other, METER, reason, "progressive", meter.currency, rate)

    def foreign_rate(hand: Hand) -> str | None:
        return None if hand.currency == meter.currency else hand.rate

    alive, claims = [], []
    for hand in hands:
        seat, bet = context.state.seats[hand.seat], jackpot.bet_cents
        rate, shown = Fraction(hand.rate or 1), foreign_rate(hand)
        context.move(bet, ("stakes", seat), HOUSE, "loss", "progressive", hand.currency, shown)
        change_meter(contribution(jackpot, rate), HOUSE, "contribution", shown)
        if claim := progressive.claim_of(jackpot, hand):
            alive.append(hand)
            claims.append(claim)
        else:
            context.record(hand, progressive.forfeited(jackpot))

    prizes = pay_claims(jackpot, meter.microcents, claims)[1]
    for prize in prizes:
        hand = alive[prize.claim]
        wallet: Account = ("wallet", context.state.seats[hand.seat])
        shown = foreign_rate(hand)
        change_meter(prize.top_up, HOUSE, "top_up", None)
        if prize.taken and shown is None:
            change_meter(-prize.taken, wallet, "jackpot", None)
        else:
            # The house changes the money, or pays a prize that is not the meter's.
            change_meter(-prize.taken, HOUSE, "jackpot", shown)
            context.move(prize.cents, HOUSE, wallet, "jackpot", "progressive", hand.currency, shown)
    for hand, result in zip(alive, progressive.claim_results(jackpot, claims, prizes), strict=True):
        context.record(hand, result)
    round_.meter_after_microcents = meter.microcents
    context.events.append(MeterChanged(meter.microcents, meter.currency))
