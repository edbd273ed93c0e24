"""What every result can do: become JSON, a data frame, or a table in text or a notebook."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from housepoker.cards import Card
from housepoker.extras import needs_extra

if TYPE_CHECKING:
    import pandas as pd

Progress: TypeAlias = Callable[[int, int], None]
"""Called now and then with the work done and the work in all."""


def stage(progress: Progress | None, number: int, stages: int) -> Progress | None:
    """The progress of one of several equal stages, reported as that of the whole."""
    if progress is None:
        return None
    return lambda done, total: progress(1000 * number + 1000 * done // (total or 1), 1000 * stages)


def held_full(progress: Progress | None) -> Progress | None:
    """For work that follows a finished bar: it keeps the bar full, and can still be called off."""
    return progress and (lambda *_: progress(1, 1))


class Counts(dict[str, int]):
    """Counts by name. A dictionary, so that it goes wherever one does, but a read-only one."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a result's counts cannot be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type["Counts"], tuple[dict[str, int]]]:
        return type(self), (dict(self),)


def jsonable(value: object) -> Any:
    """`value` in JSON's types. Cards are their text, money ``"6.65"``, fractions ``"n/d"``.

    A dataclass gives the fields that its `repr` shows.
    """
    if isinstance(value, Fraction):
        return f"{value.numerator}/{value.denominator}"
    if isinstance(value, float) and not isfinite(value):
        return None
    if isinstance(value, Card | Decimal):
        return str(value)
    if is_dataclass(value):
        return {f.name: jsonable(getattr(value, f.name)) for f in fields(value) if f.repr}
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [jsonable(item) for item in value]
    return value


class Result:
    """The base of the frozen dataclasses that this package returns."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The document that the command prints with ``--json``."""
        document: dict[str, Any] = jsonable(self)
        return document

    def summary(self) -> list[tuple[str, str]]:
        """The headline figures, as labels and text."""
        return []

    def rows(self) -> list[dict[str, Any]]:
        """The result's main table, as plain numbers and text."""
        raise NotImplementedError

    def to_frame(self) -> "pd.DataFrame":
        """`rows` as a pandas data frame."""
        with needs_extra("frames", "A data frame"):
            import pandas as pd
        return pd.DataFrame(self.rows())

    def __str__(self) -> str:
        rows = self.rows()
        head = [[key.replace("_", " ") for key in row] for row in rows[:1]]
        blocks = _aligned(self.summary()), _aligned([*head, *(list(row.values()) for row in rows)])
        return "\n\n".join(filter(None, blocks))

    def _repr_html_(self) -> str:
        rows = self.rows()
        facts = "".join(f"<tr>{_cell('th', a)}{_cell('td', b)}</tr>" for a, b in self.summary())
        head = "".join(_cell("th", key.replace("_", " ")) for row in rows[:1] for key in row)
        body = "".join(f"<tr>{''.join(_cell('td', v) for v in row.values())}</tr>" for row in rows)
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return f"<table>{facts}</table>{table}" if facts else table


def _cell(tag: str, value: object) -> str:
    from html import escape

    style = "" if _is_number(value) else ' style="text-align:left"'
    return f"<{tag}{style}>{escape(_text(value))}</{tag}>"


def _aligned(rows: Sequence[Sequence[object]]) -> str:
    columns = []
    for column in zip(*rows, strict=True):
        texts = [_text(value) for value in column]
        pad, width = str.rjust if any(map(_is_number, column)) else str.ljust, max(map(len, texts))
        columns.append([pad(text, width) for text in texts])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _text(value: object) -> str:
    if isinstance(value, bool) or value is None:
        return "yes" if value else ""
    return format(value, "," if isinstance(value, int) else ",.6g" if _is_number(value) else "")
