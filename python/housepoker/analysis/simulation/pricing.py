"""The money in a simulated round, from the key under which the core counted it.

The prices are those of `housepoker.games`, which settles live rounds.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from housepoker import _core
from housepoker.analysis.simulation.job import Job
from housepoker.families.pai_gow.payouts import (
    PAI_GOW_OUTCOMES,
    pai_gow_net,
    settle_bank,
)
from housepoker.families.stud.payouts import (
    AFTER_EXCHANGE,
    RAISE_ANTES,
    STUD_OUTCOMES,
    exchange_fee,
    stud_net,
)
from housepoker.games.meter import Claim
from housepoker.games.results import OPPOSITE
from housepoker.games.side_bets import best_line, side_bet_net
from housepoker.rules import PaiGowRules, StudRules

Key: TypeAlias = tuple[int, ...]

MAIN = "main"


class PricedRound(NamedTuple):
    outcomes: list[str]
    """One for each box."""
    wagered_cents: Counter[str]
    """By wager: all that was put on the table, raises and fees included."""
    net_cents: Counter[str]
    """By wager. The jackpot's is its stake, lost: prizes depend on the meter."""


def price(job: Job, key: Key) -> PricedRound:
    rules = job.play.rules
    priced = PricedRound([], Counter(), Counter())
    if isinstance(rules, StudRules):
        _price_stud(job, rules, key, priced)
    else:
        _price_pai_gow(job, rules, key, priced)
    return priced


def claims(job: Job, key: Key) -> list[Claim]:
    """The jackpot bets that are still alive at the showdown, in the order of their boxes."""
    assert job.jackpot
    return [
        Claim(category)
        for outcome, _, category in _boxes(job, key)
        if outcome != "fold" or not job.jackpot.fold_forfeits
    ]


def _boxes(job: Job, key: Key) -> Iterator[tuple[str, bool, str]]:
    """Each box's outcome, whether it bought a card, and the category that it was dealt."""
    for box in key[: job.boxes]:
        yield STUD_OUTCOMES[box & 15], bool(box & 16), _core.CATEGORIES[box >> 5]


def _price_stud(job: Job, rules: StudRules, key: Key, priced: PricedRound) -> None:
    ante = job.play.ante_cents
    for outcome, exchanged, category in _boxes(job, key):
        fee = exchange_fee(rules, ante) if exchanged else 0
        raised = 0 if outcome == "fold" else RAISE_ANTES * ante
        priced.outcomes.append(outcome + AFTER_EXCHANGE * exchanged)
        priced.wagered_cents[MAIN] += ante + fee + raised
        priced.net_cents[MAIN] += stud_net(rules, outcome, ante) - fee
        for name, stake in job.side_bets:
            paytable = rules.bonus.paytable if name == "bonus" and rules.bonus else {}
            priced.wagered_cents[name] += stake
            priced.net_cents[name] += side_bet_net(paytable, category, stake)


def _price_pai_gow(job: Job, rules: PaiGowRules, key: Key, priced: PricedRound) -> None:
    result, banked, other_seats, lines, *others_lines = key
    stake, outcome = job.play.ante_cents, PAI_GOW_OUTCOMES[result]
    if banked:
        seats_won, seats_lost = divmod(other_seats, 16)
        opponents = [OPPOSITE[outcome], *["win"] * seats_won, *["loss"] * seats_lost]
        bank = settle_bank(rules, [(each, stake) for each in opponents])
        gain = sum(bank.gains_cents)
        priced.outcomes.append("win" if gain > 0 else "loss" if gain < 0 else "push")
        priced.wagered_cents[MAIN], priced.net_cents[MAIN] = stake * job.seats, bank.net_cents
        return
    priced.outcomes.append(outcome)
    priced.wagered_cents[MAIN] = stake
    priced.net_cents[MAIN] = pai_gow_net(rules, outcome, stake)
    for name, side_stake in job.side_bets:
        paytable = getattr(rules, name).paytable
        line = best_line(paytable, _named(lines))
        priced.wagered_cents[name] = side_stake
        priced.net_cents[name] = side_bet_net(paytable, line, side_stake)
    if rules.fortune:
        for envied in others_lines:
            if line := best_line(rules.fortune.envy_cents, _named(envied)):
                priced.net_cents["fortune"] += rules.fortune.envy_cents[line]


def _named(lines: int) -> list[str]:
    return (
        [line for bit, line in enumerate(_core.PAI_GOW_LINES) if lines >> bit & 1] if lines else []
    )
