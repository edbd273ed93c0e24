"""The keys of a stud game's rule file."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

from housepoker.rules import fields
from housepoker.rules.faults import BadKeyError
from housepoker.rules.fields import CentsOrNone
from housepoker.rules.limits import LimitsField
from housepoker.rules.model import Key, Model, added, read_list
from housepoker.rules.paytable import HAND_LINES, Paytable
from housepoker.rules.prices import Price, as_price
from housepoker.rules.schema import PLACES, PROGRESSIVE, Jackpot, Rules
from housepoker.rules.side_bets import Bet, Line, Named
from housepoker.rules.values import optional, read_flag, shown

MAX_BOXES = 5
MAX_EXCHANGE_FEE = 100
HAND_CARDS = 5


def _read_fee(value: object) -> Price:
    text = str(fee_number(value) if isinstance(value, Fraction) else value).strip()
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", text) and Fraction(text) <= MAX_EXCHANGE_FEE:
        return as_price(Fraction(text))
    raise ValueError(
        f"must be from 0 to {MAX_EXCHANGE_FEE} antes, with at most two decimals, not {shown(value)}"
    )


def _read_fees(value: object) -> tuple[Price, ...]:
    """``[1, 2, 3, 2, 1]``, or ``"1-2-3-2-1"`` as casinos print it."""
    fees = value.split("-") if isinstance(value, str) and "-" in value[1:] else value
    if not isinstance(fees, list | tuple):
        return (_read_fee(fees),)
    if not 1 <= len(fees) <= HAND_CARDS:
        raise ValueError(
            f"must list 1 to {HAND_CARDS} fees, for one card, two cards and so on, not {len(fees)}"
        )
    return read_list(_read_fee, fees)


def fee_number(fee: Price) -> int | Decimal:
    """As it is written: ``2`` or ``1.5``."""
    return fee.numerator if fee.denominator == 1 else Decimal(fee.numerator) / fee.denominator


_FEES = Key(optional(_read_fees), lambda fees: [*map(fee_number, fees)])


@dataclass(frozen=True, kw_only=True, eq=False)
class Exchange(Model):
    """Buying cards. `fees` are in antes, for one card, two cards and so on; without them, only
    one card is sold, for `fee_antes`."""

    fee_antes: Annotated[int, fields.whole(0, MAX_EXCHANGE_FEE, "fee")] = 1
    fees: Annotated[tuple[Price, ...] | None, added(_FEES)] = None
    five_forces_raise: Annotated[bool, added(Key(read_flag))] = False

    def __post_init__(self) -> None:
        if self.fees and self.fee_antes not in (1, self.fees[0]):
            raise BadKeyError("fee", "has no effect beside fees; change the first of those instead")

    @property
    def fees_antes(self) -> tuple[Price, ...]:
        """For each number of cards that is sold, from one."""
        return self.fees or (self.fee_antes,)

    @property
    def most_cards(self) -> int:
        return len(self.fees_antes)


@dataclass(frozen=True, kw_only=True, eq=False)
class Bonus(Model):
    """A stud side bet on the first five cards. Prices are to 1."""

    limits: LimitsField
    paytable: Annotated[Paytable[Price], fields.prizes(HAND_LINES, fields.SIDE_PRICE)]

    def as_bet(self) -> Bet:
        lines = {line: Line(hand=(line,), pays=price) for line, price in self.paytable.items()}
        return Bet(limits=self.limits, lines=Named(lines))


@dataclass(frozen=True, kw_only=True, eq=False)
class StudRules(Rules):
    """Caribbean Stud and its relatives. `paytable` prices the raise, to 1, for every hand."""

    family: Annotated[Literal["stud"], fields.choice("stud")] = "stud"
    max_payout_cents: CentsOrNone = None
    boxes: Annotated[int, fields.whole(1, MAX_BOXES)] = 1
    table_boxes: Annotated[int, PLACES] = 1
    paytable: Annotated[Paytable[Price], fields.prizes(HAND_LINES, fields.PRICE, complete=True)]
    exchange: Annotated[Exchange | None, fields.section(Exchange)] = None
    bonus: Annotated[Bonus | None, fields.section(Bonus)] = None
    jackpot: Annotated[Jackpot | None, fields.section(Jackpot)] = None

    def __post_init__(self) -> None:
        if self.boxes > self.table_boxes:
            raise BadKeyError(
                "boxes", f"is more than table_boxes ({self.table_boxes}); raise that as well"
            )

    def own_side_bets(self) -> dict[str, Bet]:
        keys = {PROGRESSIVE: self.jackpot, "bonus": self.bonus}
        return {name: bet.as_bet() for name, bet in keys.items() if bet}

    @property
    def most_draws(self) -> int:
        """The cards that one hand may exchange."""
        return self.exchange.most_cards if self.exchange else 0

    def forces_raise(self, exchanged: int) -> bool:
        """Whether a hand that has exchanged so many cards may not fold."""
        all_five = exchanged == self.most_draws == HAND_CARDS
        return all_five and bool(self.exchange and self.exchange.five_forces_raise)

    @property
    def most_hands(self) -> int:
        return (52 - HAND_CARDS) // (HAND_CARDS + self.most_draws)

    @classmethod
    def _explain_unknown(cls, place: tuple[int | str, ...]) -> str | None:
        if place[0] in HAND_LINES:
            return "a price belongs in a pay table; put [paytable] on a line above it"
        return super()._explain_unknown(place)


RULES = StudRules
