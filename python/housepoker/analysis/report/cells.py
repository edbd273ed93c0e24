"""Writing a worksheet from the top down, in the workbook's one style."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from math import ceil
from typing import Any, NamedTuple, TypeAlias

import xlsxwriter

GREEN, GOLD = "#0F5C45", "#B9852B"
COUNT, MONEY, DECIMAL, CHANCE = "#,##0", "#,##0.00", "#,##0.0000", "0.00000000"
PERCENT, RETURN, PRICE = "0.0000%", "+0.000000;-0.000000;0", "General"

_LOOKS: dict[str, dict[str, object]] = {
    "plain": {"bottom": 1, "bottom_color": "#E1E4DE"},
    "title": {"font_size": 18, "font_color": GREEN, "bold": True},
    "heading": {"font_size": 12, "font_color": GREEN, "bold": True},
    "note": {"font_color": "#5C6762", "text_wrap": True, "valign": "top"},
    "head": {"bold": True, "font_color": "white", "bg_color": GREEN, "text_wrap": True},
    "upcard": {"bold": True, "font_color": "white", "bg_color": GREEN, "align": "center"},
    "total": {"bold": True, "top": 1},
    "input": {
        "font_color": "#1A3FA0",
        "bg_color": "#FFF6DC",
        "border": 1,
        "border_color": "#E8D9AE",
    },
    "raise": {"bg_color": "#9CC7B6", "align": "center"},
    "fold": {"bg_color": "#EBE9E1", "align": "center"},
    "exchange": {"bg_color": "#F0D18E", "align": "center"},
}


class Cell(NamedTuple):
    """A value. With a formula it is the cached result, for viewers that do not calculate."""

    value: str | float | Decimal | None
    style: str = "General"
    formula: str | None = None
    look: str | None = None


Content: TypeAlias = Cell | str | None


def editable(value: float | Decimal | None, style: str = PRICE) -> Cell:
    return Cell(value, style, look="input")


class Book:
    def __init__(self, workbook: xlsxwriter.Workbook) -> None:
        self.workbook = workbook
        self.format = cache(self._format)

    def _format(self, look: str, style: str = "General", align: str | None = None) -> Any:
        base = {"font_name": "Calibri", "num_format": style, "valign": "vcenter"}
        return self.workbook.add_format(base | _LOOKS[look] | ({"align": align} if align else {}))


class Sheet:
    """`row` is the number of the next row, as a formula names it."""

    def __init__(self, book: Book, name: str, widths: Sequence[float], title: str = "") -> None:
        self.book, self.name, self.widths, self.row = book, name, widths, 1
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
            cell = content if isinstance(content, Cell) else Cell(content)
            align = (
                "right" if isinstance(content, Cell) and look != "note" and not cell.look else None
            )
            place, style = (
                (self.row - 1, column),
                self.book.format(cell.look or look, cell.style, align),
            )
            value = float(cell.value) if isinstance(cell.value, Decimal) else cell.value
            if cell.formula:
                self.worksheet.write_formula(*place, cell.formula, style, value)
            elif isinstance(value, str):
                self.worksheet.write_string(*place, value, style)
            elif value is None:
                self.worksheet.write_blank(*place, None, style)
            else:
                self.worksheet.write_number(*place, value, style)
        self.row += 1
        return self.row - 1

    def fact(self, label: str, cell: Cell) -> str:
        """A label and a value; the value's address, for other formulas."""
        return f"$B${self.add(label, cell)}"

    def heading(self, text: str) -> None:
        self.row += 1
        self.add(text, look="heading")

    def head(self, *headings: str) -> None:
        """A table's first row. A heading that starts with ``>`` is over numbers."""
        self.row += 1
        self.add(*(Cell(h[1:]) if h.startswith(">") else h for h in headings), look="head")

    def note(self, text: str) -> None:
        """A paragraph across the sheet. Merged cells do not grow by themselves."""
        row, style = self.row - 1, self.book.format("note")
        self.worksheet.merge_range(row, 0, row, len(self.widths) - 1, "", style)
        self.worksheet.write_string(row, 0, text, style)
        self.worksheet.set_row(row, 15 * ceil(len(text) / sum(self.widths)) + 4)
        self.row += 1

    def outside(self, address: str) -> str:
        """An address on this sheet, as another sheet names it."""
        return f"'{self.name}'!{address}"
