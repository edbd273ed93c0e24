"""Pay tables."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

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
