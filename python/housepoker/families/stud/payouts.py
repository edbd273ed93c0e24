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


def after_exchange(outcome: str, cards: int) -> str:
    """What results call an outcome when so many cards were bought first."""
    return outcome + "_after_exchange" * (cards > 0) + f"_of_{cards}" * (cards > 1)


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


def exchange_fees(rules: StudRules, ante_cents: int) -> tuple[int, ...]:
    """The prices of one card, two cards and so on, rounded down to the cent."""
    fees = rules.exchange.fees_antes if rules.exchange else ()
    return tuple(winnings(ante_cents, fee) for fee in fees)
