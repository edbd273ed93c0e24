"""The money in a counted hand, from the settlement of live rounds."""

from typing import Any, NamedTuple

from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.games.results import Verdict, outcome_of
from housepoker.games.settlement import settle_bank

MAIN = "main"


class PricedHand(NamedTuple):
    outcome: str
    wagered_cents: int
    """All that was put on the table, raises and fees included."""
    nets_cents: dict[str, int]
    """By wager, without the prizes of a meter, which the tally has."""


def price(job: Job[Any], hand: CountedHand) -> PricedHand:
    scenario = job.scenario
    if hand.opponents:
        stake = scenario.ante_cents
        results = settle_bank(scenario.family, [(Verdict(each), stake) for each in hand.opponents])
        gain = sum(result.net_cents for result in results if result.wager == "bank")
        net = sum(result.net_cents for result in results)
        return PricedHand(outcome_of(gain), stake * len(hand.opponents), {MAIN: net})

    main = scenario.outcomes[hand.outcome]
    nets, wagered = {MAIN: main.net_cents}, main.wagered_cents
    for (name, stake), (bet, _), (own, others) in zip(
        job.side_bets, job.bets, hand.masks, strict=True
    ):
        # Envy counts with the bet that earned it.
        results = bet.settle(stake, bet.names(own), map(bet.names, others), main.folded)
        nets[name], wagered = sum(result.net_cents for result in results), wagered + stake
        if (jackpot := job.jackpot) and name == jackpot.bet.name:
            nets[name] -= sum(claim.cents for claim in jackpot.claims([jackpot.line(own)]))
    return PricedHand(hand.outcome, wagered, nets)
