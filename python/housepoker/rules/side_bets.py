"""Side bets as a rule file gives them: named lines, each with conditions and a prize."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, Self, TypeVar

from housepoker.rules import fields, values
from housepoker.rules.conditions import CARDS, RANKING, Conditions, part
from housepoker.rules.faults import BadKeyError, read_at
from housepoker.rules.fields import maybe
from housepoker.rules.limits import LimitsField
from housepoker.rules.meter import MeterRules
from housepoker.rules.model import Key, Model, added
from housepoker.rules.paytable import Paytable
from housepoker.rules.prices import Price
from housepoker.rules.values import is_off, shown

M = TypeVar("M", bound=Model)

MAX_BETS = 12
MAX_LINES = 32
MAX_NAME = 40

LOSS = "loss"
"""The outcome of a side bet when no line fits."""

MUST_HIT_BY = "must_hit_by"
"""In place of a line, for a meter that is won because it must hit."""

_PRIZES = ("pays", "prize", "share")


class Named(Paytable[M]):
    """Tables by name, in an order that counts: of lines that pay alike, the first is paid."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and [*self.items()] == [*other.items()]

    def __hash__(self) -> int:
        return hash(tuple(self.items()))


def _named(model: type[Model], noun: str, most: int, example: str) -> Key:
    def read(table: object) -> Named[Any]:
        if is_off(table):
            return Named({})
        if not isinstance(table, Mapping):
            raise ValueError(f"must give each {noun} a name, as in {example}, not {shown(table)}")
        kept = {name: entry for name, entry in table.items() if not is_off(entry)}
        if len(kept) > most:
            raise ValueError(f"has {len(kept):,} {noun}s, and the limit is {most}")
        found = []
        for place, (name, entry) in enumerate(kept.items(), 1):
            if not re.fullmatch(rf"\w{{1,{MAX_NAME}}}", name) or name.strip("_0123456789") == "":
                problem = f"a name is a word of up to {MAX_NAME} letters, digits and _; use a title"
                raise BadKeyError(name, problem)
            if model is Line and name in Bet.file_keys() and not isinstance(entry, Mapping | Line):
                raise BadKeyError(name, "this key belongs to the bet; move it above the lines")
            if not isinstance(entry, Mapping | model):
                raise BadKeyError(name, f"must be a table, as in {example}, not {shown(entry)}")
            order, rest = read_at(name, _take_order, entry)
            found.append((order or place, not order, name, read_at(name, model.from_table, rest)))
        return Named({name: entry for *_, name, entry in sorted(found, key=lambda row: row[:2])})

    return Key(read, lambda named: {name: entry.as_table() for name, entry in named.items()})


def _take_order(entry: Any) -> tuple[int, object]:
    if not isinstance(entry, Mapping) or "order" not in entry:
        return 0, entry
    rest = dict(entry)
    return read_at("order", partial(values.read_whole, low=1, high=1000), rest.pop("order")), rest


def write_order(bets: dict[str, Any]) -> None:
    """Number stored bets and lines, since JSON's objects need not keep their order."""
    for named in (bets, *(bet["lines"] for bet in bets.values())):
        for order, entry in enumerate(named.values(), 1):
            entry["order"] = order


def _title(limit: int) -> Key:
    return added(Key(lambda text: "" if text is False else values.read_text(text, limit)))


_Amount = Annotated[int | None, maybe(fields.AMOUNT)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Line(Conditions):
    """A line of a side bet's pay table. It fits when all its conditions hold."""

    player: Annotated[Conditions | None, part(Conditions)] = None
    dealer: Annotated[Conditions | None, part(Conditions)] = None
    title: Annotated[str, _title(60)] = ""
    description: Annotated[str, _title(120)] = ""
    """A longer name, for reports and rulings."""
    pays: Annotated[Price | None, maybe(fields.SIDE_PRICE)] = None
    prize_cents: _Amount = None
    """A fixed sum, paid in place of the stake."""
    share: Annotated[Fraction | None, maybe(fields.SHARE)] = None
    """Of the bet's meter, paid in place of the stake."""
    envy_cents: _Amount = None
    """Paid to the other seats that made the bet."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.is_empty and not (self.player or self.dealer):
            raise ValueError(
                'has no condition; give one, as in hand = "pair", or check the spelling of the '
                "line that you mean to change"
            )
        if self.is_empty and self.cards:
            raise BadKeyError("cards", "no condition is on these; put it inside player or dealer")
        written = self.as_table()
        if len(given := [key for key in _PRIZES if key in written]) > 1:
            raise BadKeyError(given[1], f"cannot go with {given[0]}; set one of the two to false")
        if not (self.has_prize or self.envy_cents):
            raise BadKeyError("pays", 'this key is missing; give a price such as 5, or "push"')

    @property
    def has_prize(self) -> bool:
        """Whether it pays its holder. One that does not is there for its envy."""
        return (self.pays, self.prize_cents, self.share) != (None, None, None)

    def patterns(self) -> dict[str, Any]:
        """Its conditions alone, as a file spells them."""
        keys = (*Conditions.file_keys(), "player", "dealer")
        return {key: value for key, value in self.as_table().items() if key in keys}


@dataclass(frozen=True, kw_only=True, eq=False)
class Bet(Model):
    """A side bet. Of the lines that fit, the one that pays most counts."""

    title: Annotated[str, _title(MAX_NAME)] = ""
    limits: LimitsField
    cards: Annotated[tuple[str, ...], CARDS] = ("player",)
    ranking: Annotated[str | None, RANKING] = None
    fold_forfeits: Annotated[bool, added(Key(values.read_flag))] = False
    envy_threshold_cents: Annotated[int, added(fields.AMOUNT_OR_ZERO)] = 0
    meter: Annotated[MeterRules | None, added(fields.section(MeterRules))] = None
    lines: Annotated[
        Named[Line], _named(Line, "line", MAX_LINES, 'trips = { hand = "trips", pays = 3 }')
    ]

    @classmethod
    def from_table(cls, table: object) -> Self:
        bet = super().from_table(table)
        if not any(line.has_prize for line in bet.lines.values()):
            raise BadKeyError("lines", "no line pays; give one, or set the whole bet to false")
        if LOSS in bet.lines:
            raise BadKeyError(f"lines.{LOSS}", "this is what no line is called; rename the line")
        for name, line in bet.lines.items():
            if line.share and not bet.meter:
                raise BadKeyError(f"lines.{name}.share", "the bet has no meter; give it one")
        if bet.meter:
            bet._check_meter(bet.meter)
        return bet

    def _check_meter(self, meter: MeterRules) -> None:
        if MUST_HIT_BY in self.lines:
            raise BadKeyError(f"lines.{MUST_HIT_BY}", "this is a key of the meter; rename the line")
        won = meter.must_hit_by_cents or any(line.share == 1 for line in self.lines.values())
        if meter.has_reserve and not won:
            raise BadKeyError(
                f"meter.{'reserve' if meter.reserve else 'cap'}",
                "what is kept back is paid only after the whole meter is won; give a line "
                'share = "100%"',
            )

    def __post_init__(self) -> None:
        if not self.cards:
            raise BadKeyError("cards", 'must name some cards, as in "player"')

    def clauses(self, line: Line) -> Iterator[tuple[str, tuple[str, ...], Conditions]]:
        """Each part of a line: its key, or nothing; the cards that it reads; its conditions."""
        if not line.is_empty:
            yield "", line.cards or self.cards, line
        for hand, conditions in (("player", line.player), ("dealer", line.dealer)):
            if conditions:
                yield hand, conditions.cards or (hand,), conditions


NO_BETS: Named[Bet] = Named({})
SIDE_BETS = added(_named(Bet, "bet", MAX_BETS, "[side_bets.lucky_sevens]"))
