"""Writing a worksheet from the top down, in the workbook's one style."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import cache
from itertools import count
from math import ceil
from typing import Any, NamedTuple, TypeAlias

from housepoker.money import to_decimal
from housepoker.rules.prices import Price
from housepoker.rules.sections import line_name

GREEN, GOLD = "#0F5C45", "#B9852B"
COUNT, MONEY, DECIMAL, CHANCE = "#,##0", "#,##0.00", "#,##0.0000", "0.00000000"
PERCENT, RETURN = "0.0000%", "+0.000000;-0.000000;0"
OUTDATED = "report again"
"""Stands in for a figure that no formula can follow, once its inputs have changed."""
_LONGEST_TEXT = 120
"""A formula's texts hold 255 characters each, and quotation marks are doubled."""

_HEAD = {"bold": True, "font_color": "white", "bg_color": GREEN, "text_wrap": True}
_LOOKS: dict[str, dict[str, object]] = {
    "plain": {"bottom": 1, "bottom_color": "#E1E4DE"},
    "label": {"bottom": 1, "bottom_color": "#E1E4DE", "align": "right"},
    "title": {"font_size": 18, "font_color": GREEN, "bold": True},
    "heading": {"font_size": 12, "font_color": GREEN, "bold": True},
    "note": {"font_color": "#5C6762", "text_wrap": True, "valign": "top"},
    "head": _HEAD,
    "over": _HEAD | {"align": "right"},
    "column": _HEAD | {"align": "center"},
    "total": {"bold": True, "top": 1},
    "input": {
        "font_color": "#1A3FA0",
        "bg_color": "#FFF6DC",
        "border": 1,
        "border_color": "#E8D9AE",
    },
    "go": {"bg_color": "#9CC7B6", "align": "center"},
    "stop": {"bg_color": "#EBE9E1", "align": "center"},
    "other": {"bg_color": "#F0D18E", "align": "center"},
}


class Cell(NamedTuple):
    """A value. With a formula it is the cached result, for viewers that do not calculate."""

    value: str | float | Decimal | None
    style: str = "General"
    formula: str | None = None
    look: str | None = None


Content: TypeAlias = Cell | str | None


def editable(value: float | Decimal | None, style: str) -> Cell:
    return Cell(value, style, look="input")


def won(stake: str, price: str) -> str:
    """The formula of what a stake wins at a price, rounded down to the cent."""
    # The inner ROUND keeps binary fractions from tipping an exact amount over a boundary.
    return f"ROUNDDOWN(ROUND({price}*{stake},6),2)"


def _literal(value: str | float | Decimal | None) -> str:
    if not isinstance(value, str | None):
        return str(value).upper()
    text = value or ""
    pieces = (text[at : at + _LONGEST_TEXT] for at in range(0, len(text) or 1, _LONGEST_TEXT))
    return "&".join('"{}"'.format(piece.replace('"', '""')) for piece in pieces)


class Book:
    def __init__(self, workbook: Any) -> None:
        self.workbook, self._names = workbook, count(1)
        self.format = cache(self._format)

    def condition(self, tests: Iterable[str]) -> str:
        """A name that formulas can use for all of these tests at once."""
        name = f"still_holds_{next(self._names)}"
        self.workbook.define_name(name, f"=AND({','.join(tests)})")
        return name

    def _format(self, look: str, style: str = "General", align: str | None = None) -> Any:
        base = {"font_name": "Calibri", "num_format": style, "valign": "vcenter"}
        return self.workbook.add_format(base | _LOOKS[look] | ({"align": align} if align else {}))


class Sheet:
    """`row` is the number of the next row, as a formula names it."""

    def __init__(self, book: Book, name: str, widths: Sequence[float], title: str = "") -> None:
        self.book, self.name, self.widths, self.row = book, name, widths, 1
        self.unchanged: dict[str, str] = {}
        """By an input's address, the test that it still holds what was analysed."""
        self._condition: str | None = None
        self.worksheet = book.workbook.add_worksheet(name)
        self.worksheet.hide_gridlines(2)
        self.worksheet.set_landscape()
        self.worksheet.fit_to_pages(1, 0)
        for column, width in enumerate(widths):
            self.worksheet.set_column(column, column, width)
        self.worksheet.set_row(0, 30)
        self.add(title or name, look="title")

    def add(self, *cells: Content, look: str = "plain") -> int:
        """Write a row, and return its number. Text is never read as a formula or a link."""
        for column, content in enumerate(cells):
            if isinstance(content, Cell):
                align = None if content.look else "right"
                style = self.book.format(content.look or look, content.style, align)
                self._write(column, content.value, style, self._formula(content))
            else:
                self._write(column, content, self.book.format(look))
        self.row += 1
        return self.row - 1

    def _write(self, column: int, value: object, style: Any, formula: str | None = None) -> None:
        place = self.row - 1, column
        value = float(value) if isinstance(value, Decimal) else value
        if formula:
            self.worksheet.write_formula(*place, formula, style, value)
        elif isinstance(value, str):
            self.worksheet.write_string(*place, value, style)
        else:
            self.worksheet.write(*place, value, style)

    @contextmanager
    def only_while(self, tests: Iterable[str]) -> Iterator[None]:
        """The figures written inside this give way to `OUTDATED` once any of the tests fails."""
        tests, before = [*tests, *filter(None, [self._condition])], self._condition
        self._condition = self.book.condition(tests) if tests else None
        yield
        self._condition = before

    def _formula(self, cell: Cell) -> str | None:
        if not self._condition or cell.value is None or cell.look in ("input", "over", "label"):
            return cell.formula
        shown = cell.formula[1:] if cell.formula else _literal(cell.value)
        return f'=IF({self._condition},{shown},"{OUTDATED}")'

    def input(self, label: str, value: float | Decimal | None, style: str) -> str:
        """A value that the reader may change; its address."""
        address = self.fact(label, editable(value, style))
        self.unchanged[address] = f"{self.outside(address)}={_literal(value)}"
        return address

    def amount(self, label: str, cents: int | None) -> str:
        return self.input(label, None if cents is None else to_decimal(cents), MONEY)

    def prices(
        self,
        heading: str,
        prices: Mapping[str, float],
        style: str,
        label: Callable[[str], str] = line_name,
    ) -> dict[str, str]:
        """A pay table of inputs; their addresses by line."""
        if prices:
            self.head("Hand", f">{heading}")
        return {line: self.input(label(line), price, style) for line, price in prices.items()}

    def odds(
        self, heading: str, prices: Mapping[str, Price], label: Callable[[str], str] = line_name
    ) -> dict[str, str]:
        """`prices`, for odds to 1 that need not be whole."""
        style = "General" if any(price.denominator > 1 for price in prices.values()) else COUNT
        numbers = {line: float(price) for line, price in prices.items()}
        return self.prices(heading, numbers, style, label)

    def fact(self, label: str, cell: Cell) -> str:
        """A label and a value; the value's address, for other formulas."""
        return f"$B${self.add(label, cell)}"

    def heading(self, text: str) -> None:
        self.row += 1
        self.add(text, look="heading")

    def head(self, *headings: str) -> None:
        """A table's first row. A heading that starts with ``>`` is over numbers."""
        self.row += 1
        self.add(*(Cell(h[1:], look="over") if h[0] == ">" else h for h in headings), look="head")

    def note(self, text: str) -> None:
        """A paragraph across the sheet. Merged cells do not grow by themselves."""
        row, style = self.row - 1, self.book.format("note")
        self.worksheet.merge_range(row, 0, row, len(self.widths) - 1, "", style)
        self._write(0, text, style, self._formula(Cell(text)))
        self.worksheet.set_row(row, 15 * ceil(len(text) / sum(self.widths)) + 4)
        self.row += 1

    def outside(self, address: str) -> str:
        """An address on this sheet, as another sheet names it."""
        return f"'{self.name}'!{address}"
