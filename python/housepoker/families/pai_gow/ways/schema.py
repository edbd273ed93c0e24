"""A house way: an ordered list of rules, of which the first that fits a hand sets it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from housepoker.rules import values
from housepoker.rules.faults import BadKeyError
from housepoker.rules.model import Document, Key, Model, Name, read_list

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
FRONTS = (
    "two_highest_singles",
    "second_and_third_singles",
    "highest_pair",
    "lowest_pair",
    "two_of_the_set",
    "two_of_the_lower_set",
    "one_of_the_set_and_highest_single",
    "best_leaving_complete_hand",
)


def _some_of(choices: tuple[str, ...], name: str) -> Key:
    spoken = [choice.replace("_", " ") for choice in choices]

    def read(value: object) -> tuple[str, ...]:
        items = value if isinstance(value, list | tuple) else [value]
        if not items:
            raise ValueError(f"is empty; name one or more of: {', '.join(spoken)}")
        chosen = {values.word(values.read_choice(item, spoken)) for item in items}
        return tuple(choice for choice in choices if choice in chosen)

    return Key(read, _write_choices, name)


def _write_choices(chosen: tuple[str, ...]) -> str | list[str]:
    spoken = [choice.replace("_", " ") for choice in chosen]
    return spoken[0] if len(spoken) == 1 else spoken


def _read_rules(value: object) -> object:
    if isinstance(value, Mapping):
        raise ValueError("start each rule with [[rule]], in double brackets")
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= MAX_RULES:
        raise ValueError(f"a house way needs 1 to {MAX_RULES} rules, each starting with [[rule]]")
    return read_list(HouseWayRule.from_table, value)


Ranks = Annotated[int, Key(values.read_ranks, values.write_ranks)]
Condition = Annotated[bool | None, Key(values.read_flag)]


@dataclass(frozen=True, kw_only=True, eq=False)
class HouseWayRule(Model):
    """Conditions, and the front to play. Ranks are masks (bit 0 is the two); 0 asks nothing."""

    name: Name
    hands: Annotated[tuple[str, ...], _some_of(HANDS, "hand")] = ()
    complete: Condition = None
    joker: Condition = None
    set: Ranks = 0
    high_pair: Ranks = 0
    low_pair: Ranks = 0
    any_single: Ranks = 0
    all_singles: Ranks = 0
    fronts: Annotated[tuple[str, ...], _some_of(FRONTS, "front")]

    def as_table(self) -> dict[str, Any]:
        # A condition that asks nothing is left out, since `false` would ask for the opposite.
        return {key: value for key, value in super().as_table().items() if value or value is False}

    def for_core(self) -> dict[str, Any]:
        """The dictionary that `_core.HouseWay` takes."""
        return self.__getstate__() | {"hands": list(self.hands), "fronts": list(self.fronts)}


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
