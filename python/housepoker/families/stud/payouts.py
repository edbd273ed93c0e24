"""The price of each outcome of a stud hand, for a live round and for an analysis alike."""

from housepoker.errors import InputError, suggest
from housepoker.families.stud.rules import StudRules
from housepoker.rules.paytable import HAND_LINES
from housepoker.rules.prices import winnings

RAISE_ANTES = 2
STUD_OUTCOMES = (
    "fold",
    "dealer_wins",
    "tie",
    "dealer_does_not_qualify",
    *(f"win_{line}" for line in reversed(HAND_LINES)),
)
AFTER_EXCHANGE = "_after_exchange"
"""Ends the name of a stud outcome, in results, when a card was bought first."""


def uncapped_net(rules: StudRules, outcome: str, ante_cents: int) -> int:
    """The net of ante and raise together, in cents."""
    match outcome:
        case "fold":
            return -ante_cents
        case "dealer_wins":
            return -(1 + RAISE_ANTES) * ante_cents
        case "tie":
            return 0
        case "dealer_does_not_qualify":
            return ante_cents
    if outcome not in STUD_OUTCOMES:
        raise InputError(f"unknown outcome {outcome!r}: {suggest(outcome, STUD_OUTCOMES)}")
    price = rules.paytable[outcome.removeprefix("win_")]
    return ante_cents + winnings(RAISE_ANTES * ante_cents, price)


def stud_net(rules: StudRules, outcome: str, ante_cents: int) -> int:
    """The net of ante and raise together, in cents, under the cap. An exchange costs extra."""
    net = uncapped_net(rules, outcome, ante_cents)
    return net if rules.max_payout_cents is None else min(net, rules.max_payout_cents)


def exchange_fee(rules: StudRules, ante_cents: int) -> int:
    """The price of one card, in cents; zero in a game that sells none."""
    return rules.exchange.fee_antes * ante_cents if rules.exchange else 0
