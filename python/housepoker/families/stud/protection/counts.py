"""Outcomes of stud, by the number of cards bought, as the figures of game protection."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain

import numpy as np

from housepoker.analysis.protection.protector import BestPlay
from housepoker.analysis.scoring.question import Codes
from housepoker.families.stud.scenario import StudScenario


def move_names(scenario: StudScenario) -> list[str]:
    """Folding and raising with each number of cards bought, from none."""
    names, most = ["fold", "raise"], scenario.most_draws
    for cards in range(1, 1 + most):
        exchange = f"exchange {cards}" if most > 1 else "exchange"
        names += f"{exchange}, then fold", f"{exchange}, then raise"
    return names


def counted(scenario: StudScenario, by_cards: Sequence[Sequence[int]]) -> BestPlay:
    by_cards = by_cards[: 1 + scenario.most_draws]
    ends = list(zip(scenario.outcomes.values(), chain(*by_cards), strict=True))
    deals, ante = sum(count for _, count in ends), scenario.ante_cents
    net, square = (
        Fraction(sum(count * end.net_cents**power for end, count in ends), deals * ante**power)
        for power in (1, 2)
    )
    shares = (made / deals for folds, *raises in by_cards for made in (folds, sum(raises)))
    return BestPlay(net, float(square), dict(zip(move_names(scenario), shares, strict=True)))


def played(scenario: StudScenario, ends: Codes) -> dict[str, int]:
    """From each round's place among the scenario's outcomes."""
    counts = np.bincount(ends.ravel(), minlength=len(scenario.outcomes))
    return dict(zip(scenario.outcomes, counts.tolist(), strict=True))
