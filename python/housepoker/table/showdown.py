"""The end of a round: judge every wager and pay it, or void the round."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from fractions import Fraction

from housepoker._core import Setting, evaluate
from housepoker.families.pai_gow import settle as pai_gow
from housepoker.families.stud import settle as stud
from housepoker.games import meter as jackpots
from housepoker.games import side_bets
from housepoker.games.results import WagerResult
from housepoker.rules import Jackpot, PaiGowRules, StudRules
from housepoker.table.context import HOUSE, METER, Account, Context
from housepoker.table.events import HandShown, MeterChanged, RoundEnded, SeatLeft, WagerSettled
from housepoker.table.state import Hand, Round
from housepoker.table.visibility import is_private, shown_to_all


def settle_round(context: Context, round_: Round) -> None:
    round_.status = "settled"
    context.events.append(HandShown(None, None, round_.dealer))
    for hand in round_.hands:
        if shown_to_all(round_, hand):
            context.events.append(HandShown(hand.seat, hand.box, hand.cards))
    if isinstance(context.rules, StudRules):
        _settle_stud(context, context.rules, round_)
    else:
        _settle_pai_gow(context, context.rules, round_)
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
            _record(context, hand, result)
        if hand.seat == round_.banker:
            context.move(left, held, ("wallet", seat), "return", "bank", seat.currency)
        hand.outcome = "void"
    _end(context, round_)


def _end(context: Context, round_: Round) -> None:
    state = context.state
    context.events.append(RoundEnded(round_.number, round_.status == "void"))
    context.ended.append(round_)
    state.round_number += 1
    state.offer = "waiting"
    for seat in list(state.seats.values()):
        seat.status = "betting"
        if seat.leaving:
            del state.seats[seat.number]
            context.events.append(SeatLeft(seat.number))


def _record(context: Context, hand: Hand, result: WagerResult) -> None:
    hand.results += (result,)
    context.events.append(WagerSettled(hand.seat, hand.box, result, is_private(hand, result)))


def _pay(context: Context, hand: Hand, result: WagerResult, bank: Account = HOUSE) -> None:
    seat, wager, currency = context.state.seats[hand.seat], result.wager, hand.currency
    felt: Account = ("stakes", seat)
    wallet: Account = ("wallet", seat)
    _record(context, hand, result)
    if result.outcome == "loss":
        context.move(result.stake_cents, felt, bank, "loss", wager, currency)
        return
    context.move(result.stake_cents, felt, wallet, "return", wager, currency)
    context.move(result.net_cents + result.commission_cents, bank, wallet, "win", wager, currency)
    context.move(result.commission_cents, wallet, HOUSE, "commission", wager, currency)


def _settle_stud(context: Context, rules: StudRules, round_: Round) -> None:
    dealer = evaluate(round_.dealer)
    for hand in round_.hands:
        stakes = hand.stakes_cents
        hand.outcome, results = stud.settle_box(
            rules,
            evaluate(hand.cards),
            dealer,
            stakes["ante"],
            raised=hand.decision == "raise",
            exchanged=hand.discard is not None,
        )
        if rules.bonus and "bonus" in stakes:
            results.append(side_bets.settle_bonus(rules.bonus, hand.dealt, stakes["bonus"]))
        for result in results:
            _pay(context, hand, result)
    betting = [hand for hand in round_.hands if "progressive" in hand.stakes_cents]
    if rules.jackpot and betting:
        _settle_jackpot(context, rules.jackpot, round_, sorted(betting, key=lambda h: h.seat))


def _settle_jackpot(
    context: Context, jackpot: Jackpot, round_: Round, hands: Sequence[Hand]
) -> None:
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
        change_meter(jackpots.contribution(jackpot, rate), HOUSE, "contribution", shown)
        if hand.decision == "fold" and jackpot.fold_forfeits:
            _record(context, hand, stud.progressive_result(jackpot, None, None))
        else:
            alive.append(hand)
            claims.append(jackpots.Claim(evaluate(hand.dealt).category, rate))

    prizes = jackpots.pay_claims(jackpot, meter.microcents, claims)[1]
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
    won = {prize.claim: prize for prize in prizes}
    claimed = [claim.category for claim in claims]
    for index, hand in enumerate(alive):
        result = stud.progressive_result(jackpot, claimed[index], won.get(index), claimed)
        _record(context, hand, result)
    round_.meter_after_microcents = meter.microcents
    context.events.append(MeterChanged(meter.microcents, meter.currency))


def _settle_pai_gow(context: Context, rules: PaiGowRules, round_: Round) -> None:
    def setting(cards: tuple[str, ...]) -> Setting:
        return Setting(cards[:2], cards[2:], rules.ranking)

    dealer = banker = setting(round_.dealer)
    banking = next((hand for hand in round_.hands if hand.seat == round_.banker), None)
    bank, banker_name = HOUSE, "the dealer"
    opponents: list[tuple[str, str, int]] = []
    if banking:
        banker, banker_name = setting(banking.cards), "the banker"
        bank = ("cover", context.state.seats[banking.seat])
        stake = banking.stakes_cents["bank"]
        outcome, reason = pai_gow.judge(rules, dealer, banker, dealer, ("the dealer", banker_name))
        opponents.append((outcome, reason, stake))
        gain = pai_gow.bank_results(rules, opponents)[0].net_cents
        context.move(gain, HOUSE, bank, "win" if gain > 0 else "loss", "bank", banking.currency)

    for hand in round_.hands:
        if hand is banking:
            continue
        names = (f"seat {hand.seat}" if banking else "the player", banker_name)
        stake = hand.stakes_cents["ante"]
        hand.outcome, reason = pai_gow.judge(rules, setting(hand.cards), banker, dealer, names)
        opponents.append((hand.outcome, reason, stake))
        _pay(context, hand, pai_gow.wager_result(rules, hand.outcome, reason, stake), bank)
        others = (other.dealt for other in round_.hands if other is not hand)
        for result in side_bets.settle_pai_gow_sides(rules, hand.dealt, hand.stakes_cents, others):
            _pay(context, hand, result)

    if banking:
        results = pai_gow.bank_results(rules, opponents)
        for result in results:
            _record(context, banking, result)
        net, cut = sum(r.net_cents for r in results), sum(r.commission_cents for r in results)
        banking.outcome = "win" if net > 0 else "loss" if net < 0 else "push"
        wallet: Account = ("wallet", bank[1])
        context.move(cut, bank, HOUSE, "commission", "bank", banking.currency)
        context.move(round_.cover_cents + net, bank, wallet, "return", "bank", banking.currency)
