"""The rules that every game has. Amounts are in cents, and rates are exact."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from housepoker.hands import Ranking
from housepoker.rules import fields
from housepoker.rules.faults import BadKeyError
from housepoker.rules.fields import Cents, CentsOrZero
from housepoker.rules.files import Shelf, Source, Table
from housepoker.rules.limits import Limits
from housepoker.rules.meter import MeterRules
from housepoker.rules.model import Document, Flag, Key, Model, read_list
from housepoker.rules.paytable import HAND_LINES, NO_PRIZES, Paytable
from housepoker.rules.prices import Price, winnings
from housepoker.rules.side_bets import NO_BETS, SIDE_BETS, Bet, Line, Named, write_order

MAX_SEATS = 7
MAX_TIERS = 20
PROGRESSIVE, JACKPOT = "progressive", "jackpot"
"""The bet that `Jackpot` spells: as tables call it, and as its key and analyses do."""

PLACES = fields.whole(1, MAX_SEATS)._replace(format_of=lambda places: 1 if places <= 5 else 2)
"""The key of a number of seats or boxes at a table."""


def _read_tiers(value: object) -> tuple[Limits, ...]:
    """One tier may stand without the list around it."""
    if isinstance(value, list | tuple):
        if not 1 <= len(value) <= MAX_TIERS:
            raise ValueError(f"needs 1 to {MAX_TIERS} tiers, as in [[1, 100], [5, 500]]")
        if isinstance(value[0], list | tuple | Mapping | Limits):
            return read_list(Limits.from_table, value)
    return (Limits.from_table(value),)


@dataclass(frozen=True, kw_only=True, eq=False)
class Jackpot(Model):
    """The short way to write a bet with a meter. Fixed prizes are multiples of the bet."""

    bet_cents: Cents
    contribution: Annotated[Fraction, fields.RATE]
    seed_cents: CentsOrZero
    currency: Annotated[str | None, fields.CURRENCY] = None
    fold_forfeits: Flag = True
    prizes_from_meter: Flag = True
    top_up: Flag = True
    meter_shares: Annotated[Paytable[Fraction], fields.prizes(HAND_LINES, fields.SHARE)]
    fixed_prizes: Annotated[Paytable[Price], fields.prizes(HAND_LINES, fields.MULTIPLE)] = NO_PRIZES

    def __post_init__(self) -> None:
        for line in self.fixed_prizes:
            if line in self.meter_shares:
                raise BadKeyError(
                    f"fixed_prizes.{line}",
                    "this hand is in meter_shares too; set it to false in one of the two",
                )

    def as_bet(self) -> Bet:
        lines = {line: Line(hand=(line,), share=share) for line, share in self.meter_shares.items()}
        for line, times in self.fixed_prizes.items():
            lines[line] = Line(hand=(line,), prize_cents=winnings(self.bet_cents, times))
        meter = MeterRules(
            contribution=self.contribution,
            seed_cents=self.seed_cents,
            currency=self.currency,
            prizes_from_meter=self.prizes_from_meter,
            top_up=self.top_up,
        )
        limits = Limits(minimum_cents=self.bet_cents, maximum_cents=self.bet_cents)
        return Bet(limits=limits, fold_forfeits=self.fold_forfeits, meter=meter, lines=Named(lines))


class _Options:
    """What a table does for any game whose family makes a key of it."""

    boxes: int = 1
    table_boxes: int = 1
    max_payout_cents: int | None = None
    jackpot: Jackpot | None = None
    player_banking: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules(Document, _Options):
    """The rules of a game. Each family adds its own keys."""

    kind = "game"
    shelves: ClassVar[tuple[Shelf, ...]] = ()
    """The other kinds of file that this family's rules may name."""

    family: Annotated[str, Key(str)]
    seats: Annotated[int, PLACES] = 1
    limits: Annotated[tuple[Limits, ...], Key(_read_tiers)]
    side_bets: Annotated[Named[Bet], SIDE_BETS] = NO_BETS

    @property
    def minimum_cents(self) -> int:
        """The least main stake at the first, default, tier of limits."""
        return self.limits[0].minimum_cents

    @property
    def maximum_cents(self) -> int:
        """The greatest main stake at the first, default, tier of limits."""
        return self.limits[0].maximum_cents

    @property
    def most_hands(self) -> int:
        """The players' hands that one deck can serve, with every card that they may draw."""
        return MAX_SEATS

    @classmethod
    def from_table(cls, table: object) -> Self:
        rules = super().from_table(table)
        for key, hands in (("seats", rules.seats), ("table_boxes", rules.table_boxes)):
            if hands > rules.most_hands:
                raise BadKeyError(
                    key,
                    f"under these rules the deck has cards for {rules.most_hands} hands and the "
                    f"dealer's, not {hands}",
                )
        return rules

    @cached_property
    def ranking(self) -> Ranking:
        """The order of hands in this game."""
        return Ranking("standard")

    @cached_property
    def all_side_bets(self) -> Named[Bet]:
        """Those that the family's own keys spell, and then `side_bets`."""
        return Named({**self.own_side_bets(), **self.side_bets})

    @cached_property
    def meter(self) -> MeterRules | None:
        """That of the one side bet that has a meter."""
        return next((bet.meter for bet in self.all_side_bets.values() if bet.meter), None)

    def own_side_bets(self) -> dict[str, Bet]:
        """The side bets that a family has keys for, by those keys."""
        return {}

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict()
        write_order(data.get("side_bets", {}))
        return data

    @classmethod
    def linked(cls, changes: Table, parent: Self | None, label: str, file: Source | None) -> Table:
        """The values of the keys that name other files, loaded. `changes` are the file's keys."""
        return {}
