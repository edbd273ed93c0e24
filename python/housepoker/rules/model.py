"""What the models of rule files and house-way files have in common."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, PlainValidator

from housepoker.rules import values

FORMAT = 1
"""The version of the rule-file and house-way formats that this release writes."""

Name = Annotated[str, PlainValidator(values.read_name)]
Description = Annotated[str, PlainValidator(values.read_description)]
Flag = Annotated[bool, PlainValidator(values.read_flag)]


class Writer:
    """Marks a field with the function that turns its value back into what a file holds."""

    def __init__(self, write: Callable[[Any], object]) -> None:
        self.write = write


class Model(BaseModel):
    """Frozen and hashable. It is validated from a file's keys, which are the fields' aliases."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @cached_property
    def _values(self) -> tuple[object, ...]:
        return tuple(self.__dict__[name] for name in type(self).model_fields)

    @cached_property
    def _hash(self) -> int:
        return hash(self._values)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values == other._values

    # Copies and pickles leave the cached properties behind: those would be stale after
    # `model_copy(update=...)`, and a hash does not hold in another process.
    def _fields(self) -> dict[str, Any]:
        return dict(zip(type(self).model_fields, self._values, strict=True))

    def __getstate__(self) -> dict[Any, Any]:
        return super().__getstate__() | {"__dict__": self._fields()}

    def __copy__(self) -> Self:
        copy = super().__copy__()
        object.__setattr__(copy, "__dict__", self._fields())
        return copy

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self.__copy__()

    def as_table(self) -> dict[str, Any]:
        """The keys and values that a file would hold, with None for what is switched off."""
        table = {}
        for name, field in type(self).model_fields.items():
            value = getattr(self, name)
            writers = [mark.write for mark in field.metadata if isinstance(mark, Writer)]
            write = writers[0] if writers and value is not None else _write
            table[field.alias or name] = write(value)
        return table


def _write(value: object) -> object:
    if isinstance(value, Model):
        return value.as_table()
    return [_write(item) for item in value] if isinstance(value, tuple) else value


def _map_leaves(data: Any, change: Callable[[Any], object]) -> Any:
    if isinstance(data, dict):
        return {key: _map_leaves(value, change) for key, value in data.items()}
    return [_map_leaves(item, change) for item in data] if isinstance(data, list) else change(data)


class Document(Model):
    """A whole file: a game's rules, or a house way."""

    name: Name
    title: Name
    description: Description = ""

    def to_dict(self) -> dict[str, Any]:
        """A JSON-safe form that stands alone and carries the format's version."""
        table = _map_leaves(self.as_table(), lambda v: str(v) if isinstance(v, Decimal) else v)
        return {"format": FORMAT, **table}

    def to_toml(self) -> str:
        """A file that stands alone and loads back equal."""
        import tomli_w

        table = _map_leaves(self.as_table(), lambda v: False if v is None else v)
        return tomli_w.dumps({"format": FORMAT, **table})

    @cached_property
    def fingerprint(self) -> str:
        """The SHA-256 of `to_dict`, in hexadecimal; the same in every process."""
        import hashlib
        import json

        text = json.dumps(self.to_dict(), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()
