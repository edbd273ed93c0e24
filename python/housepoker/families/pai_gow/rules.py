"""The keys of a Pai Gow game's rule file."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from housepoker._core import HouseWay, Ranking
from housepoker.families.pai_gow.ways.loading import HOUSE_WAYS, compile_house_way, linked_way
from housepoker.families.pai_gow.ways.schema import HouseWayFile
from housepoker.rules import fields, values
from housepoker.rules.faults import BadKeyError
from housepoker.rules.fields import Cents, CentsOrNone, choice
from housepoker.rules.files import Source, Table
from housepoker.rules.model import Flag, Key, Model
from housepoker.rules.paytable import NO_PRIZES, Paytable
from housepoker.rules.prices import Price
from housepoker.rules.schema import LimitsField, Rules

FORTUNE_LINES = (
    "seven_card_straight_flush",
    "royal_match",
    "seven_card_straight_flush_with_joker",
    "five_aces",
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "three_of_a_kind",
    "straight",
)
INSURANCE_LINES = ("nine_high", "ten_high", "jack_high", "queen_high", "king_high", "ace_high")


def _read_commission(value: object) -> Fraction:
    if (rate := Fraction(0) if values.is_off(value) else values.read_rate(value)) < 1:
        return rate
    raise ValueError('would take the whole win; for one percent write "1%" or 0.01')


def _read_high_card(value: object) -> str:
    rank = values.RANKS[values.read_rank(value)]
    if rank in "9TJQKA":
        return rank
    raise ValueError(f"seven cards that make nothing are at least nine high, never {rank} high")


@dataclass(frozen=True, kw_only=True, eq=False)
class Fortune(Model):
    """A Pai Gow side bet on the best of seven cards. Prices are to 1; envy prizes are fixed."""

    limits: LimitsField
    paytable: Annotated[Paytable[Price], fields.side_prices(FORTUNE_LINES)]
    envy_threshold_cents: Cents = 500
    envy_cents: Annotated[Paytable[int], fields.fixed_prizes(FORTUNE_LINES)] = NO_PRIZES


@dataclass(frozen=True, kw_only=True, eq=False)
class Insurance(Model):
    """A Pai Gow side bet that the seven cards make nothing. Prices are to 1."""

    limits: LimitsField
    paytable: Annotated[Paytable[Price], fields.side_prices(INSURANCE_LINES)]


@dataclass(frozen=True, kw_only=True, eq=False)
class PaiGowRules(Rules):
    """Pai Gow Poker. With no commission step, the commission is rounded down to the cent."""

    shelves = (HOUSE_WAYS,)

    family: Annotated[Literal["pai-gow"], choice("pai-gow")] = "pai-gow"
    commission: Annotated[Fraction, Key(_read_commission, values.write_rate)] = Fraction(1, 20)
    commission_step_cents: CentsOrNone = None
    banker_commission: Annotated[Literal["net", "each_win"], choice("net", "each_win")] = "net"
    wheel: Annotated[Literal["second", "lowest"], choice("second", "lowest")] = "second"
    joker_in_flush: Annotated[Literal["highest", "ace"], choice("highest", "ace")] = "highest"
    player_banking: Flag = False
    dealer_face_up: Flag = False
    push_on_dealer_high: Annotated[str | None, Key(values.optional(_read_high_card))] = None
    fortune: Annotated[Fortune | None, fields.section(Fortune)] = None
    insurance: Annotated[Insurance | None, fields.section(Insurance)] = None
    house_way: Annotated[HouseWayFile, Key(HouseWayFile.from_table)]

    def __post_init__(self) -> None:
        if self.player_banking and self.dealer_face_up:
            raise BadKeyError(
                "player_banking", "cannot go with dealer_face_up; set one of the two to false"
            )

    @cached_property
    def ranking(self) -> Ranking:
        """The order of hands in this game."""
        return Ranking("pai-gow", wheel=self.wheel, joker_in_flush=self.joker_in_flush)

    @cached_property
    def way(self) -> HouseWay:
        """The dealer's house way, compiled for this game's ranking."""
        return compile_house_way(self.house_way, self.ranking)

    @classmethod
    def linked(cls, changes: Table, parent: Self | None, label: str, file: Source | None) -> Table:
        if "house_way" in changes:
            return {"house_way": linked_way(changes["house_way"], label, file)}
        return {"house_way": parent.house_way} if parent else {}


RULES = PaiGowRules
