"""A house way: an ordered list of rules, of which the first that fits a hand sets it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Annotated, Any, ClassVar

from housepoker.errors import RulesError, suggest
from housepoker.rules import values
from housepoker.rules.faults import BadKeyError
from housepoker.rules.model import Document, Key, Model, Name, added, read_list

MAX_RULES = 250

HANDS = (
    "no_pair",
    "one_pair",
    "two_pairs",
    "three_pairs",
    "three_of_a_kind",
    "full_house",
    "three_of_a_kind_twice",
    "four_of_a_kind",
    "four_and_pair",
    "four_and_three",
    "five_aces",
)
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
SINGLES = (
    "two_highest_singles",
    *(f"{a}_and_{b}_singles" for a, b in [*combinations(PLACES, 2)][1:]),
)
_FIRST_FRONTS = (
    "two_highest_singles",
    "second_and_third_singles",
    "highest_pair",
    "lowest_pair",
    "two_of_the_set",
    "two_of_the_lower_set",
    "one_of_the_set_and_highest_single",
    "best_leaving_complete_hand",
)
FRONTS = tuple(dict.fromkeys((*_FIRST_FRONTS, "middle_pair", *SINGLES)))
_PAIR = r"(?:an?_)?pair(?:_of_(.+))?"


_OTHER_NAMES = {"first_and_second_singles": "two highest singles"}


def _some_of(choices: tuple[str, ...], name: str) -> Key:
    spoken = [choice.replace("_", " ") for choice in choices]

    def read(value: object) -> tuple[str, ...]:
        items = value if isinstance(value, list | tuple) else [value]
        items = [_OTHER_NAMES.get(values.word(str(item)), item) for item in items]
        if not items:
            raise ValueError(f"is empty; name one or more of: {', '.join(spoken)}")
        chosen = {values.word(values.read_choice(item, spoken)) for item in items}
        return tuple(choice for choice in choices if choice in chosen)

    return Key(read, _write_choices, name)


def _write_choices(chosen: tuple[str, ...]) -> str | list[str]:
    spoken = [choice.replace("_", " ") for choice in chosen]
    return spoken[0] if len(spoken) == 1 else spoken


def _read_front(value: object, *, least: bool) -> tuple[int, int]:
    """A front's two ranks. ``king high`` and ``a pair`` are the least such front, or the most."""
    text = values.word(value[:60]) if isinstance(value, str) else ""
    try:
        if pair := re.fullmatch(_PAIR, text):
            rank = 0 if least else len(values.RANKS) - 1
            rank = (
                values.read_rank(re.sub("(?<=^.)s$|(?<=^10)s$", "", pair[1])) if pair[1] else rank
            )
            return rank, rank
        words = text.removesuffix("_high").split("_")
        ranks = [*map(values.read_rank, [*text] if re.fullmatch("[2-9tjqka]{2}", text) else words)]
        if len(ranks) == 2:
            return max(ranks), min(ranks)
        if len(ranks) == 1 and ranks[0] and text.endswith("_high"):
            return ranks[0], 0 if least else ranks[0] - 1
    except ValueError:
        pass
    examples = '"king high", "A-J", "a pair" or "pair of 7s"'
    raise ValueError(f"{values.shown(value)} is not a front; write as {examples}")


def front_words(front: tuple[int, int], *, least: bool) -> str:
    high, low = front
    if high == low:
        any_pair = high == (0 if least else len(values.RANKS) - 1)
        return "a pair" if any_pair else f"a pair of {values.RANK_FACES[high]}s"
    if low == (0 if least else high - 1):
        return f"{values.RANK_NAMES[high]} high"
    return f"{values.RANK_FACES[high]}-{values.RANK_FACES[low]}"


def _bound(*, least: bool) -> Key:
    return added(Key(partial(_read_front, least=least), partial(front_words, least=least)))


def _read_rules(value: object) -> object:
    if isinstance(value, Mapping):
        raise ValueError("start each rule with [[rule]], in double brackets")
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= MAX_RULES:
        raise ValueError(f"a house way needs 1 to {MAX_RULES} rules, each starting with [[rule]]")
    return read_list(HouseWayRule.from_table, value)


_RANKS, _FLAG = Key(values.read_ranks, values.write_ranks), Key(values.read_flag)
_FRONTS = _some_of(FRONTS, "front")._replace(
    format_of=lambda fronts: 1 if {*fronts} <= {*_FIRST_FRONTS} else 2
)
Ranks = Annotated[int, _RANKS]
LaterRanks = Annotated[int, added(_RANKS)]
Condition = Annotated[bool | None, _FLAG]
LaterCondition = Annotated[bool | None, added(_FLAG)]


@dataclass(frozen=True, kw_only=True, eq=False)
class HouseWayRule(Model):
    """Conditions, and the front to play. Ranks are masks (bit 0 is the two); 0 asks nothing."""

    name: Name
    hands: Annotated[tuple[str, ...], _some_of(HANDS, "hand")] = ()
    complete: Condition = None
    straight: LaterCondition = None
    flush: LaterCondition = None
    straight_flush: LaterCondition = None
    straight_top: LaterRanks = 0
    joker: Condition = None
    set: Ranks = 0
    high_pair: Ranks = 0
    low_pair: Ranks = 0
    any_single: Ranks = 0
    all_singles: Ranks = 0
    highest_single: LaterRanks = 0
    fronts: Annotated[tuple[str, ...], _FRONTS] = ()
    front_at_least: Annotated[tuple[int, int] | None, _bound(least=True)] = None
    front_at_most: Annotated[tuple[int, int] | None, _bound(least=False)] = None
    keeps_complete: LaterCondition = None
    play_as: Annotated[str | None, added(Key(values.read_name))] = None
    """The name of a later rule, from which to go on."""

    def __post_init__(self) -> None:
        if not (self.fronts or self.play_as):
            raise BadKeyError("front", "this key is missing; add it, or play_as")
        for key in ("fronts", "front_at_least", "front_at_most", "keeps_complete"):
            if self.play_as and getattr(self, key) not in (None, ()):
                raise BadKeyError(key.replace("fronts", "front"), "cannot go with play_as")

    def as_table(self) -> dict[str, Any]:
        # A condition that asks nothing is left out, since `false` would ask for the opposite.
        return {key: value for key, value in super().as_table().items() if value or value is False}

    def for_core(self, play_as: int | None = None) -> dict[str, Any]:
        """The dictionary that `_core.HouseWay` takes. `play_as` is that rule's number."""
        return self.__getstate__() | {"play_as": play_as}


@dataclass(frozen=True, kw_only=True, eq=False)
class HouseWayFile(Document):
    """A house way as written. `compile_house_way` makes one that sets hands."""

    kind = "house_way"
    family: ClassVar[str] = "pai-gow"

    rules: Annotated[tuple[HouseWayRule, ...], Key(_read_rules, name="rule")]

    def __post_init__(self) -> None:
        first: dict[str, int] = {}
        for number, rule in enumerate(self.rules, 1):
            if first.setdefault(rule.name.casefold(), number) != number:
                raise BadKeyError(
                    f"rule[{number}].name", f"two rules are called {rule.name!r}; rename one"
                )

    def for_core(self) -> list[dict[str, Any]]:
        """The rules as `_core.HouseWay` takes them."""
        numbers = {rule.name.casefold(): number for number, rule in enumerate(self.rules)}
        found = []
        for number, rule in enumerate(self.rules):
            later = numbers.get(rule.play_as.casefold(), -1) if rule.play_as else None
            if rule.play_as and (later or 0) <= number:
                after = [each.name for each in self.rules[number + 1 :]]
                fix = suggest(rule.play_as, after) if after else "there is none"
                raise RulesError(
                    f"house way {self.name!r}: rule {rule.name!r}: play_as must name a later "
                    f"rule; {fix}"
                )
            found.append(rule.for_core(later))
        return found
