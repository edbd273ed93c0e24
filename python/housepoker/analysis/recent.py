"""Keeping the latest few results of slow work."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Unlike `lru_cache`, it lets threads and progress stay out of the key."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, T] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if (found := self._kept.get(key)) is None:
            found = make()
            # Replaced whole, so that no thread needs a lock.
            self._kept = dict([*self._kept.items(), (key, found)][-self._size :])
        return found
