"""The tables within a game of streets: its wagers, its streets and their pay tables."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from housepoker.errors import suggest
from housepoker.rules import fields, prices, values
from housepoker.rules.faults import BadKeyError, read_at
from housepoker.rules.levels import Level, read_level
from housepoker.rules.model import Flag, Key, Model, read_list
from housepoker.rules.paytable import NO_PRIZES, Paytable
from housepoker.rules.prices import Price
from housepoker.rules.values import is_off, optional, shown, word

T = TypeVar("T")

MAX_ANTES = 100
MAX_SIZES = 10
MAX_LINES = 40
MAX_WAGERS = 8
MAX_STREETS = 6
LOSE = -1
"""The price of losing the stake."""

Unqualified: TypeAlias = Price | Literal["compare", "win"]


def _table_of(
    read_name: Callable[[Any], str], read: Callable[[Any], T], most: int, table: object
) -> Paytable[T]:
    """Entries by name, of which ``false`` takes one out."""
    if is_off(table):
        return NO_PRIZES
    if not isinstance(table, Mapping):
        raise ValueError(f"must be a table, not {shown(table)}")
    kept = {key: value for key, value in table.items() if not is_off(value)}
    if len(kept) > most:
        raise ValueError(f"has {len(kept):,} entries, and the limit is {most}")
    found: dict[str, T] = {}
    for key, value in kept.items():
        if (name := read_at(key, read_name, key)) in found:
            raise BadKeyError(key, f"is another spelling of {name}; remove one")
        found[name] = read_at(key, read, value)
    return Paytable(found)


def _by_hand(read: Callable[[Any], T], write: Callable[[T], object]) -> Key:
    return Key(
        partial(_table_of, lambda key: read_level(key).name, read, MAX_LINES),
        lambda table: {line: write(value) for line, value in table.items()},
    )


def by_name(model: type[Model], most: int) -> Key:
    def read(table: object) -> Model:
        return model.from_table({} if table is True else table)

    return Key(
        partial(_table_of, _read_name, read, most),
        lambda table: {name: part.as_table() for name, part in table.items()},
    )


def _read_name(value: object) -> str:
    if isinstance(value, str) and re.fullmatch("[a-z0-9][a-z0-9_]{0,23}", name := word(value)):
        return name
    raise ValueError(f"{shown(value)} is no name: use up to 24 letters, digits and underscores")


def _read_title(value: object) -> str | None:
    return None if value is None or value is False else values.read_text(value, 24) or None


def _read_pays(value: object, words: tuple[str, ...] = ()) -> Any:
    text = word(value) if isinstance(value, str) else ""
    if text in words:
        return text
    if text in ("lose", "loses", "loss"):
        return LOSE
    if re.fullmatch("[a-z]+", text) and text not in ("push", "even", "evens"):
        fix = suggest(text, ("push", "lose", *words))
        raise ValueError(f"{shown(value)} is neither a price nor a choice; {fix}")
    return prices.read_side_price(value)


def _write_pays(pays: Unqualified) -> object:
    if isinstance(pays, str):
        return pays
    return "lose" if pays == LOSE else prices.write_side_price(pays)


def _read_sizes(value: object) -> tuple[int, ...]:
    sizes = () if is_off(value) else value if isinstance(value, list | tuple) else [value]
    if len(sizes) > MAX_SIZES:
        raise ValueError(f"has {len(sizes):,} sizes, and the limit is {MAX_SIZES}")
    return tuple(sorted({*read_list(partial(values.read_whole, low=1, high=MAX_ANTES), sizes)}))


_PAYS = Key(_read_pays, _write_pays)
_LINES = _by_hand(lambda value: 0 if value == 0 else _read_pays(value), _write_pays)
_BONUSES = _by_hand(prices.read_side_price, prices.write_side_price)

Lines = Annotated[Paytable[Price], _LINES]
Bonuses = Annotated[Paytable[Price], _BONUSES]
LevelOrNone = Annotated[Level | None, Key(optional(read_level), lambda level: level.words)]
Title = Annotated[str | None, Key(_read_title)]


def _read_own_table(value: object) -> object:
    return True if value is True else _LINES.read(value)


@dataclass(frozen=True, kw_only=True, eq=False)
class Wager(Model):
    """What a stake does at the showdown. Prices are to 1."""

    title: Title = None
    antes: Annotated[int, fields.whole(0, MAX_ANTES)] = 0
    """Staked with the ante, before the deal."""
    win: Annotated[Price, _PAYS] = 1
    """With a hand that is not in its pay table."""
    tie: Annotated[Price, _PAYS] = 0
    loss: Annotated[Price, _PAYS] = LOSE
    unqualified: Annotated[
        Unqualified, Key(partial(_read_pays, words=("compare", "win")), _write_pays)
    ] = "compare"
    paytable: Annotated[
        Paytable[Price] | Literal[True],
        Key(_read_own_table, lambda table: table is True or _LINES.write(table)),
    ] = NO_PRIZES
    """For a win; `True` is the game's main one."""
    bonus: Bonuses = NO_PRIZES
    """Hands that are paid these prices whatever the result."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Street(Model):
    """One decision. Bets are in antes."""

    board: Annotated[int, fields.whole(0, 52)] = 0
    """How many of the shared cards are face up."""
    fold: Flag = False
    check: Flag = False
    take_back: Annotated[str | None, Key(optional(_read_name))] = None
    bet: Annotated[tuple[int, ...], Key(_read_sizes)] = ()
    bet_with: Annotated[Paytable[tuple[int, ...]], _by_hand(_read_sizes, list)] = NO_PRIZES
    """More sizes, each for a hand that already shows so much."""
    wager: Annotated[str, Key(_read_name)] = "play"
    ends_betting: Flag = False
    basic: LevelOrNone = None
    """The least hand that the rule of thumb plays strongly."""

    def __post_init__(self) -> None:
        if not (self.check or self.take_back or self.bet):
            raise BadKeyError("bet", "this street has no way on for every hand; add bet or check")
        if not (self.check or self.take_back or self.fold):
            raise BadKeyError("fold", "a player who cannot pay needs a move; add fold or check")
        if len(self.sizes) != len(dict(self.sizes)):
            raise BadKeyError("bet_with", "a size is given twice; keep it for the lower hand")
        if len(self.sizes) > MAX_SIZES:
            raise BadKeyError("bet_with", f"a street has at most {MAX_SIZES} sizes of bet")

    @property
    def sizes(self) -> list[tuple[int, Level | None]]:
        """Each bet, rising, with the hand that it needs."""
        sizes: list[tuple[int, Level | None]] = [(antes, None) for antes in self.bet]
        sizes += ((n, read_level(line)) for line, more in self.bet_with.items() for n in more)
        return sorted(sizes, key=lambda size: size[0])

    def hands(self) -> Iterator[tuple[str, Level]]:
        """The hands that it names, each with its key."""
        yield from ((f"bet_with.{line}", read_level(line)) for line in self.bet_with)
        if self.basic:
            yield "basic", self.basic
