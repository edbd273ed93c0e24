"""Paying a round's progressive bets into the meter, and its prizes out."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from housepoker.games import progressive
from housepoker.games.meter import (
    MICROCENTS,
    WHOLE,
    Fund,
    Prize,
    contribute,
    contribution,
    must_hit,
    pay_claims,
)
from housepoker.games.results import WagerResult
from housepoker.games.round import Hand, Round
from housepoker.games.side_bets import SideBet
from housepoker.table.engine.context import HOUSE, METER, RESERVE, Account, Context
from housepoker.table.events import MeterChanged


def pay_jackpot(context: Context, round_: Round, bets: Sequence[tuple[Hand, WagerResult]]) -> None:
    """`bets` are in seat order, each with its result as the cards alone give it."""
    assert context.family.progressive
    books = _Books(context, context.family.progressive)
    bet, rules, meter = books.bet, books.rules, books.meter
    before, alive, lucky = meter.fund, [], None
    for hand, result in bets:
        gain = contribution(rules, result.stake_cents, _rate(hand))
        if not lucky and must_hit(rules, meter.microcents, gain, progressive.draw_of(round_, hand)):
            lucky = hand, progressive.lucky_result(bet)
        books.pay_in(hand, result, gain)
        if hand.decision == "fold" and bet.fold_forfeits:
            context.record(hand, result)
        else:
            alive.append((hand, result))

    claimed = {n: claim for n, (_, won) in enumerate(alive) if (claim := bet.claim(won.line))}
    if lucky:
        claimed[len(alive)] = WHOLE
        alive.append(lucky)
    places = [*claimed]
    claims = [claim._replace(rate=_rate(alive[n][0])) for n, claim in claimed.items()]
    for prize in pay_claims(rules, meter.fund, claims)[1]:
        hand, result = alive[places[prize.claim]]
        books.pay_out(hand, prize)
        alive[places[prize.claim]] = hand, progressive.paid(bet, result, claims, prize)
    for hand, result in alive:
        if result.line in bet.paytable:
            context.pay(hand, result, HOUSE)
        else:
            context.record(hand, result)

    round_.meter_currency = meter.currency
    round_.meter_before_microcents, round_.meter_after_microcents = before.meter, meter.microcents
    if rules.has_reserve or before.reserve:
        round_.reserve_microcents = before.reserve, meter.reserve_microcents
    context.events.append(MeterChanged(meter.microcents, meter.currency, meter.reserve_microcents))


def _rate(hand: Hand) -> Fraction:
    return Fraction(hand.rate or 1)


class _Books:
    """Changes the meter and its reserve, with a transfer for each change."""

    def __init__(self, context: Context, bet: SideBet) -> None:
        assert context.meter
        assert bet.rules.meter
        self.context, self.meter, self.bet, self.rules = (
            context,
            context.meter,
            bet,
            bet.rules.meter,
        )

    def pay_in(self, hand: Hand, result: WagerResult, gain: Fund) -> None:
        rate, before = self._foreign_rate(hand), self.meter.fund
        if result.line not in self.bet.paytable:
            felt: Account = ("stakes", self.context.state.seats[hand.seat])
            self._move(result.stake_cents, felt, HOUSE, "loss", hand.currency, rate)
        after = contribute(self.rules, before, gain)
        self._change(after.meter - before.meter, HOUSE, "contribution", rate)
        self.meter.reserve_microcents = after.reserve
        kept = after.reserve // MICROCENTS - before.reserve // MICROCENTS
        self._move(kept, HOUSE, RESERVE, "contribution", self.meter.currency, rate)

    def pay_out(self, hand: Hand, prize: Prize) -> None:
        wallet: Account = ("wallet", self.context.state.seats[hand.seat])
        rate = self._foreign_rate(hand)
        self.meter.reserve_microcents -= prize.released
        self._change(prize.released, RESERVE, "restart", None)
        self._change(prize.top_up, HOUSE, "top_up", None)
        if prize.taken and rate is None:
            self._change(-prize.taken, wallet, "jackpot", None)
        else:
            # The house changes the money, or pays a prize that is not the meter's.
            self._change(-prize.taken, HOUSE, "jackpot", rate)
            self._move(prize.cents, HOUSE, wallet, "jackpot", hand.currency, rate)

    def _change(self, microcents: int, other: Account, reason: str, rate: str | None) -> None:
        # The ledger sees whole cents; the fraction waits in the meter until it makes one.
        before = self.meter.cents
        self.meter.microcents += microcents
        self._move(self.meter.cents - before, other, METER, reason, self.meter.currency, rate)

    def _move(
        self,
        cents: int,
        source: Account,
        target: Account,
        why: str,
        currency: str,
        rate: str | None,
    ) -> None:
        self.context.move(cents, source, target, why, self.bet.name, currency, rate)

    def _foreign_rate(self, hand: Hand) -> str | None:
        return None if hand.currency == self.meter.currency else hand.rate
