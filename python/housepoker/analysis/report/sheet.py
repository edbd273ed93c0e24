"""What a PAR sheet holds, whichever way it is written out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from housepoker import __version__
from housepoker.analysis.audit import WayAudit
from housepoker.analysis.bankroll import walk_of
from housepoker.analysis.exact.analysis import Analysis
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.walk import total
from housepoker.errors import InputError
from housepoker.games.side_bets import side_bet_net
from housepoker.money import display_amount
from housepoker.rules import Limits, PaiGowRules, Rules, Section, StudRules, describe
from housepoker.rules.sections import line_name, span

BAND_ROUNDS = tuple(10**power for power in range(2, 8))
CONFIDENCES = (0.9, 0.95, 0.99)
BANDS_NOTE = (
    "The house's win on the main bet, as a share of the antes or main stakes, lies within these "
    "bounds with the stated probability. They are quantiles of the exact distribution, so they "
    "show the skew that a normal approximation hides."
)


class Band(NamedTuple):
    """The house's win over a number of rounds, as a fraction of the stakes."""

    rounds: int
    bounds: tuple[tuple[float, float], ...]
    """The least and the most, for each of `CONFIDENCES`."""
    chance_of_loss: float


class Liability(NamedTuple):
    """The most that one wager can win."""

    wager: str
    limits: Limits
    outcome: str
    cents: int
    one_in: float | None
    """`None` if the strategy analysed never comes to it."""


@dataclass(frozen=True)
class ParSheet:
    analysis: Analysis
    audit: WayAudit | None
    sections: tuple[Section, ...]
    bands: tuple[Band, ...]
    liabilities: tuple[Liability, ...]
    liability_notes: tuple[str, ...]
    method: tuple[str, ...]

    @property
    def rules(self) -> Rules:
        return self.analysis.play.rules

    @property
    def provenance(self) -> str:
        return f"housepoker {__version__}; rules fingerprint (SHA-256) {self.rules.fingerprint}"


def par_sheet(analysis: Analysis, audit: WayAudit | None) -> ParSheet:
    main, sides = tuple(_main_liabilities(analysis)), tuple(_side_liabilities(analysis))
    return ParSheet(
        analysis,
        audit,
        describe(analysis.play.rules),
        tuple(bands(analysis, BAND_ROUNDS)),
        main + sides,
        tuple(_liability_notes(analysis, main, sides)),
        (*_method(analysis), *analysis.notes),
    )


def bands(returns: Returns, lengths: tuple[int, ...]) -> Iterator[Band]:
    house = walk_of(returns).mirrored()
    # Prizes in the millions put the longer sessions out of reach; the sheet then stops short.
    with suppress(InputError):
        for rounds in lengths:
            win, staked = total(house, rounds), rounds * returns.stake_cents
            bounds = tuple(
                (win.quantile((1 - level) / 2) / staked, win.quantile((1 + level) / 2) / staked)
                for level in CONFIDENCES
            )
            yield Band(rounds, bounds, win.below(0))


def _greatest(wager: str, limits: Limits, returns: Returns, nets: dict[str, int]) -> Liability:
    top = max(nets, key=nets.__getitem__)
    most = nets[top]
    best = [line for line in returns.priced if nets[line.outcome] == most]
    if not best:
        return Liability(wager, limits, f"{line_name(top)}, by another strategy", most, None)
    several = len({line.outcome for line in best}) > 1
    outcome = f"{best[0].label}, and others that pay alike" if several else best[0].label
    one_in = returns.combinations / sum(line.combinations for line in best)
    return Liability(wager, limits, outcome, most, one_in)


def _main_liabilities(analysis: Analysis) -> Iterator[Liability]:
    wager = "Ante and raise" if isinstance(analysis.play.rules, StudRules) else "Main bet"
    for limits in analysis.play.rules.limits:
        nets = replace(analysis.play, ante_cents=limits.maximum_cents).nets
        yield _greatest(wager, limits, analysis, nets)


def _side_liabilities(analysis: Analysis) -> Iterator[Liability]:
    for bet in analysis.side_bets:
        if bet is not analysis.jackpot:
            terms = getattr(analysis.play.rules, bet.name)
            stake = terms.limits.maximum_cents
            nets = {line: side_bet_net(terms.paytable, line, stake) for line in bet.outcomes}
            yield _greatest(bet.name.capitalize(), terms.limits, bet, nets)


def _liability_notes(
    analysis: Analysis, main: tuple[Liability, ...], sides: tuple[Liability, ...]
) -> Iterator[str]:
    rules, highest = analysis.play.rules, max(main, key=lambda liability: liability.cents)
    each = highest.cents + sum(max(side.cents, 0) for side in sides)
    hands = rules.seats
    if isinstance(rules, StudRules):
        hands = min(rules.seats * rules.boxes, max(rules.table_boxes, rules.seats))
    elif rules.fortune:
        each += (hands - 1) * max(rules.fortune.envy_cents.values(), default=0)
    apart = ", jackpot prizes apart" if analysis.jackpot else ""
    crowded = " One deck may not hold all those hands at once." if hands > 1 else ""
    yield (
        f"At limits of {span(highest.limits)}, with {hands} hand{'s' if hands > 1 else ''} in play "
        f"and every bet at its maximum, a round cannot cost the house more than "
        f"{display_amount(hands * each)}{apart}.{crowded}"
    )
    if isinstance(rules, StudRules) and (jackpot := rules.jackpot):
        fixed = jackpot.bet_cents * max(jackpot.fixed_prizes.values(), default=0)
        yield (
            "The meter has no ceiling, but it is money already set aside. The house's own stake "
            f"in it is the seed, {display_amount(jackpot.seed_cents)}, at each restart; the "
            f"greatest fixed prize is {display_amount(fixed)}."
        )


def _method(analysis: Analysis) -> Iterator[str]:
    rules = analysis.play.rules
    yield (
        f"Nothing here is simulated. The main bet is counted over all {analysis.combinations:,} "
        "equally likely deals from one freshly shuffled deck, with the player's cards removed "
        "from those that the dealer can hold. The counts are integers, and the code that settles "
        "a live round prices them, caps and rounding included."
    )
    if isinstance(rules, StudRules) and analysis.play.optimal:
        yield (
            "The strategy is solved for these prices at this ante: for every hand and upcard, the "
            "action with the greatest expected value. It sees no other player's cards."
        )
    if isinstance(rules, PaiGowRules):
        choice = "the best of its legal settings" if analysis.play.optimal else "a house way"
        yield (
            f"The dealer sets by the house way {rules.house_way.name}, and the player sets each "
            f"hand by {choice}."
        )
    yield (
        "The house edge is the expected loss over the ante or main stake, and the element of risk "
        "that loss over all money wagered. Return to player is one less the element of risk. The "
        "hit rate is the share of rounds that end with a gain."
    )
    if analysis.jackpot:
        yield (
            "Over time the jackpot pays out what goes into it. Contributions and restarts are "
            "exact; top-ups are solved numerically from the meter's stationary distribution, and "
            f"move by {analysis.jackpot.long_run.error:.5%} of a bet on a grid half as fine."
        )
    yield "This sheet is a calculation, not a certification."
