"""The wagers that a table takes, with their limits and pay tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from housepoker.games.layout import PayLine
from housepoker.games.side_bets import SideBet
from housepoker.rules.sections import amount
from housepoker.rules.side_bets import MUST_HIT_BY
from housepoker.table.engine.terms import Terms, chips


@dataclass(frozen=True, slots=True)
class WagerView:
    wager: str
    label: str
    minimum_cents: int
    maximum_cents: int
    chips_cents: tuple[int, ...]
    paytable: tuple[PayLine, ...]
    title: str | None
    """The heading of its pay table on the cloth; `None` if that is not printed there."""
    priced: tuple[str, ...] = ()
    """The wagers whose results name lines of this pay table."""
    metered: bool = False
    """Whether it plays for the jackpot."""


@lru_cache(maxsize=64)
def wager_views(terms: Terms) -> tuple[WagerView, ...]:
    family = terms.family
    labels = {spot.wager: spot.label for spot in family.layout.spots}
    paytables = {"ante": family.paytable()} | {bet.name: _prices(bet) for bet in family.side_bets}
    return tuple(
        WagerView(
            wager,
            labels[wager],
            limits.minimum_cents,
            limits.maximum_cents,
            chips(limits),
            tuple(paytables[wager]),
            family.paytable_title if wager == "ante" else labels[wager],
            family.paytable_wagers if wager == "ante" else (wager,),
            bool(family.progressive and family.progressive.name == wager),
        )
        for wager, limits in terms.limits.items()
    )


def _prices(bet: SideBet) -> Iterator[PayLine]:
    for name, line in bet.lines.items():
        short = f"{float(line.share * 100):g}%" if line.share else bet.pays(name)
        prize = bool(line.share or line.prize_cents)
        yield PayLine(name, bet.caption(name), bet.pays(name, envy=True), short, prize)
    if bet.rules.meter and (limit := bet.rules.meter.must_hit_by_cents):
        title = f"Must hit by {amount(limit)} {bet.rules.meter.currency or ''}".strip()
        yield PayLine(MUST_HIT_BY, title, "100% of the meter", "100%", prize=True)
