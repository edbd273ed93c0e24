"""Dataclasses that are written as JSON."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Json = dict[str, Any]


class Strict:
    """A dataclass that refuses unknown keys when it is read."""

    __slots__ = ()
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}


class Tagged(Strict):
    """A dataclass whose JSON names its kind under ``type``."""

    __slots__ = ()
    type: ClassVar[str]

    def to_json(self) -> Json:
        return {"type": self.type, **dump(self)}


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def dump(value: object, *, compact: bool = False) -> Json:
    """A dataclass as a JSON object; `compact` leaves out what has its default value."""
    kind: type = type(value)
    document: Json = adapter(kind).dump_python(value, mode="json", exclude_defaults=compact)
    return document
