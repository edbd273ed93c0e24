"""Faults that know their place in a file."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from housepoker.errors import RulesError, suggest
from housepoker.rules.values import shown

T = TypeVar("T")


class BadKeyError(RulesError):
    """A fault at a key, or at a list's item counted from 1. Its place grows as it rises."""

    def __init__(self, key: int | str, problem: str) -> None:
        super().__init__(key, problem)
        self.place: tuple[int | str, ...] = (key,)
        self.problem = problem

    def __str__(self) -> str:
        return f"{''.join(map(_spell, self.place)).removeprefix('.')}: {self.problem}"


class UnknownKeyError(BadKeyError):
    def __init__(self, key: str, known: Iterable[str]) -> None:
        super().__init__(key, f"unknown key; {suggest(key, known)}")


def _spell(step: int | str) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    return "." + (step if step.isprintable() and 0 < len(step) <= 60 else shown(step))


def read_at(key: int | str, read: Callable[[Any], T], value: object) -> T:
    """Read the value of a key, and put that key into any fault."""
    try:
        return read(value)
    except BadKeyError as fault:
        fault.place = (key, *fault.place)
        raise
    except ValueError as error:
        raise BadKeyError(key, str(error)) from None
