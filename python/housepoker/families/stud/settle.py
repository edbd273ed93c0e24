"""Judging one box of Caribbean Stud or five-card poker."""

from collections.abc import Sequence

from housepoker._core import HandValue
from housepoker.families.stud.payouts import RAISE_ANTES, exchange_fee, stud_antes, stud_net
from housepoker.games.meter import Prize
from housepoker.games.names import (
    is_ace_king,
    sentence,
    spoken,
    spoken_line,
    stud_hand_name,
    why_higher,
)
from housepoker.games.results import WagerResult, lost, pushed
from housepoker.money import display_amount
from housepoker.rules import Jackpot, StudRules


def qualifies(dealer: HandValue) -> bool:
    """The dealer plays with an ace and a king, or any pair or better."""
    return dealer.category != "high_card" or is_ace_king(dealer)


def stud_outcome(player: HandValue, dealer: HandValue, *, raised: bool = True) -> str:
    """One of `STUD_OUTCOMES`."""
    if not raised:
        return "fold"
    if not qualifies(dealer):
        return "dealer_does_not_qualify"
    if player.strength == dealer.strength:
        return "tie"
    return f"win_{player.category}" if player.strength > dealer.strength else "dealer_wins"


def settle_box(
    rules: StudRules,
    player: HandValue,
    dealer: HandValue,
    ante_cents: int,
    *,
    raised: bool,
    exchanged: bool = False,
) -> tuple[str, list[WagerResult]]:
    """The outcome, and the results of the ante, the raise and the fee for an exchange."""
    outcome = stud_outcome(player, dealer, raised=raised)
    results = _main_results(rules, outcome, player, dealer, ante_cents)
    if exchanged and (fee := exchange_fee(rules, ante_cents)):
        results.append(lost("exchange", fee, "The fee for a card is never returned."))
    return outcome, results


def _main_results(
    rules: StudRules, outcome: str, player: HandValue, dealer: HandValue, ante: int
) -> list[WagerResult]:
    if outcome == "fold":
        return [lost("ante", ante, "A fold gives up the ante.")]
    mine = stud_hand_name(player)
    raise_ = RAISE_ANTES * ante
    if outcome == "tie":
        reason = f"Both have {spoken(mine)}, equal in all five cards."
        return [pushed("ante", ante, reason), pushed("raise", raise_, "A tie returns the raise.")]
    if outcome == "dealer_wins":
        reason = sentence(why_higher("the dealer", dealer, player, stud_hand_name))
        return [lost("ante", ante, reason), lost("raise", raise_, "The raise goes with the ante.")]

    net = stud_net(rules, outcome, ante)
    on_ante = min(net, ante)
    capped = net < stud_antes(rules, outcome) * ante
    cap = f" The hand's win is capped at {display_amount(net)}." if capped else ""
    if outcome == "dealer_does_not_qualify":
        reason = f"The dealer has no game, and does not qualify: the ante wins 1 to 1.{cap}"
        return [
            WagerResult("ante", "win", ante, on_ante, reason),
            pushed("raise", raise_, "The raise is returned when the dealer does not qualify."),
        ]
    line = player.category
    reason = sentence(why_higher("the player", player, dealer, stud_hand_name))
    name = mine if line == "high_card" else spoken_line(line)
    price = sentence(f"{name} pays {rules.paytable[line]:,} to 1") + cap
    return [
        WagerResult("ante", "win", ante, on_ante, reason),
        WagerResult(
            "raise", "win" if net > on_ante else "push", raise_, net - on_ante, price, line
        ),
    ]


def progressive_result(
    jackpot: Jackpot, category: str | None, prize: Prize | None, claimed: Sequence[str] = ()
) -> WagerResult:
    """The progressive bet's result. `category` is `None` if a fold gave the bet up.

    `claimed` are the categories of all the round's claims, to tell when the meter was split.
    """
    bet = jackpot.bet_cents
    if category is None:
        return lost("progressive", bet, "A fold gives up the progressive bet.")
    if prize is None:
        return lost("progressive", bet, "The five cards win no progressive prize.")
    if category in jackpot.fixed_prizes:
        wins = f"{jackpot.fixed_prizes[category]:,} times the bet"
    elif (share := jackpot.meter_shares[category]) < 1:
        wins = f"{float(share * 100):g}% of the meter"
    else:
        split = sum(jackpot.meter_shares.get(other) == 1 for other in claimed) > 1
        wins = "an equal part of the meter" if split else "the whole meter"
    reason = (
        f"{spoken_line(category)} wins {wins}, {display_amount(prize.cents)}; "
        "the bet itself is not returned"
    )
    return WagerResult("progressive", "win", bet, prize.cents - bet, sentence(reason), category)
