"""Bankroll questions: the spread of a session's result, its cost, and the risk of ruin."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import inf, sqrt
from numbers import Real
from typing import Any

from housepoker.analysis.bankroll import ruin
from housepoker.analysis.bankroll.distribution import Spread, Walk, total
from housepoker.analysis.bankroll.joint import Joint
from housepoker.analysis.exact.analysis import analyze_main_bet
from housepoker.analysis.exact.returns import money
from housepoker.analysis.result import Progress, Result, held_full
from housepoker.analysis.scenario import Game, Scenario, StrategyName, read_scenario
from housepoker.analysis.simulation.job import read_job, spelled
from housepoker.checks import thread_count, whole_number
from housepoker.errors import InputError, InputTypeError
from housepoker.games.family import SideBets
from housepoker.money import Amount, display_amount, parse_amount, to_decimal
from housepoker.rules.values import read_rate

MAX_ROUNDS = 10**7
MAX_ROUNDS_PER_HOUR = 100_000
HOURS = 4
PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
RISKS = (0.1, 0.05, 0.01)
MIN_RISK = 1e-6


@dataclass(frozen=True)
class Percentile:
    percent: int
    net: Decimal
    """The least result that this share of sessions does not exceed."""


@dataclass(frozen=True)
class SafeBankroll:
    risk: float
    bankroll: Decimal
    """The least whose risk of ruin in the session is no more than `risk`."""


@dataclass(frozen=True, kw_only=True)
class Session(Result):
    """A session of level bets. Its spread supposes that every round is played.

    With `house`, every result is the house's, from the whole table.
    """

    game: str
    strategy: str
    ante: Decimal
    banker: bool
    rounds: int
    rounds_per_hour: int
    house_edge: float
    """The players' loss on all their wagers, as a fraction of the antes."""
    cost_per_hour: Decimal
    expected_net: Decimal
    net_deviation: Decimal
    """The standard deviation of the session's result."""
    chance_ahead: float
    chance_even: float
    chance_behind: float
    percentiles: tuple[Percentile, ...]
    needed_to_play: Decimal
    """The most that a round can call for. A balance below it is ruin."""
    bankroll: Decimal | None
    risk_of_ruin: float | None
    endless_risk_of_ruin: float | None
    safe_bankrolls: tuple[SafeBankroll, ...]
    exact_spread: bool
    exact_ruin: bool
    """Whether floating point is the only error; a long or oddly staked session is numerical."""
    notes: tuple[str, ...] = ()
    side_bets: dict[str, Decimal] = field(default_factory=dict, hash=False)
    seats: int = 1
    house: bool = False
    reserve: Decimal | None = None
    """For the house: the last of `safe_bankrolls`, which is for the `risk` asked or else 1%."""
    sampled: bool = False
    """Whether the way that wagers and seats move together comes from a sample."""
    play: Scenario[Any] = field(repr=False)
    _spread: Spread = field(repr=False, compare=False)

    def chance_of_losing(self, amount: Amount) -> float:
        """The chance that the session ends at least this much down."""
        return self._spread.at_most(-parse_amount(amount, "the loss"))

    def chance_of_winning(self, amount: Amount) -> float:
        """The chance that the session ends at least this much up."""
        return 1 - self._spread.below(parse_amount(amount, "the win"))

    def summary(self) -> list[tuple[str, str]]:
        hours = f"{self.rounds / self.rounds_per_hour:,.2f}".rstrip("0").rstrip(".")
        hourly = -self.cost_per_hour if self.house else self.cost_per_hour
        ends = {"ahead": self.chance_ahead, "even": self.chance_even, "behind": self.chance_behind}
        if self.sampled:
            del ends["even"]
        uncovered = "a loss, after any round, that the reserve does not cover"
        short = f"a balance below the {self.needed_to_play:,} that a round may need"
        facts = self.play.terms()
        if self.side_bets:
            facts.append(("Side bets", ", ".join(f"{n} {s:,}" for n, s in self.side_bets.items())))
        if self.house or self.seats > 1:
            facts.append(("Seats", f"{self.seats}{', for the house' * self.house}"))
        facts += [
            ("Rounds", f"{self.rounds:,} ({hours} h at {self.rounds_per_hour:,} an hour)"),
            ("Edge with side bets" if self.side_bets else "House edge", f"{self.house_edge:.4%}"),
            ("Win per hour" if self.house else "Cost per hour", f"{hourly:,}"),
            ("Expected result", f"{self.expected_net:+,}"),
            ("Standard deviation", f"{self.net_deviation:,}"),
            (", ".join(ends).capitalize(), ", ".join(f"{chance:.2%}" for chance in ends.values())),
            ("Ruin", uncovered if self.house else short),
        ]
        if self.bankroll is not None:
            endless = self.endless_risk_of_ruin
            more = "" if endless is None else f"; without end, {endless:.2%}"
            facts.append((f"Risk of ruin with {self.bankroll:,}", f"{self.risk_of_ruin:.2%}{more}"))
        fund = "Reserve" if self.house else "Bankroll"
        for safe in self.safe_bankrolls:
            facts.append((f"{fund} for a {100 * safe.risk:g}% risk", f"{safe.bankroll:,}"))
        return facts + [("Note", note) for note in self.notes]

    def rows(self) -> list[dict[str, Any]]:
        return [{"percentile": p.percent, "net": float(p.net)} for p in self.percentiles]


def bankroll(
    game: Game,
    strategy: StrategyName = None,
    *,
    bankroll: Amount | None = None,
    rounds: int | str | None = None,
    hours: float | None = None,
    rounds_per_hour: int | None = None,
    ante: Amount | None = None,
    banker: bool = False,
    side_bets: SideBets = None,
    meter: Amount | None = None,
    seats: int | None = None,
    house: bool = False,
    risk: float | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Session:
    """What a session of level bets comes to, from the exact distribution of one round.

    Give its length in `rounds` or in `hours` (default: four), and a `bankroll` for the risk of
    ruin. The default pace is the one that is usual for the game. `side_bets` are as in `simulate`,
    and `meter` is the jackpot's. With `house` the view is the house's, of `seats` players (default:
    a full table) who bet alike. `risk` asks for the bankroll or reserve at that risk of ruin.
    """
    scenario = read_scenario(game, strategy, ante, banker)
    pace = scenario.rounds_per_hour if rounds_per_hour is None else rounds_per_hour
    pace = whole_number(pace, "rounds per hour", 1, MAX_ROUNDS_PER_HOUR)
    length = _length(rounds, hours, pace)
    start = None if bankroll is None else parse_amount(bankroll, "the bankroll")
    risks = RISKS if risk is None else (_read_risk(risk),)
    taken, workers = _seats(scenario, seats, house), thread_count(threads)
    job = None
    if side_bets or meter is not None or taken > 1:
        job = read_job(scenario, 1, None, side_bets, meter)
    stakes = dict(job.side_bets) if job else {}
    if job and taken > 1 and not (house or any(bet.envy_cents for bet, _ in job.bets)):
        raise InputError("other seats matter only to the house, or to a bet that earns envy")
    if house and meter is not None:
        raise InputError("the house's reserve does not depend on the meter, which is set aside")
    main = analyze_main_bet(scenario, workers, progress)
    needed = 0 if house else scenario.needed_cents + sum(stakes.values())
    if start is not None and start < needed:
        raise InputError(
            f"a bankroll of {display_amount(start)} cannot play a round, "
            f"which may need {display_amount(needed)}"
        )
    notes = [*scenario.notes()]
    sampled = bool(stakes) or taken > 1
    if job and sampled:
        joint = Joint(job, main, taken, workers, held_full(progress))
        walk = joint.house() if house else joint.player()
        notes += joint.notes(house=house)
        gain: float | Fraction = walk.mean * float(walk.unit)
        deviation = walk.deviation_cents
    else:
        walk = Walk.of_returns(main).mirrored() if house else Walk.of_returns(main)
        gain = main.house_edge_exact * scenario.ante_cents * (1 if house else -1)
        deviation = main.standard_deviation * scenario.ante_cents
    spread, deepest = total(walk, length), ruin.deepest_loss(walk, length)
    ruined = endless = None
    if start is not None:
        ruined = 1 - deepest.at_most(start - needed)
        endless = 1.0 if gain <= 0 else None if sampled else ruin.endless_risk(walk, start - needed)
    safe = tuple(
        SafeBankroll(risk, to_decimal(needed + max(deepest.quantile(1 - risk), 0)))
        for risk in risks
    )
    return Session(
        game=scenario.rules.name,
        strategy=scenario.strategy,
        ante=to_decimal(scenario.ante_cents),
        banker=scenario.banker,
        rounds=length,
        rounds_per_hour=pace,
        house_edge=float(gain / scenario.ante_cents / (taken if house else -1)),
        cost_per_hour=money(-gain * pace),
        expected_net=money(gain * length),
        net_deviation=money(deviation * sqrt(length)),
        chance_ahead=1 - spread.at_most(0),
        chance_even=spread.at_most(0) - spread.below(0),
        chance_behind=spread.below(0),
        percentiles=tuple(Percentile(p, to_decimal(spread.quantile(p / 100))) for p in PERCENTILES),
        needed_to_play=to_decimal(needed),
        bankroll=None if start is None else to_decimal(start),
        risk_of_ruin=ruined,
        endless_risk_of_ruin=endless,
        safe_bankrolls=safe,
        exact_spread=spread.exact,
        exact_ruin=deepest.exact,
        notes=tuple(notes),
        side_bets={spelled(name): to_decimal(cents) for name, cents in stakes.items()},
        seats=taken,
        house=bool(house),
        reserve=safe[-1].bankroll if house else None,
        sampled=sampled,
        play=scenario,
        _spread=spread,
    )


def _read_risk(risk: object) -> float:
    try:
        if MIN_RISK <= (rate := float(read_rate(risk))) < 1:
            return rate
    except ValueError as error:
        raise InputError(f"the risk: {error}") from None
    raise InputError('the risk must be from 0.0001% to below 100%; for one percent write "1%"')


def _seats(scenario: Scenario[Any], seats: object, house: object) -> int:
    rules = scenario.rules
    if isinstance(house, str):
        raise InputTypeError(f"house must be True or False, not the text {house[:20]!r}")
    if house and scenario.banker:
        raise InputError("the house's view is of a table that the house banks; leave out banker")
    most = max(rules.seats, rules.table_boxes) if house else rules.seats
    if seats is None:
        return most if house else 1
    return whole_number(seats, f"seats in {rules.name}", 1, most)


def _length(rounds: object, hours: object, pace: int) -> int:
    if rounds is not None and hours is not None:
        raise InputError("give the session's length in rounds or in hours, not both")
    if rounds is not None:
        return whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    hours = HOURS if hours is None else hours
    if isinstance(hours, bool) or not isinstance(hours, Real | Decimal):
        raise InputTypeError(f"hours must be a number, not {type(hours).__name__}")
    try:
        played = float(hours) * pace
    except (OverflowError, ValueError):
        played = inf
    if not 0.5 < played <= MAX_ROUNDS:
        raise InputError(
            f"the hours, at {pace:,} rounds each, must come to 1 to {MAX_ROUNDS:,} rounds"
        )
    return round(played)
