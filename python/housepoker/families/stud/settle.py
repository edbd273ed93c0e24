"""Judging and paying one box of a stud game."""

from collections.abc import Mapping

from housepoker._core import HandValue
from housepoker.families.stud.payouts import RAISE_ANTES, stud_net, uncapped_net
from housepoker.families.stud.rules import StudRules
from housepoker.games.names import (
    deciding_cards,
    rank_name,
    sentence,
    spoken,
    spoken_line,
    why_higher,
)
from housepoker.games.results import Verdict, WagerResult, lost, pushed
from housepoker.money import display_amount
from housepoker.rules.prices import pays


def qualifies(dealer: HandValue) -> bool:
    """The dealer plays with an ace and a king, or any pair or better."""
    return dealer.category != "high_card" or dealer.ranks[:2] == ("A", "K")


def hand_name(value: HandValue) -> str:
    """A stud table calls a high-card hand *ace-king* if it holds both, and *no game* if not."""
    if value.category != "high_card":
        return value.description
    return "ace-king" if qualifies(value) else "no game"


def gloss(value: HandValue) -> str | None:
    """The cards behind the table's two names for a high-card hand."""
    if value.category != "high_card":
        return None
    if qualifies(value):
        return f"then {', '.join(map(rank_name, value.ranks[2:]))}"
    return f"{rank_name(value.ranks[0])} high: no pair or ace-king"


def judge(player: HandValue, dealer: HandValue, names: tuple[str, str]) -> Verdict:
    """Of a hand that raised. The outcome is one of `STUD_OUTCOMES`."""
    if not qualifies(dealer):
        reason = "The dealer has no game, and does not qualify: the ante wins 1 to 1."
        return Verdict("dealer_does_not_qualify", reason, (("hand", "win", reason),))
    if player.strength == dealer.strength:
        outcome, result = "tie", "push"
        reason = f"Both have {spoken(hand_name(player))}, equal in all five cards."
    elif player.strength > dealer.strength:
        outcome, result = f"win_{player.category}", "win"
        reason = sentence(why_higher(names[0], player, dealer, hand_name))
    else:
        outcome, result = "dealer_wins", "loss"
        reason = sentence(why_higher(names[1], dealer, player, hand_name))
    return Verdict(outcome, reason, (("hand", result, reason),), deciding_cards(player, dealer))


def pay(rules: StudRules, verdict: Verdict, stakes_cents: Mapping[str, int]) -> list[WagerResult]:
    """The results of the ante, the raise and the fee for an exchange."""
    results = _main_results(rules, verdict.outcome, verdict.reason, stakes_cents["ante"])
    if fee := stakes_cents.get("exchange"):
        results.append(lost("exchange", fee, "The fee for a card is never returned."))
    return results


def _main_results(rules: StudRules, outcome: str, reason: str, ante: int) -> list[WagerResult]:
    raise_ = RAISE_ANTES * ante
    if outcome == "fold":
        return [lost("ante", ante, reason)]
    if outcome == "tie":
        return [pushed("ante", ante, reason), pushed("raise", raise_, "A tie returns the raise.")]
    if outcome == "dealer_wins":
        return [lost("ante", ante, reason), lost("raise", raise_, "The raise goes with the ante.")]

    net = stud_net(rules, outcome, ante)
    on_ante = min(net, ante)
    capped = net < uncapped_net(rules, outcome, ante)
    cap = f" The hand's win is capped at {display_amount(net)}." if capped else ""
    if outcome == "dealer_does_not_qualify":
        return [
            WagerResult("ante", "win", ante, on_ante, reason + cap),
            pushed("raise", raise_, "The raise is returned when the dealer does not qualify."),
        ]
    line = outcome.removeprefix("win_")
    name = "ace-king" if line == "high_card" else spoken_line(line)
    price = sentence(f"{name} {pays(rules.paytable[line])}") + cap
    return [
        WagerResult("ante", "win", ante, on_ante, reason),
        WagerResult(
            "raise", "win" if net > on_ante else "push", raise_, net - on_ante, price, line
        ),
    ]
