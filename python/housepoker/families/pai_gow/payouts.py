"""The price of each outcome of a Pai Gow hand, for a live round and for an analysis alike."""

from housepoker.errors import InputError, suggest
from housepoker.families.pai_gow.rules import PaiGowRules

PAI_GOW_OUTCOMES = ("win", "push", "loss")


def commission(rules: PaiGowRules, winnings_cents: int) -> int:
    """The house's cut: rounded to the step, or else down to the cent; never past the win."""
    if winnings_cents <= 0:
        return 0
    owed, per = winnings_cents * rules.commission.numerator, rules.commission.denominator
    step = rules.commission_step_cents
    if step is None:
        return owed // per
    if rules.commission_rounding == "down":
        return owed // (per * step) * step
    return min(-(-owed // (per * step)) * step, winnings_cents)


def pai_gow_net(rules: PaiGowRules, outcome: str, stake_cents: int) -> int:
    """The net of one wager against one opponent, in cents, after commission."""
    match outcome:
        case "win":
            return stake_cents - commission(rules, stake_cents)
        case "push":
            return 0
        case "loss":
            return -stake_cents
    raise InputError(f"unknown outcome {outcome!r}: {suggest(outcome, PAI_GOW_OUTCOMES)}")
