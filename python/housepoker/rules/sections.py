"""The plain data that a description is made of, and the words that its parts share."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from housepoker.money import display_amount
from housepoker.rules.limits import Limits
from housepoker.rules.prices import Price, odds


class PayTableView(NamedTuple):
    """A table of text, ready to show."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Section(NamedTuple):
    """One topic of the rules. All of it is plain text, which a web page must escape."""

    title: str
    sentences: tuple[str, ...]
    tables: tuple[PayTableView, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """A JSON-safe form."""
        tables = [
            {"title": title, "headings": list(headings), "rows": [list(row) for row in rows]}
            for title, headings, rows in self.tables
        ]
        return {"title": self.title, "sentences": list(self.sentences), "tables": tables}


def section(title: str, *parts: str | PayTableView | None) -> Section:
    """A section of the parts given, without the empty ones."""
    sentences = tuple(part for part in parts if isinstance(part, str) and part)
    tables = tuple(part for part in parts if isinstance(part, PayTableView) and part.rows)
    return Section(title, sentences, tables)


def line_name(line: str) -> str:
    """A pay table's line in words: ``Four of a kind``."""
    return line.replace("_", " ").capitalize()


def price_table(title: str, prices: Mapping[str, Price]) -> PayTableView:
    rows = tuple((line_name(line), odds(price)) for line, price in prices.items())
    return PayTableView(title, ("Hand", "Pays"), rows)


def rounding_of(prices: Iterable[Price]) -> str | None:
    """What to say of rounding, if any of these prices can need it."""
    if any(price.denominator > 1 for price in prices):
        return "Winnings are rounded down to the cent."
    return None


def amount(cents: int) -> str:
    return display_amount(cents, trim=True)


def span(limits: Limits) -> str:
    low, high = amount(limits.minimum_cents), amount(limits.maximum_cents)
    return low if low == high else f"{low} to {high}"


def listed(items: Iterable[str], conjunction: str = "or") -> str:
    *rest, last = items
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last
