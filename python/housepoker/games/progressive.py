"""The progressive bet: who has a claim on the jackpot, and what to say of it."""

from collections.abc import Sequence
from fractions import Fraction

from housepoker.games.meter import Claim, Prize
from housepoker.games.names import sentence, spoken_line
from housepoker.games.results import WagerResult, lost
from housepoker.games.round import Hand
from housepoker.hands import evaluate
from housepoker.money import display_amount
from housepoker.rules.schema import Jackpot


def claim_of(jackpot: Jackpot, hand: Hand) -> Claim | None:
    """`None` if a fold gave the bet up."""
    if hand.decision == "fold" and jackpot.fold_forfeits:
        return None
    return Claim(evaluate(hand.dealt).category, Fraction(hand.rate or 1))


def forfeited(jackpot: Jackpot) -> WagerResult:
    return lost("progressive", jackpot.bet_cents, "A fold gives up the progressive bet.")


def claim_results(
    jackpot: Jackpot, claims: Sequence[Claim], prizes: Sequence[Prize]
) -> list[WagerResult]:
    """A result for each of one round's claims."""
    bet = jackpot.bet_cents
    results = [lost("progressive", bet, "The five cards win no progressive prize.")] * len(claims)
    for prize in prizes:
        line = claims[prize.claim].category
        if line in jackpot.fixed_prizes:
            wins = f"{jackpot.fixed_prizes[line]:,} times the bet"
        elif (share := jackpot.meter_shares[line]) < 1:
            wins = f"{float(share * 100):g}% of the meter"
        else:
            split = sum(jackpot.meter_shares.get(claim.category) == 1 for claim in claims) > 1
            wins = "an equal part of the meter" if split else "the whole meter"
        reason = sentence(
            f"{spoken_line(line)} wins {wins}, {display_amount(prize.cents)}; "
            "the bet itself is not returned"
        )
        results[prize.claim] = WagerResult(
            "progressive", "win", bet, prize.cents - bet, reason, line
        )
    return results
