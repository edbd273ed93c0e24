"""Dataclasses that are written as JSON."""

from __future__ import annotations

from dataclasses import MISSING, dataclass, fields
from functools import cache, wraps
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Json = dict[str, Any]
T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def record(kind: type[T]) -> type[T]:
    """A frozen dataclass with slots, for those that a table makes by the dozen.

    It is made in half the time, since it fills each slot without looking up its name.
    """
    made: Any = dataclass(frozen=True, slots=True)(kind)
    factories = [field for field in fields(made) if field.default_factory is not MISSING]
    if factories or hasattr(made, "__post_init__"):
        raise TypeError(f"the record {kind.__name__} may have plain defaults only")
    setters = {field.name: getattr(made, field.name).__set__ for field in fields(made)}
    body = "".join(f"\n _{name}(self, {name})" for name in setters)
    scope = {f"_{name}": setter for name, setter in setters.items()}
    exec(f"def __init__(self, {', '.join(setters)}):{body}", scope)
    scope["__init__"].__defaults__ = made.__init__.__defaults__
    made.__init__ = wraps(made.__init__)(scope["__init__"])
    return made  # type: ignore[no-any-return]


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
    writer = adapter(kind).serializer
    document: Json = writer.to_python(value, mode="json", exclude_defaults=compact)
    return document
