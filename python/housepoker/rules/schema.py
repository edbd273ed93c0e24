"""The rules of the two families of games. A field's alias is its key in a rule file."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from housepoker.rules import values
from housepoker.rules.model import Document, Flag, Model, Writer
from housepoker.rules.paytable import (
    FORTUNE_LINES,
    INSURANCE_LINES,
    STUD_LINES,
    Paytable,
    read_paytable,
)
from housepoker.rules.values import BadKeyError, optional, shown
from housepoker.rules.way_loading import compile_house_way
from housepoker.rules.way_schema import HouseWayFile

if TYPE_CHECKING:
    from housepoker import _core

MAX_SEATS = 5
MAX_BOXES = 5
MAX_TIERS = 20
MAX_EXCHANGE_FEE = 100


def _whole(low: int, high: int) -> PlainValidator:
    return PlainValidator(lambda value: values.read_whole(value, low, high))


def _choice(*choices: str) -> PlainValidator:
    return PlainValidator(lambda value: values.read_choice(value, choices))


def _lines(
    lines: tuple[str, ...], read: Callable[[Any], object], *, complete: bool = False
) -> PlainValidator:
    return PlainValidator(lambda table: read_paytable(table, lines, read, complete=complete))


def _each(write: Callable[[Any], object]) -> Writer:
    return Writer(lambda table: {line: write(prize) for line, prize in table.items()})


def _read_currency(value: object) -> str:
    if isinstance(value, str) and re.fullmatch("[A-Za-z]{3}", value.strip()):
        return value.strip().upper()
    raise ValueError(f'must be a three-letter code such as "EUR", or false, not {shown(value)}')


def _read_share(value: object) -> Fraction:
    if share := values.read_rate(value):
        return share
    raise ValueError("must be more than zero")


def _read_commission(value: object) -> Fraction:
    if (rate := values.read_rate(value)) < 1:
        return rate
    raise ValueError('would take the whole win; for one percent write "1%" or 0.01')


def _read_high_card(value: object) -> str:
    rank = values.RANKS[values.read_rank(value)]
    if rank in "9TJQKA":
        return rank
    raise ValueError(f"seven cards that make nothing are at least nine high, never {rank} high")


def _read_tiers(value: object) -> object:
    """One tier may stand without the list around it."""
    if not isinstance(value, list | tuple):
        return [value]
    if not 1 <= len(value) <= MAX_TIERS:
        raise ValueError(f"needs 1 to {MAX_TIERS} tiers, as in [[1, 100], [5, 500]]")
    return value if isinstance(value[0], list | tuple | Mapping | Limits) else [value]


_AMOUNT = Writer(values.write_amount)
_PRICES = _each(int)
_read_side_price = partial(values.read_price, low=1)

Cents = Annotated[int, PlainValidator(values.read_amount), _AMOUNT]
CentsOrZero = Annotated[
    int, PlainValidator(lambda value: values.read_amount(value, allow_zero=True)), _AMOUNT
]
CentsOrNone = Annotated[int | None, PlainValidator(optional(values.read_amount)), _AMOUNT]
StudPrices = Annotated[Paytable[int], _lines(STUD_LINES, _read_side_price), _PRICES]
_Section = BeforeValidator(optional(lambda section: {} if section is True else section))


class Limits(Model):
    """The least and the most that may be staked."""

    minimum_cents: Cents = Field(alias="minimum")
    maximum_cents: Cents = Field(alias="maximum")

    @model_validator(mode="before")
    @classmethod
    def _read_pair(cls, value: object) -> object:
        if isinstance(value, list | tuple) and len(value) == 2:
            return {"minimum": value[0], "maximum": value[1]}
        if isinstance(value, Mapping | Limits):
            return value
        raise ValueError("must be a minimum and a maximum, as in [1, 100]")

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.minimum_cents > self.maximum_cents:
            raise ValueError("the minimum is above the maximum; write the minimum first")
        return self

    def __contains__(self, cents: int) -> bool:
        return self.minimum_cents <= cents <= self.maximum_cents


class Exchange(Model):
    """Buying one card for a fee, in antes."""

    fee_antes: Annotated[int, _whole(0, MAX_EXCHANGE_FEE)] = Field(1, alias="fee")


class Bonus(Model):
    """A stud side bet on the first five cards. Prices are to 1."""

    limits: Limits
    paytable: StudPrices


class Jackpot(Model):
    """The progressive bet. Fixed prizes are multiples of the bet, which is never returned."""

    bet_cents: Cents = Field(alias="bet")
    contribution: Annotated[Fraction, PlainValidator(values.read_rate), Writer(values.write_rate)]
    seed_cents: CentsOrZero = Field(alias="seed")
    currency: Annotated[str | None, PlainValidator(optional(_read_currency))] = None
    fold_forfeits: Flag = True
    prizes_from_meter: Flag = True
    top_up: Flag = True
    meter_shares: Annotated[
        Paytable[Fraction], _lines(STUD_LINES, _read_share), _each(values.write_rate)
    ]
    fixed_prizes: StudPrices = Paytable({})

    @model_validator(mode="after")
    def _check_one_prize_a_hand(self) -> Self:
        for line in self.fixed_prizes:
            if line in self.meter_shares:
                raise BadKeyError(
                    f"fixed_prizes.{line}",
                    "this hand is in meter_shares too; set it to false in one of the two",
                )
        return self


class Fortune(Model):
    """A Pai Gow side bet on the best of seven cards. Prices are to 1; envy prizes are fixed."""

    limits: Limits
    paytable: Annotated[Paytable[int], _lines(FORTUNE_LINES, _read_side_price), _PRICES]
    envy_threshold_cents: Cents = Field(500, alias="envy_threshold")
    envy_cents: Annotated[
        Paytable[int], _lines(FORTUNE_LINES, values.read_amount), _each(values.write_amount)
    ] = Field(Paytable({}), alias="envy")


class Insurance(Model):
    """A Pai Gow side bet that the seven cards make nothing. Prices are to 1."""

    limits: Limits
    paytable: Annotated[Paytable[int], _lines(INSURANCE_LINES, _read_side_price), _PRICES]


class _Game(Document):
    seats: Annotated[int, _whole(1, MAX_SEATS)] = 1
    limits: Annotated[tuple[Limits, ...], BeforeValidator(_read_tiers)]

    @property
    def minimum_cents(self) -> int:
        """The least main stake at the first, default, tier of limits."""
        return self.limits[0].minimum_cents

    @property
    def maximum_cents(self) -> int:
        """The greatest main stake at the first, default, tier of limits."""
        return self.limits[0].maximum_cents


class StudRules(_Game):
    """Caribbean Stud and its relatives. `paytable` prices the raise, to 1, for every hand."""

    family: Annotated[Literal["stud"], _choice("stud")] = "stud"
    max_payout_cents: CentsOrNone = Field(None, alias="max_payout")
    boxes: Annotated[int, _whole(1, MAX_BOXES)] = 1
    table_boxes: Annotated[int, _whole(1, MAX_BOXES)] = 1
    paytable: Annotated[
        Paytable[int], _lines(STUD_LINES, values.read_price, complete=True), _PRICES
    ]
    exchange: Annotated[Exchange | None, _Section] = None
    bonus: Annotated[Bonus | None, _Section] = None
    jackpot: Annotated[Jackpot | None, _Section] = None

    @model_validator(mode="after")
    def _check_boxes(self) -> Self:
        if self.boxes > self.table_boxes:
            raise BadKeyError(
                "boxes", f"is more than table_boxes ({self.table_boxes}); raise that as well"
            )
        cards = 5 + self.seats * self.boxes * (6 if self.exchange else 5)
        if cards > 52:
            raise BadKeyError(
                "seats",
                f"{self.seats} seats with {self.boxes} boxes each may need {cards} cards, "
                "and the deck has 52; lower seats or boxes",
            )
        return self

    @cached_property
    def ranking(self) -> "_core.Ranking":
        from housepoker import _core

        return _core.Ranking("standard")


class PaiGowRules(_Game):
    """Pai Gow Poker. With no commission step, the commission is rounded down to the cent."""

    family: Annotated[Literal["pai-gow"], _choice("pai-gow")] = "pai-gow"
    commission: Annotated[Fraction, PlainValidator(_read_commission), Writer(values.write_rate)] = (
        Fraction(1, 20)
    )
    commission_step_cents: CentsOrNone = Field(None, alias="commission_step")
    banker_commission: Annotated[Literal["net", "each_win"], _choice("net", "each_win")] = "net"
    wheel: Annotated[Literal["second", "lowest"], _choice("second", "lowest")] = "second"
    joker_in_flush: Annotated[Literal["highest", "ace"], _choice("highest", "ace")] = "highest"
    player_banking: Flag = False
    dealer_face_up: Flag = False
    push_on_dealer_high: Annotated[str | None, PlainValidator(optional(_read_high_card))] = None
    fortune: Annotated[Fortune | None, _Section] = None
    insurance: Annotated[Insurance | None, _Section] = None
    house_way: HouseWayFile

    @model_validator(mode="after")
    def _check_banking(self) -> Self:
        if self.player_banking and self.dealer_face_up:
            raise BadKeyError(
                "player_banking", "cannot go with dealer_face_up; set one of the two to false"
            )
        return self

    @cached_property
    def ranking(self) -> "_core.Ranking":
        from housepoker import _core

        return _core.Ranking("pai-gow", wheel=self.wheel, joker_in_flush=self.joker_in_flush)

    @cached_property
    def way(self) -> "_core.HouseWay":
        """The dealer's house way, compiled for this game's ranking."""
        return compile_house_way(self.house_way, self.ranking)


Rules: TypeAlias = StudRules | PaiGowRules
