"""A bet with a meter: its return at one meter, and over the meter's whole life."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from housepoker.analysis.exact.long_run import LongRun, Odds, long_run
from housepoker.analysis.exact.returns import Returns, money
from housepoker.analysis.exact.side_bets import Envy, SideBetReturns
from housepoker.money import to_decimal

_Edged = TypeVar("_Edged", "ProgressiveReturns", Envy)
_CARDS_ALONE = "Must-hit-by returns {:.4%} of a bet at this meter, beyond the lines and their edge."


@dataclass(frozen=True, kw_only=True, repr=False)
class ProgressiveReturns(SideBetReturns):
    """A bet with a meter. Its own figures are the cards', at `meter` as it is at the showdown."""

    meter: Decimal
    currency: str | None
    ceiling: Decimal | None
    """The cap, or the amount that it must hit by."""
    fixed_return: float
    meter_return: float
    """What each unit on the meter adds to the return."""
    must_hit_return: float
    """What must-hit-by adds to the return at this meter."""
    must_hit_return_exact: Fraction
    break_even_meter: Decimal | None
    long_run: LongRun
    warnings: tuple[str, ...]
    """Where the meter does not pay its way, or does not pay out what it takes."""

    def summary(self) -> list[tuple[str, str]]:
        run = self.long_run
        edge, error = f"{self.house_edge - self.must_hit_return:.4%}", self.standard_error
        facts = [
            ("Stake", self._amount(self.stake)),
            ("Meter", self._amount(self.meter)),
            (
                "House edge at that meter",
                edge + (f" ± {error:.4%} (standard error)" if error else ""),
            ),
        ]
        by_cards = super().summary()
        if self.must_hit_return:
            facts += [(f"{label} (cards alone)", text) for label, text in by_cards]
        else:
            facts += by_cards[1:]
        facts += [
            ("Fixed prizes return", f"{self.fixed_return:.4%}"),
            ("Break-even meter", self._amount(self.break_even_meter)),
            ("Long-run return", f"{run.return_to_player:.4%}"),
        ]
        if run.cycle:
            facts.append(("Cycle", f"{run.cycle:,.0f} bets"))
            facts.append(("Average jackpot", self._amount(run.average_win, "0")))
        parts = f"restarts {run.restart_cost:.4%}, top-ups {run.top_up_cost:.4%}"
        facts += [("Cost of seeding", f"{run.seeding_cost:.4%} of bets"), ("Of which", parts)]
        for each in run.percentiles:
            facts.append((f"Meter, {each.percent}th percentile", self._amount(each.meter, "0")))
        facts.append(("Bets with the advantage", f"{run.advantage_share:.2%}"))
        return facts + [("Warning", warning) for warning in self.warnings]

    def with_must_hit(self) -> "ProgressiveReturns":
        """These figures, with must-hit-by in the edges."""

        def less(figures: _Edged) -> _Edged:
            exact = figures.house_edge_exact
            return replace(
                figures,
                house_edge=figures.house_edge - self.must_hit_return,
                house_edge_exact=None if exact is None else exact - self.must_hit_return_exact,
            )

        return replace(less(self), envy=self.envy and less(self.envy))

    def _amount(self, amount: Decimal | None, places: str = "2") -> str:
        return "none" if amount is None else f"{amount:,.{places}f} {self.currency or ''}".strip()


def with_meter(own: SideBetReturns, main: Returns, meter_cents: int) -> ProgressiveReturns:
    """A bet's returns at this meter, with the figures of the meter itself."""
    odds, stake = Odds(own), own.stake_cents
    run, lucky = long_run(odds, main), odds.lucky(Fraction(meter_cents)) / stake
    if lucky:
        own = replace(own, notes=(*own.notes, _CARDS_ALONE.format(float(lucky))))
    return ProgressiveReturns(
        **vars(own),
        meter=to_decimal(meter_cents),
        currency=odds.rules.currency,
        ceiling=to_decimal(top) if (top := odds.rules.ceiling_cents) else None,
        fixed_return=float(odds.fixed / stake),
        meter_return=float(100 * odds.drain / stake),
        must_hit_return=float(lucky),
        must_hit_return_exact=lucky,
        break_even_meter=None if odds.break_even is None else money(odds.break_even),
        long_run=run,
        warnings=tuple(_warnings(odds, run)),
    )


def _warnings(odds: Odds, run: LongRun) -> Iterator[str]:
    if run.prizes_outrun_contributions:
        yield (
            f"Prizes outrun contributions: even at its seed the meter pays "
            f"{float(odds.paid_at_seed / odds.stake):.2%} of bets, and takes in "
            f"{run.contribution:.2%}. The house makes up {run.seeding_cost:.2%}."
        )
    if run.unpaid:
        where = "the reserve, behind the cap" if run.cycle else "the meter, which no deal here wins"
        yield f"{run.unpaid:.2%} of bets pile up for ever in {where}."
    if run.house_edge < 0:
        yield "In the long run the bet returns more than it costs."
