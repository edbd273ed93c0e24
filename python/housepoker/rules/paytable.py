"""Pay tables."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from housepoker.rules.faults import BadKeyError, UnknownKeyError
from housepoker.rules.values import is_off, shown

V = TypeVar("V")

HAND_LINES = (
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "straight",
    "three_of_a_kind",
    "two_pair",
    "pair",
    "high_card",
)


class Paytable(Mapping[str, V]):
    """A frozen mapping from a line to its prize, best line first. It holds only lines that pay."""

    __slots__ = ("_prizes",)

    def __init__(self, prizes: Mapping[str, V]) -> None:
        self._prizes = dict(prizes)

    def __getitem__(self, line: str) -> V:
        return self._prizes[line]

    def __contains__(self, line: object) -> bool:
        return line in self._prizes

    def __iter__(self) -> Iterator[str]:
        return iter(self._prizes)

    def __len__(self) -> int:
        return len(self._prizes)

    def __hash__(self) -> int:
        return hash(frozenset(self._prizes.items()))

    def __repr__(self) -> str:
        return f"Paytable({self._prizes!r})"


NO_PRIZES: Paytable[Any] = Paytable({})


def read_paytable(
    table: object, lines: tuple[str, ...], read: Callable[[Any], V], *, complete: bool = False
) -> Paytable[V]:
    """`complete` asks for every line; otherwise ``false`` takes a line out."""
    if not complete and is_off(table):
        return NO_PRIZES
    if not isinstance(table, Mapping):
        raise ValueError(f"must be a table with lines such as {lines[0]}, not {shown(table)}")
    for line in table:
        if line not in lines:
            raise UnknownKeyError(line, lines)
    prizes = {}
    for line in lines:
        if complete and line not in table:
            raise BadKeyError(line, "this price is missing; the main bet needs one for every hand")
        if not complete and is_off(table.get(line)):
            continue
        try:
            prizes[line] = read(table[line])
        except ValueError as error:
            fix = "" if complete else "; false takes the line out"
            raise BadKeyError(line, f"{error}{fix}") from None
    return Paytable(prizes)
