"""A side bet with a pay table, judged on a hand's cards as they were dealt."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from housepoker.cards import Cards
from housepoker.games.names import sentence, spoken_line
from housepoker.games.results import WagerResult, lost
from housepoker.money import display_amount
from housepoker.rules.paytable import NO_PRIZES, Paytable
from housepoker.rules.schema import Limits


@dataclass(frozen=True, slots=True)
class SideBet:
    name: str
    limits: Limits
    paytable: Paytable[int]
    held: Callable[[Cards], Collection[str]]
    """The lines that a hand holds."""
    judged: str
    """What `held` looks at, in words: *the seven cards*."""
    envy_cents: Paytable[int] = NO_PRIZES
    """A fixed prize for each other seat that holds one of these lines, whatever that seat bet."""
    envy_threshold_cents: int = 0

    def earns_envy(self, stake_cents: int) -> bool:
        return bool(self.envy_cents) and stake_cents >= self.envy_threshold_cents

    def settle(
        self, stake_cents: int, lines: Collection[str], envied: Iterable[Collection[str]] = ()
    ) -> list[WagerResult]:
        """`lines` are those that the hand holds, and `envied` those of each other seat."""
        if line := best_line(self.paytable, lines):
            price = self.paytable[line]
            reason = sentence(f"{self.judged} make {spoken_line(line)}, which pays {price:,} to 1")
            results = [
                WagerResult(self.name, "win", stake_cents, stake_cents * price, reason, line)
            ]
        else:
            reason = sentence(f"{self.judged} make no line of the pay table")
            results = [lost(self.name, stake_cents, reason)]
        for theirs in envied if self.earns_envy(stake_cents) else ():
            if line := best_line(self.envy_cents, theirs):
                prize = self.envy_cents[line]
                reason = f"Envy pays {display_amount(prize)}: another seat has {spoken_line(line)}."
                results.append(WagerResult("envy", "win", 0, prize, reason, line))
        return results


def best_line(paytable: Mapping[str, int], held: Iterable[str]) -> str | None:
    """The line that pays most of those held; of equals, the first in the table."""
    lines = set(held)
    return max((line for line in paytable if line in lines), key=paytable.__getitem__, default=None)
