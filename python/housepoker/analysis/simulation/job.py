"""What is simulated: a way to play, and what else is on the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import Any, ClassVar, Generic, NamedTuple

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import S, Scenario, scenario_from_dict
from housepoker.analysis.simulation.meter import Jackpot, Key, mask_of
from housepoker.checks import whole_number
from housepoker.errors import InputError
from housepoker.games.family import SideBets
from housepoker.games.meter import Claim, read_meter
from housepoker.games.side_bets import SideBet
from housepoker.money import Amount, display_amount
from housepoker.rules.registry import load_part
from housepoker.rules.schema import JACKPOT, PROGRESSIVE

WORDS = 8
"""A key starts with this many numbers of the family's. Then come masks of lines: each side bet's
on each box, and for each bet that earns envy, each other seat's."""


class CountedHand(NamedTuple):
    """One of the player's hands, with all that settling it needs."""

    outcome: str
    """A key of the scenario's `outcomes`."""
    opponents: tuple[str, ...] = ()
    """If it banked, each opponent's own outcome, the dealer's first."""
    masks: tuple[tuple[int, Key], ...] = ()
    """Of each side bet's lines: its own, and other seats'. The job adds these, not the family."""


@dataclass(frozen=True)
class Job(ABC, Generic[S]):
    """A family's ``SIMULATION`` part is a subclass, which sets up the core and reads its keys.

    A subclass deals with the main bet alone.
    """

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
    """Whether other seats can change what the first one wins, envy aside."""

    @property
    def default_rounds(self) -> int:
        return 10**8

    @property
    @abstractmethod
    def cards(self) -> int:
        """How many the family deals for each round."""

    @abstractmethod
    def simulator(self, threads: int, progress: Progress | None = None) -> _core.Simulator:
        """The core's player of rounds. Optimal play is solved first."""

    @abstractmethod
    def hands(self, key: Key) -> Iterable[CountedHand]:
        """The round that the core counted under these `WORDS` numbers, a box at a time."""

    @property
    @abstractmethod
    def counted(self) -> Hashable:
        """All that the counts of the main bet depend on."""

    def read_first_format(self, key: Key) -> tuple[Key, Sequence[Collection[str]]]:
        """Version 1 of a checkpoint had lines among a family's numbers, by names that all its bets
        shared. Gives the numbers without them, and the lines of each box and each other seat."""
        raise ValueError(key)

    @cached_property
    def bets(self) -> tuple[tuple[SideBet, int], ...]:
        """Each side bet, with the mask of the lines for which other seats earn it a prize."""
        staked = ((self.scenario.family.side_bet(name), cents) for name, cents in self.side_bets)
        return tuple(
            (bet, mask_of(bet, bet.envy_cents) if self.seats > 1 and bet.earns_envy(cents) else 0)
            for bet, cents in staked
        )

    @property
    def identity(self) -> Hashable:
        """All that the counts and the meter depend on. Jobs that agree in it share a tally."""
        return self.counted, self.seats, self._matched, self.jackpot, self.meter_cents

    @property
    def _matched(self) -> tuple[tuple[_core.Matcher, bool, int], ...]:
        return tuple((bet.matcher, bet.fold_forfeits, envied) for bet, envied in self.bets)

    def prepare(self, threads: int, progress: Progress | None = None) -> _core.Simulator:
        """The family's `simulator`, with the side bets and the meter."""
        game, jackpot = self.simulator(threads, progress), self.jackpot
        meter = (jackpot.gain, jackpot.place, list(jackpot.steps())) if jackpot else None
        return game.with_side_bets(self._matched, self.seats - 1, meter) if self.bets else game

    def counted_hands(self, key: Key) -> Iterator[CountedHand]:
        """The family's `hands`, with their side bets."""
        masks = iter(key[WORDS:])
        own = [tuple(islice(masks, len(self.bets))) for _ in range(self.boxes)]
        envied = [tuple(islice(masks, self.seats - 1)) if mask else () for _, mask in self.bets]
        for hand, lines in zip(self.hands(key[:WORDS]), own, strict=True):
            yield CountedHand(hand.outcome, hand.opponents, tuple(zip(lines, envied, strict=True)))

    def upgrade(self, key: Key) -> Key:
        """A key of a checkpoint of version 1, as it is now."""
        if len(key) != WORDS:
            raise ValueError(key)
        if not self.bets:
            return key
        words, lines = self.read_first_format(key)
        own, others, outcomes = lines[: self.boxes], lines[self.boxes :], self.scenario.outcomes
        masks = [
            0 if bet.fold_forfeits and outcomes[hand.outcome].folded else mask_of(bet, held)
            for hand, held in zip(self.hands(words), own, strict=True)
            for bet, _ in self.bets
        ]
        for bet, envied in (pair for pair in self.bets if pair[1]):
            masks += sorted(mask_of(bet, held) & envied for held in others)
        return *words, *masks

    @cached_property
    def jackpot(self) -> Jackpot | None:
        """The bet with a meter, if it is made."""
        bet, rules = self.scenario.family.progressive, self.scenario.rules.meter
        if not bet or not rules or self.meter_cents is None:
            return None
        place = [name for name, _ in self.side_bets].index(bet.name)
        return Jackpot(bet, bet.rules, rules, place, self.side_bets[place][1], self.boxes)

    @cached_property
    def claims(self) -> Callable[[Key], list[Claim]]:
        """On the meter, by a round's key."""
        jackpot = self.jackpot
        assert jackpot
        line, bets = cache(jackpot.line), len(self.bets)
        each_box = slice(WORDS + jackpot.place, WORDS + self.boxes * bets, bets)
        return cache(lambda key: jackpot.claims(map(line, key[each_box])))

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
    if isinstance(seats, int) and seats > rules.seats:
        most = f"seats in {rules.name} must be at most {rules.seats}, not {seats}"
        raise InputError(f"{most}; a rule file that extends it may set more seats")
    taken = 1 if seats is None else whole_number(seats, f"seats in {rules.name}", 1, rules.seats)
    stakes, meter_cents = scenario.family.side_stakes(side_bets), None
    bets = [scenario.family.side_bet(name) for name in stakes]
    envious = [bet for bet in bets if bet.envy_cents]
    if taken > 1 and not (kind.seats_matter or envious):
        raise InputError(f"seats have no use in {rules.name}: others change nothing for yours")
    if stakes and scenario.banker:
        raise InputError("a banker places no side bets")
    if (progressive := scenario.family.progressive) and progressive.name in stakes:
        least = progressive.limits.minimum_cents
        if stakes.get(PROGRESSIVE, least) != least:
            raise InputError(f"the {JACKPOT} bet is always {display_amount(least)}")
        meter_cents = read_meter(rules, meter)
    elif meter is not None:
        raise InputError("a meter matters only with the jackpot among the side bets")
    rotating_bank = rules.player_banking and seats is not None and not scenario.banker
    if rotating_bank and (
        meter_cents is not None or any("loser" in bet.matcher.reads for bet in envious)
    ):
        raise InputError(
            "a bet with a meter, or with envy for a losing hand, cannot be simulated while the "
            "bank rotates; leave out the seats, or turn player_banking off"
        )
    return kind(scenario, boxes, taken, tuple(stakes.items()), meter_cents, rotating_bank)


def lone_bet(scenario: Scenario[Any], bet: SideBet) -> Job[Any]:
    """One box, with this bet and no meter. Its keys end with the bet's lines."""
    kind: type[Job[Any]] = load_part(scenario.rules.family, "simulation")
    stakes = ((bet.name, bet.limits.minimum_cents),)
    return kind(scenario, 1, 1, stakes, None, False)


def job_from_dict(data: Mapping[str, Any]) -> Job[Any]:
    """Checkpoints hold this form, so a key that is added to it needs a default here."""
    scenario = scenario_from_dict(data)
    kind: type[Job[Any]] = load_part(scenario.rules.family, "simulation")
    stakes = data["side_bets_cents"].items()
    bets = tuple((PROGRESSIVE if name == JACKPOT else name, cents) for name, cents in stakes)
    return kind(
        scenario, data["boxes"], data["seats"], bets, data["meter_cents"], data["rotating_bank"]
    )


def spelled(wager: str) -> str:
    """Results and checkpoints call the progressive bet after its prize fund."""
    return JACKPOT if wager == PROGRESSIVE else wager
