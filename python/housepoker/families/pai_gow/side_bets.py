"""The keys ``fortune`` and ``insurance``: short spellings of two side bets."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from housepoker.rules import fields
from housepoker.rules.fields import Cents
from housepoker.rules.limits import LimitsField
from housepoker.rules.model import Model
from housepoker.rules.paytable import HAND_LINES, NO_PRIZES, Paytable
from housepoker.rules.prices import Price
from housepoker.rules.side_bets import Bet, Line, Named
from housepoker.rules.values import RANK_NAMES

_FIVES = ("five_aces", *HAND_LINES[:5], "three_of_a_kind", "straight")
_FORTUNE: dict[str, dict[str, Any]] = {
    "seven_card_straight_flush": {
        "suited_run": 7,
        "joker": False,
        "description": "Seven-card straight flush, no joker",
    },
    "royal_match": {
        "holds": "royal_flush",
        "beside": {"suited_ranks": "K Q"},
        "description": "Royal flush with a suited king and queen",
    },
    "seven_card_straight_flush_with_joker": {
        "suited_run": 7,
        "joker": True,
        "description": "Seven-card straight flush with the joker",
    },
    **{hand: {"holds": hand} for hand in _FIVES},
}
_INSURANCE = {f"{rank}_high": {"hand": "high_card", "rank": rank} for rank in RANK_NAMES[7:]}


def _line(conditions: dict[str, Any], pays: Price | None, envy_cents: int | None = None) -> Line:
    return replace(Line.from_table(conditions | {"pays": 1}), pays=pays, envy_cents=envy_cents)


@dataclass(frozen=True, kw_only=True, eq=False)
class Fortune(Model):
    """A Pai Gow side bet on the best of seven cards. Prices are to 1; envy prizes are fixed."""

    limits: LimitsField
    paytable: Annotated[Paytable[Price], fields.prizes(tuple(_FORTUNE), fields.SIDE_PRICE)]
    envy_threshold_cents: Cents = 500
    envy_cents: Annotated[Paytable[int], fields.prizes(tuple(_FORTUNE), fields.AMOUNT)] = NO_PRIZES

    def as_bet(self) -> Bet:
        lines = {
            name: _line(conditions, self.paytable.get(name), self.envy_cents.get(name))
            for name, conditions in _FORTUNE.items()
            if name in self.paytable or name in self.envy_cents
        }
        threshold = self.envy_threshold_cents
        return Bet(limits=self.limits, envy_threshold_cents=threshold, lines=Named(lines))


@dataclass(frozen=True, kw_only=True, eq=False)
class Insurance(Model):
    """A Pai Gow side bet that the seven cards make nothing. Prices are to 1."""

    limits: LimitsField
    paytable: Annotated[Paytable[Price], fields.prizes(tuple(_INSURANCE), fields.SIDE_PRICE)]

    def as_bet(self) -> Bet:
        lines = {name: _line(_INSURANCE[name], price) for name, price in self.paytable.items()}
        return Bet(limits=self.limits, lines=Named(lines))
