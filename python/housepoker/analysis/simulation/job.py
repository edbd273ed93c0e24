"""What is simulated: a way to play, and what else is on the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Scenario, scenario_from_dict
from housepoker.analysis.simulation.meter import Jackpot, Key
from housepoker.checks import whole_number
from housepoker.errors import InputError, InputTypeError, suggest
from housepoker.games.family import family_of
from housepoker.games.meter import Claim, read_meter
from housepoker.money import Amount, display_amount, parse_amount
from housepoker.rules import Rules
from housepoker.rules.registry import load_part
from housepoker.rules.schema import JACKPOT, PROGRESSIVE

S = TypeVar("S", bound=Scenario[Any])

SideBets: TypeAlias = (
    str | Iterable[str | tuple[str, Amount | None]] | Mapping[str, Amount | None] | None
)
"""Side bets by name, each at its minimum; or their names with their stakes."""


class CountedHand(NamedTuple):
    """One of the player's hands, with all that settling it needs."""

    outcome: str
    """A key of the scenario's `outcomes`."""
    stakes_cents: tuple[tuple[str, int], ...]
    """The main wagers."""
    lines: tuple[str, ...] = ()
    """The side-bet lines that it holds."""
    envied: tuple[tuple[str, ...], ...] = ()
    """Those of each other seat."""
    claim: str | None = None
    """What its progressive bet claims, unless a fold gave that up."""
    opponents: tuple[str, ...] = ()
    """If it banked, each opponent's own outcome, the dealer's first."""


@dataclass(frozen=True)
class Job(ABC, Generic[S]):
    """A family's ``SIMULATION`` part is a subclass, which sets up the core and reads its keys."""

    scenario: S
    boxes: int
    """The boxes that the player takes, with the same stakes on each."""
    seats: int
    """The seats taken. All stake and play alike, and the first is reported."""
    side_bets: tuple[tuple[str, int], ...]
    """Wagers, and stakes in cents."""
    meter_cents: int | None
    """The meter before the first round, if the progressive is bet on."""
    rotating_bank: bool

    seats_matter: ClassVar[bool] = False
    """Whether other seats can change what the first one wins."""

    @property
    @abstractmethod
    def cards(self) -> int:
        """How many are dealt for each round."""

    @abstractmethod
    def simulator(self, threads: int, progress: Progress | None = None) -> _core.Simulator:
        """The core's player of rounds. Optimal play is solved first."""

    @abstractmethod
    def hands(self, key: Key) -> Iterable[CountedHand]:
        """The round that the core counted under this key, a box at a time."""

    @property
    @abstractmethod
    def counted(self) -> Hashable:
        """All that the counts and the meter depend on. Jobs that agree in it share a tally."""

    @cached_property
    def jackpot(self) -> Jackpot | None:
        """The bet with a meter, if it is made."""
        bet, rules = self.scenario.family.progressive, self.scenario.rules.meter
        if not bet or not rules or self.meter_cents is None:
            return None
        return Jackpot(bet, bet.rules, rules, dict(self.side_bets)[bet.name], self.boxes)

    @cached_property
    def claims(self) -> Callable[[Key], list[Claim]]:
        jackpot = self.jackpot
        assert jackpot
        return cache(lambda key: jackpot.claims(hand.claim for hand in self.hands(key)))

    def to_dict(self) -> dict[str, Any]:
        """Plain data that needs no rule file, for workers and checkpoints."""
        return self.scenario.to_dict() | {
            "boxes": self.boxes,
            "seats": self.seats,
            "side_bets_cents": {spelled(wager): cents for wager, cents in self.side_bets},
            "meter_cents": self.meter_cents,
            "rotating_bank": self.rotating_bank,
        }


def read_job(
    scenario: Scenario[Any],
    boxes: int = 1,
    seats: int | None = None,
    side_bets: SideBets = None,
    meter: Amount | None = None,
) -> Job[Any]:
    """Check a user's arguments and fill in the defaults."""
    rules = scenario.rules
    kind: type[Job[Any]] = load_part(rules.family, "simulation")
    boxes = whole_number(boxes, f"boxes in {rules.name}", 1, rules.boxes)
    taken = 1 if seats is None else whole_number(seats, f"seats in {rules.name}", 1, rules.seats)
    if taken > 1 and not kind.seats_matter:
        raise InputError(f"seats have no use in {rules.name}: others change nothing for yours")
    stakes, meter_cents = _read_side_bets(rules, side_bets), None
    if stakes and scenario.banker:
        raise InputError("a banker places no side bets")
    if (progressive := scenario.family.progressive) and progressive.name in stakes:
        meter_cents = read_meter(rules, meter)
    elif meter is not None:
        raise InputError("a meter matters only with the jackpot among the side bets")
    rotating_bank = rules.player_banking and seats is not None and not scenario.banker
    return kind(scenario, boxes, taken, tuple(stakes.items()), meter_cents, rotating_bank)


def job_from_dict(data: Mapping[str, Any]) -> Job[Any]:
    """Checkpoints hold this form, so a key that is added to it needs a default here."""
    scenario = scenario_from_dict(data)
    kind: type[Job[Any]] = load_part(scenario.rules.family, "simulation")
    bets = tuple((_wager(name), cents) for name, cents in data["side_bets_cents"].items())
    return kind(
        scenario, data["boxes"], data["seats"], bets, data["meter_cents"], data["rotating_bank"]
    )


def spelled(wager: str) -> str:
    """Results and checkpoints call the progressive bet after its prize fund."""
    return JACKPOT if wager == PROGRESSIVE else wager


def _wager(name: str) -> str:
    return PROGRESSIVE if name == spelled(PROGRESSIVE) else name


def _read_side_bets(rules: Rules, given: SideBets) -> dict[str, int]:
    if given is None or isinstance(given, str):
        given = [given] if given else []
    if not isinstance(given, Iterable):
        raise InputTypeError(f"side_bets must be names, or names with stakes, not {given!r}")
    least = {bet.name: bet.limits.minimum_cents for bet in family_of(rules).side_bets}
    stakes = {}
    for bet in given.items() if isinstance(given, Mapping) else given:
        text, amount = bet if isinstance(bet, tuple | list) and len(bet) == 2 else (bet, None)
        name = str(text).strip().lower()
        if (wager := _wager(name)) not in least:
            choices = suggest(name, [*map(spelled, least)]) if least else "it has none"
            raise InputError(f"{rules.name} has no side bet {str(text)[:40]!r}: {choices}")
        if wager in stakes:
            raise InputError(f"the {name} bet is given twice; give it once, with its whole stake")
        stakes[wager] = least[wager] if amount is None else parse_amount(amount, f"the {name} bet")
        if wager == PROGRESSIVE and stakes[wager] != least[wager]:
            raise InputError(f"the {name} bet is always {display_amount(least[wager])}")
    return {wager: stakes[wager] for wager in least if wager in stakes}
