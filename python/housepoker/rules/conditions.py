"""The conditions that a side bet's line may put on cards."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, Self, TypeVar

from housepoker.errors import suggest
from housepoker.rules import values
from housepoker.rules.faults import BadKeyError
from housepoker.rules.fields import choice, maybe, whole
from housepoker.rules.model import Key, Model, added
from housepoker.rules.paytable import HAND_LINES
from housepoker.rules.values import RANK_FACES, is_off, shown, word

T = TypeVar("T")

MAX_CARDS = 7
MAX_COUNT = 13
MAX_ALTERNATIVES = 16

CATEGORIES = ("five_aces", *HAND_LINES)
RANKINGS = ("three-card", "four-card", "five-card")
SOURCES = ("player", "dealer", "upcard", "board", "flop", "loser", "dealer:front", "dealer:back")

_OTHER_NAMES = {
    "no_pair": "high_card",
    "one_pair": "pair",
    "two_pairs": "two_pair",
    "three_pair": "three_pairs",
    "trips": "three_of_a_kind",
    "quads": "four_of_a_kind",
}


def _any_of(read: Callable[[Any], T], write: Callable[[T], object] = str) -> Key:
    """One value, or a list of them. ``false`` takes out what an extended file says."""

    def read_all(value: object) -> tuple[T, ...]:
        if is_off(value):
            return ()
        items = value if isinstance(value, list | tuple) else [value]
        if not 1 <= len(items) <= MAX_ALTERNATIVES:
            raise ValueError(f"a list needs 1 to {MAX_ALTERNATIVES} items")
        return tuple(dict.fromkeys(map(read, items)))

    def write_all(items: tuple[T, ...]) -> object:
        return write(items[0]) if len(items) == 1 else [write(item) for item in items]

    return added(Key(read_all, write_all))


def _read_category(value: object, choices: tuple[str, ...]) -> str:
    name = _OTHER_NAMES.get(word(value), value) if isinstance(value, str) else value
    if isinstance(name, str) and word(name) == "three_pairs" and "three_pairs" not in choices:
        raise ValueError('three pairs are never the best hand; write holds = "three_pairs"')
    return values.read_choice(name, choices)


def _read_source(value: object) -> str:
    text = word(value).replace("_:", ":").replace(":_", ":") if isinstance(value, str) else ""
    if text in SOURCES or re.fullmatch(f"(player|dealer|board):[1-{MAX_CARDS}]", text):
        return text
    hint = suggest(text, SOURCES)
    raise ValueError(f'{shown(value)} names no cards; {hint}, or a count such as "player:3"')


def _read_named_ranks(value: object) -> tuple[int, ...]:
    """``"A K"``, ``"A-K"`` or ``"AK"``, as ranks' indexes from high to low."""
    text = value if isinstance(value, str) else shown(value)
    if re.search(r"\w[ –—−-]\w", text) and "," in text:
        raise ValueError(f'{shown(text)} is ambiguous; for a choice, write a list: ["A K", "A Q"]')
    names = re.split(r"[\s,+&–—−-]+", text[:100].strip())
    if len(names) == 1 and re.fullmatch("(?i)(10|[2-9tjqka])+", names[0]):
        names = re.findall("10|.", names[0])
    if len(names) > MAX_CARDS:
        raise ValueError(f"names more than {MAX_CARDS} cards")
    ranks = [*map(values.read_rank, names)]
    if len(ranks) == 2 and ranks[1] - ranks[0] > 1 and re.search("[–—−-]", text):
        raise ValueError(
            f'{shown(text)} looks like a range; write "{" ".join(names)}", or use rank'
        )
    return tuple(sorted(ranks, reverse=True))


def write_named_ranks(ranks: tuple[int, ...]) -> str:
    return " ".join(RANK_FACES[rank] for rank in ranks)


def _read_ranges(value: object) -> int:
    if isinstance(value, str):
        value = re.sub(r"(?i)(\+| or better)$", "-A", value.strip())
    return values.read_ranks(value)


def _write_ranges(mask: int) -> str | list[str]:
    ranges = values.write_ranks(mask).split()
    return ranges[0] if len(ranges) == 1 else ranges


def _read_joker(value: object) -> bool | None:
    if value is None or (isinstance(value, str) and word(value) == "any"):
        return None
    return values.read_flag(value)


CARDS = _any_of(_read_source)
RANKING = maybe(choice(*RANKINGS))
_Count = Annotated[int | None, maybe(whole(1, MAX_COUNT))]
_NamedRanks = Annotated[tuple[tuple[int, ...], ...], _any_of(_read_named_ranks, write_named_ranks)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Pattern(Model):
    """What some cards must be. All its conditions must hold; of a tuple, any one will do."""

    hand: Annotated[tuple[str, ...], _any_of(partial(_read_category, choices=CATEGORIES))] = ()
    holds: Annotated[
        tuple[str, ...], _any_of(partial(_read_category, choices=(*CATEGORIES, "three_pairs")))
    ] = ()
    rank: Annotated[int | None, maybe(Key(_read_ranges, _write_ranges))] = None
    """A mask of ranks, in which bit 0 is the two."""
    ranks: _NamedRanks = ()
    suited_ranks: _NamedRanks = ()
    suited: _Count = None
    suited_run: _Count = None
    same_colour: _Count = None
    joker: Annotated[bool | None, added(Key(_read_joker))] = None

    @classmethod
    def from_table(cls, table: object) -> Self:
        if isinstance(table, Mapping) and "same_colour" not in table:
            table = {"same_colour" if key == "same_color" else key: table[key] for key in table}
        return super().from_table(table)

    def __post_init__(self) -> None:
        if any(len(set(ranks)) < len(ranks) for ranks in self.suited_ranks):
            raise BadKeyError("suited_ranks", "a suit has only one card of each rank")

    @cached_property
    def is_empty(self) -> bool:
        return not self.as_table().keys() & set(Pattern.file_keys())


def part(model: type[Pattern]) -> Key:
    """A table of conditions inside another."""

    def read(table: object) -> Pattern:
        found = model.from_table(table)
        if found.is_empty:
            raise ValueError('has no condition; give one, as in { hand = "pair" }')
        return found

    return maybe(Key(read))


@dataclass(frozen=True, kw_only=True, eq=False)
class Conditions(Pattern):
    """A pattern, with the cards that it is judged on."""

    cards: Annotated[tuple[str, ...], CARDS] = ()
    ranking: Annotated[str | None, RANKING] = None
    beside: Annotated[Pattern | None, part(Pattern)] = None
    """What is left of the cards, once those that make `holds` are taken out."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.beside and (not self.holds or "three_pairs" in self.holds):
            raise BadKeyError("beside", 'needs a hand to lie beside, as in holds = "royal_flush"')
