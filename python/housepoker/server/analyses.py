"""Each game's theoretical return, worked out when first asked for."""

import asyncio

import housepoker
from housepoker.errors import HousePokerError
from housepoker.games.records import Json
from housepoker.rules import Rules

_FIGURES = ("house_edge", "element_of_risk", "return_to_player", "standard_deviation")


class Analyses:
    def __init__(self) -> None:
        self._known: dict[str, Json | None] = {}
        self._one_at_a_time = asyncio.Lock()

    async def of(self, rules: Rules) -> Json | None:
        """`None` for rules that cannot be analysed."""
        if rules.fingerprint not in self._known:
            async with self._one_at_a_time:
                if rules.fingerprint not in self._known:
                    self._known[rules.fingerprint] = await asyncio.to_thread(_analyze, rules)
        return self._known[rules.fingerprint]


def _analyze(rules: Rules) -> Json | None:
    try:
        analysis = housepoker.analyze(rules)
    except HousePokerError:
        return None
    figures = {name: float(getattr(analysis, name)) for name in _FIGURES}
    return {**figures, "strategy": analysis.strategy}
