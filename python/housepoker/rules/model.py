"""What the models of all the files that users write have in common.

They are plain dataclasses, because importing a validation library takes longer than advising on
a hand does.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields
from decimal import Decimal
from functools import cached_property
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    TypeVar,
    get_args,
    get_type_hints,
)

from housepoker.errors import RulesError
from housepoker.rules import values
from housepoker.rules.faults import BadKeyError, UnknownKeyError, read_at
from housepoker.rules.values import shown

T = TypeVar("T")

FORMAT = 1
"""The first version of these files' format. A file is written in the oldest that can hold it."""
NEWEST_FORMAT = 2


def _write(value: object) -> object:
    if isinstance(value, Model):
        return value.as_table()
    return [_write(item) for item in value] if isinstance(value, tuple) else value


def _format_of(value: object) -> int:
    if isinstance(value, tuple):
        return max(map(_format_of, value), default=1)
    return value.oldest_format if isinstance(value, Model) else 1


class Key(NamedTuple):
    """Annotates a field with how a file spells it. `name` is the field's, without ``_cents``."""

    read: Callable[[Any], object]
    write: Callable[[Any], object] = _write
    name: str | None = None
    since: int = 1
    """The format that brought the key. At its default, a later key than 1 is not written."""
    format_of: Callable[[Any], int] = _format_of
    """The oldest format that can hold a value."""


def added(key: Key, since: int = 2) -> Key:
    """A key that files of format 1 lack. Its default leaves their fingerprints as they were."""
    return key._replace(since=since)


class _Slot(NamedTuple):
    field: str
    key: Key
    default: object


_slots_by_model: dict[type, dict[str, _Slot]] = {}


def _slots(model: "type[Model]") -> dict[str, _Slot]:
    """The fields of a model, by their keys in a file."""
    if model not in _slots_by_model:
        slots = {}
        for field in fields(model):
            hint = field.type
            if isinstance(hint, str):
                hint = get_type_hints(model, include_extras=True)[field.name]
            key = next((each for each in get_args(hint) if isinstance(each, Key)), None)
            if key is None:
                raise RulesError(
                    f"{model.__name__}.{field.name} does not say how a file spells it: "
                    "annotate it as Flag, or as Annotated[int, fields.whole(1, 5)] or the like"
                )
            name = key.name or field.name.removesuffix("_cents")
            slots[name] = _Slot(field.name, key, field.default)
        _slots_by_model[model] = slots
    return _slots_by_model[model]


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    """A table of a file, checked. Frozen, hashable, and equal by value."""

    @classmethod
    def file_keys(cls) -> tuple[str, ...]:
        return tuple(_slots(cls))

    @classmethod
    def from_table(cls, table: object) -> Self:
        """Check a file's keys and values; the reverse of `as_table`."""
        if isinstance(table, cls):
            return table
        if not isinstance(table, Mapping):
            raise ValueError(f"must be a table of keys, not {shown(table)}")
        slots = _slots(cls)
        # An unknown key comes first: it is often the misspelling of a missing one.
        for name in table:
            if name not in slots:
                raise UnknownKeyError(name, slots)
        found = {}
        for name, slot in slots.items():
            if name in table:
                found[slot.field] = read_at(name, slot.key.read, table[name])
            elif slot.default is MISSING:
                raise BadKeyError(name, "this key is missing; add it")
        return cls(**found)

    def as_table(self) -> dict[str, Any]:
        """The keys and values that a file would hold, with None for what is switched off."""
        return {name: None if v is None else key.write(v) for name, key, v in self._written()}

    def by_key(self) -> dict[str, Any]:
        """The fields' values, by their keys in a file."""
        return dict(zip(_slots(type(self)), self._values, strict=True))

    @property
    def oldest_format(self) -> int:
        """The oldest version of the format that can hold this table."""
        needs = (
            max(key.since, 1 if value is None else key.format_of(value))
            for _, key, value in self._written()
        )
        return max(needs, default=1)

    def _written(self) -> Iterator[tuple[str, Key, object]]:
        for (name, slot), value in zip(_slots(type(self)).items(), self._values, strict=True):
            if slot.key.since == 1 or value != slot.default:
                yield name, slot.key, value

    @cached_property
    def _values(self) -> tuple[object, ...]:
        return tuple(self.__getstate__().values())

    @cached_property
    def _hash(self) -> int:
        return hash(self._values)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values == other._values

    def __getstate__(self) -> dict[str, Any]:
        # Fields only: a cached hash does not hold in another process, nor does a compiled way.
        return {slot.field: getattr(self, slot.field) for slot in _slots(type(self)).values()}


def read_list(read: Callable[[Any], T], items: list[Any] | tuple[Any, ...]) -> tuple[T, ...]:
    return tuple(read_at(number, read, item) for number, item in enumerate(items, 1))


def _map_leaves(data: Any, change: Callable[[Any], object]) -> Any:
    if isinstance(data, dict):
        return {key: _map_leaves(value, change) for key, value in data.items()}
    return [_map_leaves(item, change) for item in data] if isinstance(data, list) else change(data)


Name = Annotated[str, Key(values.read_name)]
Flag = Annotated[bool, Key(values.read_flag)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Document(Model):
    """A whole file: a game's rules, or a file that rules name."""

    kind: ClassVar[str]
    if TYPE_CHECKING:

        @property
        def family(self) -> str: ...

    name: Name
    title: Name
    description: Annotated[str, Key(values.read_description)] = ""

    @classmethod
    def from_file(cls, table: dict[str, Any], label: str) -> Self:
        """`from_table`, with a message that gives the file, the key and the likely fix."""
        try:
            return cls.from_table(table)
        except BadKeyError as fault:
            if isinstance(fault, UnknownKeyError):
                fault.problem = cls._explain_unknown(fault.place) or fault.problem
            raise RulesError(f"{label}: {fault}") from None

    @classmethod
    def _explain_unknown(cls, place: tuple[int | str, ...]) -> str | None:
        if len(place) > 1 and place[-1] in ("extends", *cls.file_keys()):
            return "this key belongs at the top of the file; move it above the first [section]"
        return None

    def summary(self) -> dict[str, str]:
        """What a list of files says of this one."""
        about = {key: getattr(self, key) for key in ("kind", "name", "title", "description")}
        return about | {"family": self.family} if self.kind == "game" else about

    def to_dict(self) -> dict[str, Any]:
        """A JSON-safe form that stands alone and carries the format's version."""
        table = _map_leaves(self.as_table(), lambda v: str(v) if isinstance(v, Decimal) else v)
        return {"format": self.oldest_format, **table}

    def to_toml(self) -> str:
        """A file that stands alone and loads back equal."""
        import tomli_w

        table = _map_leaves(self.as_table(), lambda v: False if v is None else v)
        return tomli_w.dumps({"format": self.oldest_format, **table})

    @cached_property
    def fingerprint(self) -> str:
        """The SHA-256 of `to_dict`, in hexadecimal; the same in every process."""
        import hashlib
        import json

        text = json.dumps(self.to_dict(), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()
