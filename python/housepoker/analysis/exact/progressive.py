"""The progressive bet: its return at one meter, and over the meter's whole life."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from housepoker.analysis.exact.returns import Returns, money
from housepoker.analysis.exact.side_bets import LOSS, SideBetReturns, prices_of
from housepoker.games.meter import MICROCENTS, Claim, contribution, pay_claims
from housepoker.money import to_decimal
from housepoker.rules import Jackpot
from housepoker.rules.sections import line_name


@dataclass(frozen=True, kw_only=True)
class MeterPrize:
    """A prize that is a share of the meter."""

    outcome: str
    label: str
    share: float
    cycle: float
    """The bets from one such win to the next, on average."""
    average_win: Decimal


@dataclass(frozen=True, kw_only=True)
class LongRun:
    """The bet over the meter's whole life. Returns and costs are fractions of the bet.

    ``return_to_player`` is ``contribution + house_prizes + seeding_cost``, unless no hand wins a
    share of the meter; then it is the fixed prizes alone.
    """

    return_to_player: float
    house_edge: float
    contribution: float
    house_prizes: float
    """Fixed prizes that the house pays, not the meter."""
    seeding_cost: float
    """All that the house puts into the meter: `restart_cost` and `top_up_cost`."""
    restart_cost: float
    top_up_cost: float
    """The one figure that is solved numerically; those that depend on it inherit its error."""
    error: float
    """How far `top_up_cost` moves on a grid half as fine; zero where nothing is numerical."""
    cycle: float | None
    """The bets from one win of the whole meter to the next, on average."""
    average_win: Decimal | None
    """The meter at the showdown, on average, and so what a win of the whole meter pays."""
    prizes: tuple[MeterPrize, ...]
    combined_return: float
    """Of all money wagered, for a player who makes this bet beside every ante."""


@dataclass(frozen=True, kw_only=True, repr=False)
class ProgressiveReturns(SideBetReturns):
    """The progressive bet. Its own figures are at `meter`, as it stands at the showdown."""

    meter: Decimal
    currency: str | None
    fixed_return: float
    meter_return: float
    """What each unit on the meter adds to the return."""
    break_even_meter: Decimal | None
    long_run: LongRun

    def summary(self) -> list[tuple[str, str]]:
        run = self.long_run
        facts = [
            ("Meter", self._amount(self.meter)),
            ("House edge at that meter", f"{self.house_edge:.4%}"),
            *super().summary()[1:],
            ("Fixed prizes return", f"{self.fixed_return:.4%}"),
            ("Break-even meter", self._amount(self.break_even_meter)),
            ("Long-run return", f"{run.return_to_player:.4%}"),
        ]
        if run.cycle:
            facts.append(("Cycle", f"{run.cycle:,.0f} bets"))
            facts.append(("Average jackpot", self._amount(run.average_win, "0")))
        parts = f"restarts {run.restart_cost:.4%}, top-ups {run.top_up_cost:.4%}"
        return [*facts, ("Cost of seeding", f"{run.seeding_cost:.4%} of bets"), ("Of which", parts)]

    def _amount(self, amount: Decimal | None, places: str = "2") -> str:
        return "none" if amount is None else f"{amount:,.{places}f} {self.currency or ''}".strip()


def analyze_progressive(
    jackpot: Jackpot, claims: Mapping[str | None, int], main: Returns, meter_cents: int | None
) -> ProgressiveReturns:
    bet, hands = jackpot.bet_cents, sum(claims.values())
    meter = jackpot.seed_cents if meter_cents is None else meter_cents
    wins = {line: claims[line] for line in (*jackpot.meter_shares, *jackpot.fixed_prizes)}
    chances = {line: Fraction(count, hands) for line, count in wins.items() if count}
    fixed, drain = _fixed_cents(jackpot, chances), _drain(jackpot, chances)
    return ProgressiveReturns.of(
        prices_of({line: prize_cents(jackpot, line, meter) - bet for line in wins}, bet),
        wins | {LOSS: hands - sum(wins.values())},
        bet,
        name="jackpot",
        stake=to_decimal(bet),
        meter=to_decimal(meter),
        currency=jackpot.currency,
        fixed_return=float(fixed / bet),
        meter_return=float(100 * drain / bet),
        break_even_meter=money(max(bet - fixed, Fraction(0)) / drain) if drain else None,
        long_run=long_run(jackpot, chances, main),
    )


def prize_cents(jackpot: Jackpot, line: str, meter_cents: int) -> int:
    """What a paying hand wins at this meter, if no other wins in the same round."""
    _, (prize,) = pay_claims(jackpot, meter_cents * MICROCENTS, [Claim(line)])
    return prize.cents


def long_run(jackpot: Jackpot, chances: Mapping[str, Fraction], main: Returns) -> LongRun:
    """The figures of a meter whose prizes come with these chances, one bet at a time.

    Over time the meter pays out what goes in: contributions, restarts and top-ups.
    """
    bet = jackpot.bet_cents
    shares = {line: share for line, share in jackpot.meter_shares.items() if line in chances}
    fixed, drain = _fixed_cents(jackpot, chances), _drain(jackpot, chances)
    added = Fraction(contribution(jackpot), MICROCENTS)
    whole = sum(chances[line] for line, share in shares.items() if share == 1)
    restarts = whole * jackpot.seed_cents
    from_house = Fraction(0) if jackpot.prizes_from_meter else fixed
    if drain:
        topped, error = _top_ups(jackpot, chances, float(added))
        paid = float(added + from_house + restarts) + topped
        meter = max(paid - float(fixed), 0) / float(drain)
    else:
        # Nobody wins the meter: it grows for ever, or the house makes up what it lacks.
        topped, error = float(max(fixed - from_house - added, Fraction(0))), 0.0
        paid, meter = float(fixed), 0.0
    prizes = tuple(
        MeterPrize(
            outcome=line,
            label=line_name(line),
            share=float(share),
            cycle=float(1 / chances[line]),
            average_win=money(meter * share),
        )
        for line, share in shares.items()
    )
    wagered = main.average_wager * main.stake_cents
    return LongRun(
        return_to_player=paid / bet,
        house_edge=1 - paid / bet,
        contribution=float(added / bet),
        house_prizes=float(from_house / bet),
        seeding_cost=(float(restarts) + topped) / bet,
        restart_cost=float(restarts / bet),
        top_up_cost=topped / bet,
        error=error / bet,
        cycle=float(1 / whole) if whole else None,
        average_win=money(meter) if whole else None,
        prizes=prizes,
        combined_return=(main.return_to_player * wagered + paid) / (wagered + bet),
    )


def _fixed_cents(jackpot: Jackpot, chances: Mapping[str, Fraction]) -> Fraction:
    """The average of the fixed prizes, for each bet."""
    lines = (line for line in jackpot.fixed_prizes if line in chances)
    return sum((chances[line] * prize_cents(jackpot, line, 0) for line in lines), Fraction(0))


def _drain(jackpot: Jackpot, chances: Mapping[str, Fraction]) -> Fraction:
    """The average share of the meter that a bet wins."""
    shares = jackpot.meter_shares.items()
    return sum((chances.get(line, 0) * share for line, share in shares), Fraction(0))


def _top_ups(
    jackpot: Jackpot, chances: Mapping[str, Fraction], added: float
) -> tuple[float, float]:
    """The cents that the house adds at the floor, for each bet, and that figure's error."""
    floor = jackpot.seed_cents if jackpot.top_up else 0
    draws = [
        (float(chance), 0, float(jackpot.meter_shares[line]))
        if line in jackpot.meter_shares
        else (float(chance), prize_cents(jackpot, line, 0), 0.0)
        for line, chance in chances.items()
        if line in jackpot.meter_shares or jackpot.prizes_from_meter
    ]
    if not any(fixed or (floor and share < 1) for _, fixed, share in draws):
        return 0.0, 0.0
    from housepoker.analysis.exact.meter_chain import NODES, Draw, top_ups

    terms = (tuple(Draw(*draw) for draw in draws), added, jackpot.seed_cents, floor)
    fine = top_ups(*terms)
    return fine, abs(fine - top_ups(*terms, NODES // 2))
