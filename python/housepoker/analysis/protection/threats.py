"""The usual ways in which a game is attacked, and what each is worth."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from housepoker.analysis.protection.leak import Leak, most_known
from housepoker.analysis.protection.result import Protection
from housepoker.analysis.protection.run import analyze_leak, best_play
from housepoker.analysis.result import Progress, Result, stage
from housepoker.analysis.scenario import Game, Scenario, read_scenario
from housepoker.checks import check_progress
from housepoker.money import Amount
from housepoker.rules.sections import listed

_USUAL_TABLE = 6
"""Rules for one seat say nothing of the table that a casino would deal them at."""


@dataclass(frozen=True, repr=False)
class Threats(Result):
    game: str
    threats: tuple[Protection, ...]
    """The worst for the house first."""

    @property
    def conclusion(self) -> str:
        if not self.threats:
            return "No hidden card could be exposed or shared."
        beating = [threat.knowledge for threat in self.threats if threat.beats_game]
        close = [threat.knowledge for threat in self.threats if threat.beats_game is None]
        said = "None of these is shown to beat the game."
        if beating:
            said = f"The game is beaten by a player who knows {listed(beating)}."
        return said + (f" It is too close to tell with {listed(close)}." if close else "")

    def __repr__(self) -> str:
        beating = sum(bool(threat.beats_game) for threat in self.threats)
        return f"<Threats to {self.game}: {beating} of {len(self.threats)} beat the game>"

    def to_dict(self) -> dict[str, Any]:
        return {"game": self.game, "threats": [threat.to_dict() for threat in self.threats]}

    def summary(self) -> list[tuple[str, str]]:
        return [("Honest edge", f"{worst.honest_house_edge:.4%}") for worst in self.threats[:1]]

    def rows(self) -> list[dict[str, Any]]:
        keys = "knowledge", "house_edge", "standard_error", "standard_deviation"
        return [
            {key: getattr(threat, key) for key in keys} | {"beats_game": threat.verdict}
            for threat in self.threats
        ]


def usual_leaks(scenario: Scenario[Any]) -> Iterator[Leak]:
    """One and all of the dealer's hidden cards, the board's last, and a full table's hands."""
    rules, most = scenario.rules, most_known(scenario.family.layout)
    hands = min(rules.seats * rules.boxes, max(rules.table_boxes, rules.seats))
    hands = hands if rules.seats > 1 else _USUAL_TABLE
    leaks = (
        Leak(exposed=min(most.exposed, 1)),
        Leak(exposed=most.exposed),
        Leak(exposed_board=min(most.exposed_board, 1)),
        # Other hands tell a player nothing once all else is face up.
        Leak(shared=min(most.shared, hands - 1) if most.exposed or most.exposed_board else 0),
    )
    yield from filter(any, dict.fromkeys(leaks))


def threats(
    game: Game,
    *,
    ante: Amount | None = None,
    banker: bool = False,
    error: float | str | None = None,
    seed: int | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Threats:
    """The edge with one or all of the dealer's hidden cards exposed, with the board's last card
    exposed, and with a full table sharing its hands. The arguments are those of `analyze`."""
    check_progress(progress)
    scenario = best_play(read_scenario(game, None, ante, banker))
    leaks = list(usual_leaks(scenario))
    found = [
        analyze_leak(scenario, leak, error, seed, threads, stage(progress, number, len(leaks)))
        for number, leak in enumerate(leaks)
    ]
    return Threats(scenario.rules.name, tuple(sorted(found, key=lambda one: one.house_edge)))
