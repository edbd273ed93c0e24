"""The rules of the two families of games. Amounts are in cents, and rates are exact."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, Self, TypeAlias

from housepoker.rules import keys
from housepoker.rules.faults import BadKeyError
from housepoker.rules.keys import Cents, CentsOrNone, CentsOrZero
from housepoker.rules.model import Document, Flag, Key, Model, read_list
from housepoker.rules.paytable import (
    FORTUNE_LINES,
    INSURANCE_LINES,
    NO_PRIZES,
    STUD_LINES,
    Paytable,
)
from housepoker.rules.way_loading import compile_house_way
from housepoker.rules.way_schema import HouseWayFile

if TYPE_CHECKING:
    from housepoker import _core

MAX_SEATS = 5
MAX_BOXES = 5
MAX_TIERS = 20
MAX_EXCHANGE_FEE = 100


@dataclass(frozen=True, kw_only=True, eq=False)
class Limits(Model):
    """The least and the most that may be staked."""

    minimum_cents: Cents
    maximum_cents: Cents

    @classmethod
    def from_table(cls, table: object) -> Self:
        if isinstance(table, list | tuple) and len(table) == 2:
            table = {"minimum": table[0], "maximum": table[1]}
        if not isinstance(table, Mapping | Limits):
            raise ValueError("must be a minimum and a maximum, as in [1, 100]")
        return super().from_table(table)

    def __post_init__(self) -> None:
        if self.minimum_cents > self.maximum_cents:
            raise BadKeyError("minimum", "is above the maximum; lower it, or raise the maximum")

    def __contains__(self, cents: int) -> bool:
        return self.minimum_cents <= cents <= self.maximum_cents


def _read_tiers(value: object) -> tuple[Limits, ...]:
    """One tier may stand without the list around it."""
    if not isinstance(value, list | tuple):
        return (Limits.from_table(value),)
    if not 1 <= len(value) <= MAX_TIERS:
        raise ValueError(f"needs 1 to {MAX_TIERS} tiers, as in [[1, 100], [5, 500]]")
    if isinstance(value[0], list | tuple | Mapping | Limits):
        return read_list(Limits.from_table, value)
    return (Limits.from_table(value),)


_Limits = Annotated[Limits, Key(Limits.from_table)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Exchange(Model):
    """Buying one card for a fee, in antes."""

    fee_antes: Annotated[int, keys.whole(0, MAX_EXCHANGE_FEE, "fee")] = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Bonus(Model):
    """A stud side bet on the first five cards. Prices are to 1."""

    limits: _Limits
    paytable: Annotated[Paytable[int], keys.side_prices(STUD_LINES)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Jackpot(Model):
    """The progressive bet. Fixed prizes are multiples of the bet, which is never returned."""

    bet_cents: Cents
    contribution: Annotated[Fraction, keys.RATE]
    seed_cents: CentsOrZero
    currency: Annotated[str | None, keys.CURRENCY] = None
    fold_forfeits: Flag = True
    prizes_from_meter: Flag = True
    top_up: Flag = True
    meter_shares: Annotated[Paytable[Fraction], keys.METER_SHARES]
    fixed_prizes: Annotated[Paytable[int], keys.side_prices(STUD_LINES)] = NO_PRIZES

    def __post_init__(self) -> None:
        for line in self.fixed_prizes:
            if line in self.meter_shares:
                raise BadKeyError(
                    f"fixed_prizes.{line}",
                    "this hand is in meter_shares too; set it to false in one of the two",
                )


@dataclass(frozen=True, kw_only=True, eq=False)
class Fortune(Model):
    """A Pai Gow side bet on the best of seven cards. Prices are to 1; envy prizes are fixed."""

    limits: _Limits
    paytable: Annotated[Paytable[int], keys.side_prices(FORTUNE_LINES)]
    envy_threshold_cents: Cents = 500
    envy_cents: Annotated[Paytable[int], keys.ENVY] = NO_PRIZES


@dataclass(frozen=True, kw_only=True, eq=False)
class Insurance(Model):
    """A Pai Gow side bet that the seven cards make nothing. Prices are to 1."""

    limits: _Limits
    paytable: Annotated[Paytable[int], keys.side_prices(INSURANCE_LINES)]


@dataclass(frozen=True, kw_only=True, eq=False)
class _Game(Document):
    family: Annotated[str, Key(str)]
    seats: Annotated[int, keys.whole(1, MAX_SEATS)] = 1
    limits: Annotated[tuple[Limits, ...], Key(_read_tiers)]

    @property
    def minimum_cents(self) -> int:
        """The least main stake at the first, default, tier of limits."""
        return self.limits[0].minimum_cents

    @property
    def maximum_cents(self) -> int:
        """The greatest main stake at the first, default, tier of limits."""
        return self.limits[0].maximum_cents

    @classmethod
    def _explain_unknown(cls, place: tuple[int | str, ...]) -> str | None:
        if len(place) > 1:
            return super()._explain_unknown(place)
        other = PaiGowRules if cls is StudRules else StudRules
        if place[0] in other.file_keys():
            return f"only a {other.family} game has this key; remove it, or extend such a game"
        if cls is StudRules and place[0] in STUD_LINES:
            return "a price belongs in a pay table; put [paytable] on a line above it"
        return None


@dataclass(frozen=True, kw_only=True, eq=False)
class StudRules(_Game):
    """Caribbean Stud and its relatives. `paytable` prices the raise, to 1, for every hand."""

    family: Annotated[Literal["stud"], keys.choice("stud")] = "stud"
    max_payout_cents: CentsOrNone = None
    boxes: Annotated[int, keys.whole(1, MAX_BOXES)] = 1
    table_boxes: Annotated[int, keys.whole(1, MAX_BOXES)] = 1
    paytable: Annotated[Paytable[int], keys.MAIN_PRICES]
    exchange: Annotated[Exchange | None, keys.section(Exchange)] = None
    bonus: Annotated[Bonus | None, keys.section(Bonus)] = None
    jackpot: Annotated[Jackpot | None, keys.section(Jackpot)] = None

    def __post_init__(self) -> None:
        if self.boxes > self.table_boxes:
            raise BadKeyError(
                "boxes", f"is more than table_boxes ({self.table_boxes}); raise that as well"
            )

    @cached_property
    def ranking(self) -> "_core.Ranking":
        """The order of hands in this game."""
        from housepoker import _core

        return _core.Ranking("standard")


@dataclass(frozen=True, kw_only=True, eq=False)
class PaiGowRules(_Game):
    """Pai Gow Poker. With no commission step, the commission is rounded down to the cent."""

    family: Annotated[Literal["pai-gow"], keys.choice("pai-gow")] = "pai-gow"
    commission: Annotated[Fraction, keys.COMMISSION] = Fraction(1, 20)
    commission_step_cents: CentsOrNone = None
    banker_commission: Annotated[Literal["net", "each_win"], keys.choice("net", "each_win")] = "net"
    wheel: Annotated[Literal["second", "lowest"], keys.choice("second", "lowest")] = "second"
    joker_in_flush: Annotated[Literal["highest", "ace"], keys.choice("highest", "ace")] = "highest"
    player_banking: Flag = False
    dealer_face_up: Flag = False
    push_on_dealer_high: Annotated[str | None, keys.HIGH_CARD] = None
    fortune: Annotated[Fortune | None, keys.section(Fortune)] = None
    insurance: Annotated[Insurance | None, keys.section(Insurance)] = None
    house_way: Annotated[HouseWayFile, Key(HouseWayFile.from_table)]

    def __post_init__(self) -> None:
        if self.player_banking and self.dealer_face_up:
            raise BadKeyError(
                "player_banking", "cannot go with dealer_face_up; set one of the two to false"
            )

    @cached_property
    def ranking(self) -> "_core.Ranking":
        """The order of hands in this game."""
        from housepoker import _core

        return _core.Ranking("pai-gow", wheel=self.wheel, joker_in_flush=self.joker_in_flush)

    @cached_property
    def way(self) -> "_core.HouseWay":
        """The dealer's house way, compiled for this game's ranking."""
        return compile_house_way(self.house_way, self.ranking)


Rules: TypeAlias = StudRules | PaiGowRules
