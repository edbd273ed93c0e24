"""Reading dataclasses from JSON. It is strict, since the JSON may come from anyone."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from numbers import Integral
from typing import TypeVar

from housepoker.errors import HousePokerError, suggest
from housepoker.games.records import Json, adapter
from housepoker.table.errors import TableError

MAX_DIGITS = 60
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)

T = TypeVar("T")
Document = Json | str | bytes
"""A JSON object, or its text."""


def plain_int(value: int) -> int:
    """A NumPy integer as an `int`, which JSON can hold. The caller checks anything else."""
    if type(value) is int or isinstance(value, bool) or not isinstance(value, Integral):
        return value
    return int(value)


def _whole_number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise OverflowError
    return int(digits)


def json_text(
    document: Document, what: str, error: type[TableError], max_bytes: int
) -> str | bytes:
    try:
        text = document if isinstance(document, str | bytes) else json.dumps(document)
    except (TypeError, ValueError, RecursionError) as problem:
        raise error(f"{what} is not JSON: {problem}") from None
    if len(text) > max_bytes:
        raise error(f"{what} is longer than the limit of {max_bytes:,} bytes")
    return text


def read_object(document: Document, what: str, error: type[TableError], max_bytes: int) -> Json:
    """A copy of the object, parsed first if it is text."""
    text = json_text(document, what, error, max_bytes)
    try:
        text = text.lstrip("\ufeff") if isinstance(text, str) else text
        value = json.loads(text, parse_int=_whole_number)
    except OverflowError:
        raise error(f"{what} holds a number that is too large: over {MAX_DIGITS} digits") from None
    except (ValueError, RecursionError) as problem:
        raise error(f"{what} is cut off, or is not JSON: {problem}") from None
    if not isinstance(value, dict):
        raise error(f"{what} must be a JSON object, not {type(value).__name__}")
    return value


def load(kind: type[T], fields: Json, what: str, error: type[TableError]) -> T:
    """The dataclass that `dump` wrote these fields from."""
    from pydantic_core import PydanticSerializationError, ValidationError, to_json

    try:
        key: type = kind
        # From text, since strict mode takes lists for tuples and objects for classes only there.
        value: T = adapter(key).validate_json(to_json(fields), strict=True)
    except PydanticSerializationError as problem:
        raise error(f"{what} is not JSON that can be read: {problem}") from None
    except ValidationError as problems:
        first = problems.errors(include_url=False)[0]
        cause = first.get("ctx", {}).get("error")
        if isinstance(cause, HousePokerError):
            raise cause from None
        if not first["loc"]:
            raise error(f"{what} is not JSON that can be read: {first['msg']}") from None
        # A union's members appear in the path as type names, which mean nothing to a user.
        place = ".".join(str(key) for key in first["loc"] if "[" not in str(key))[:80]
        message = {
            "missing": "is missing",
            "unexpected_keyword_argument": "is not a known key",
        }.get(first["type"], f"is wrong: {first['msg'][:1].lower()}{first['msg'][1:]}")
        raise error(f"in {what}, {place!r} {message}") from None
    return value


def pop_kind(fields: Json, kinds: Mapping[str, T], what: str, error: type[TableError]) -> T:
    """Take ``type`` out of the fields, and look it up."""
    name = fields.pop("type", None)
    if not isinstance(name, str):
        raise error(f'{what} needs a "type", one of: {", ".join(kinds)}')
    if name not in kinds:
        raise error(f"unknown type {name[:40]!r} of {what}: {suggest(name, kinds)}")
    return kinds[name]


def pop_header(fields: Json, name: str, newest: int, what: str, error: type[TableError]) -> None:
    """Take ``format`` and ``version`` out of the fields, and refuse what cannot be read."""
    if fields.pop("format", None) != name:
        raise error(f'this is not {what}: its "format" is not "{name}"')
    version = fields.pop("version", None)
    if type(version) is not int or version < 1:
        raise error(f'{what} needs a "version", a whole number from 1')
    if version > newest:
        raise error(
            f"this is {what} of version {version}, and this release reads up to version "
            f"{newest}: upgrade housepoker"
        )


def digest(document: Json) -> str:
    """SHA-256 of the JSON with sorted keys, no spaces and only ASCII."""
    return hashlib.sha256(_CANONICAL.encode(document).encode()).hexdigest()
