"""The wagers that a table takes, with their limits and pay tables."""

from dataclasses import dataclass
from functools import lru_cache

from housepoker.games.layout import PayLine
from housepoker.games.names import label
from housepoker.games.side_bets import SideBet
from housepoker.rules.schema import Jackpot
from housepoker.rules.sections import amount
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


@lru_cache(maxsize=64)
def wager_views(terms: Terms) -> tuple[WagerView, ...]:
    family = terms.family
    labels = {spot.wager: spot.label for spot in family.layout.spots}
    paytables = {"ante": family.paytable()} | {bet.name: _prices(bet) for bet in family.side_bets}
    if family.rules.jackpot:
        paytables["progressive"] = _prizes(family.rules.jackpot)
    return tuple(
        WagerView(
            wager,
            labels[wager],
            limits.minimum_cents,
            limits.maximum_cents,
            chips(limits),
            tuple(paytables[wager]),
            family.paytable_title if wager == "ante" else labels[wager],
        )
        for wager, limits in terms.limits.items()
    )


def _prices(bet: SideBet) -> list[PayLine]:
    return [
        PayLine(line, bet.caption(line), bet.pays(line, envy=True), bet.pays(line))
        for line in bet.lines
    ]


def _prizes(jackpot: Jackpot) -> list[PayLine]:
    shares = {line: f"{float(share * 100):g}%" for line, share in jackpot.meter_shares.items()}
    fixed = {line: times * jackpot.bet_cents for line, times in jackpot.fixed_prizes.items()}
    return [
        *(PayLine(k, label(k), f"{part} of the meter", part) for k, part in shares.items()),
        *(PayLine(k, label(k), amount(cents)) for k, cents in fixed.items()),
    ]
