"""Bankroll questions: the spread of a session's result, its cost, and the risk of ruin."""

from dataclasses import dataclass, field
from decimal import Decimal
from math import inf, sqrt
from numbers import Real
from typing import Any

from housepoker.analysis.bankroll import ruin
from housepoker.analysis.bankroll.distribution import Spread, Walk, total
from housepoker.analysis.exact.analysis import analyze_main_bet
from housepoker.analysis.exact.returns import money
from housepoker.analysis.result import Progress, Result
from housepoker.analysis.scenario import Game, Scenario, StrategyName, read_scenario
from housepoker.checks import whole_number
from housepoker.errors import InputError, InputTypeError
from housepoker.money import Amount, display_amount, parse_amount, to_decimal

MAX_ROUNDS = 10**7
MAX_ROUNDS_PER_HOUR = 100_000
HOURS = 4
PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
RISKS = (0.1, 0.05, 0.01)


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
    """A session of level main bets. Its spread supposes that every round is played."""

    game: str
    strategy: str
    ante: Decimal
    banker: bool
    rounds: int
    rounds_per_hour: int
    house_edge: float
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
        ends = (self.chance_ahead, self.chance_even, self.chance_behind)
        facts = [
            *self.play.terms(),
            ("Rounds", f"{self.rounds:,} ({hours} h at {self.rounds_per_hour:,} an hour)"),
            ("House edge", f"{self.house_edge:.4%}"),
            ("Cost per hour", f"{self.cost_per_hour:,}"),
            ("Expected result", f"{self.expected_net:+,}"),
            ("Standard deviation", f"{self.net_deviation:,}"),
            ("Ahead, even, behind", ", ".join(f"{chance:.2%}" for chance in ends)),
            ("Ruin", f"a balance below the {self.needed_to_play:,} that a round may need"),
        ]
        if self.bankroll is not None:
            risks = f"{self.risk_of_ruin:.2%}; without end, {self.endless_risk_of_ruin:.2%}"
            facts.append((f"Risk of ruin with {self.bankroll:,}", risks))
        safe = [
            (f"Bankroll for a {s.risk:.0%} risk", f"{s.bankroll:,}") for s in self.safe_bankrolls
        ]
        return facts + safe + [("Note", note) for note in self.notes]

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
    threads: int | None = None,
    progress: Progress | None = None,
) -> Session:
    """What a session of main bets comes to, from the exact distribution of one round.

    Give its length in `rounds` or in `hours` (default: four), and a `bankroll` for the risk of
    ruin. The default pace is the one that is usual for the game.
    """
    scenario = read_scenario(game, strategy, ante, banker)
    pace = scenario.rounds_per_hour if rounds_per_hour is None else rounds_per_hour
    pace = whole_number(pace, "rounds per hour", 1, MAX_ROUNDS_PER_HOUR)
    length = _length(rounds, hours, pace)
    start = None if bankroll is None else parse_amount(bankroll, "the bankroll")
    needed = scenario.needed_cents
    if start is not None and start < needed:
        raise InputError(
            f"a bankroll of {display_amount(start)} cannot play a round, "
            f"which may need {display_amount(needed)}"
        )
    main = analyze_main_bet(scenario, threads, progress)
    walk = Walk.of_returns(main)
    spread, deepest = total(walk, length), ruin.deepest_loss(walk, length)
    risk = endless = None
    if start is not None:
        risk = 1 - deepest.at_most(start - needed)
        endless = ruin.endless_risk(walk, start - needed) if main.house_edge_exact < 0 else 1.0
    cost = main.house_edge_exact * scenario.ante_cents
    return Session(
        game=scenario.rules.name,
        strategy=scenario.strategy,
        ante=to_decimal(scenario.ante_cents),
        banker=scenario.banker,
        rounds=length,
        rounds_per_hour=pace,
        house_edge=main.house_edge,
        cost_per_hour=money(cost * pace),
        expected_net=money(-cost * length),
        net_deviation=money(main.standard_deviation * scenario.ante_cents * sqrt(length)),
        chance_ahead=1 - spread.at_most(0),
        chance_even=spread.at_most(0) - spread.below(0),
        chance_behind=spread.below(0),
        percentiles=tuple(Percentile(p, to_decimal(spread.quantile(p / 100))) for p in PERCENTILES),
        needed_to_play=to_decimal(needed),
        bankroll=None if start is None else to_decimal(start),
        risk_of_ruin=risk,
        endless_risk_of_ruin=endless,
        safe_bankrolls=tuple(
            SafeBankroll(risk, to_decimal(needed + max(deepest.quantile(1 - risk), 0)))
            for risk in RISKS
        ),
        exact_spread=spread.exact,
        exact_ruin=deepest.exact,
        notes=tuple(scenario.notes()),
        play=scenario,
        _spread=spread,
    )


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
