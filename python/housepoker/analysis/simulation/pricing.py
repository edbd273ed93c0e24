"""The money in a counted hand, from the settlement of live rounds."""

from collections import Counter
from typing import Any, NamedTuple

from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.games.family import family_of
from housepoker.games.results import Verdict, outcome_of
from housepoker.games.settlement import Held, settle_bank, settle_wagers

MAIN = "main"


class PricedHand(NamedTuple):
    outcome: str
    wagered_cents: int
    """All that was put on the table, raises and fees included."""
    nets_cents: dict[str, int]
    """By wager, without the prizes of a meter, which the tally has."""


def price(job: Job[Any], hand: CountedHand) -> PricedHand:
    scenario, sides = job.scenario, dict(job.side_bets)
    family = family_of(scenario.rules)
    if hand.opponents:
        stake = scenario.ante_cents
        results = settle_bank(family, [(Verdict(outcome), stake) for outcome in hand.opponents])
        gain = sum(result.net_cents for result in results if result.wager == "bank")
        net = sum(result.net_cents for result in results)
        return PricedHand(outcome_of(gain), stake * len(hand.opponents), {MAIN: net})

    verdict = Verdict(hand.verdict or scenario.outcomes[hand.outcome].outcome)
    stakes = dict(hand.stakes_cents) | sides
    nets: Counter[str] = Counter()
    wager = MAIN
    held = {name: Held(*lines) for name, lines in zip(sides, hand.held, strict=True)}
    if job.jackpot:
        nets[job.jackpot.bet.name] -= sum(claim.cents for claim in job.jackpot.claims([hand.claim]))
    for result in settle_wagers(family, verdict, stakes, held, verdict.outcome == "fold"):
        # Envy comes after the bet that earned it, and counts with that.
        wager = result.wager if result.wager in sides else wager
        nets[wager] += result.net_cents
    return PricedHand(hand.outcome, sum(stakes.values()), nets)
