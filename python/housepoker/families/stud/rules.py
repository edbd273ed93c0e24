"""The keys of a stud game's rule file."""

from dataclasses import dataclass
from typing import Annotated, Literal

from housepoker.rules import fields
from housepoker.rules.faults import BadKeyError
from housepoker.rules.fields import CentsOrNone
from housepoker.rules.limits import LimitsField
from housepoker.rules.model import Model
from housepoker.rules.paytable import HAND_LINES, Paytable
from housepoker.rules.prices import Price
from housepoker.rules.schema import PLACES, PROGRESSIVE, Jackpot, Rules
from housepoker.rules.side_bets import Bet, Line, Named

MAX_BOXES = 5
MAX_EXCHANGE_FEE = 100


@dataclass(frozen=True, kw_only=True, eq=False)
class Exchange(Model):
    """Buying one card for a fee, in antes."""

    fee_antes: Annotated[int, fields.whole(0, MAX_EXCHANGE_FEE, "fee")] = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Bonus(Model):
    """A stud side bet on the first five cards. Prices are to 1."""

    limits: LimitsField
    paytable: Annotated[Paytable[Price], fields.side_prices(HAND_LINES)]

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
    paytable: Annotated[Paytable[Price], fields.main_prices(HAND_LINES)]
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
    def most_hands(self) -> int:
        return (52 - 5) // (5 + bool(self.exchange))

    @classmethod
    def _explain_unknown(cls, place: tuple[int | str, ...]) -> str | None:
        if place[0] in HAND_LINES:
            return "a price belongs in a pay table; put [paytable] on a line above it"
        return super()._explain_unknown(place)


RULES = StudRules
