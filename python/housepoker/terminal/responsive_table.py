"""A table that loses nothing on a narrow terminal. It imports rich, so import it when needed."""

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Column, Table
from rich.text import Text

_GAP = 3


class ResponsiveTable(Table):
    """Where columns would be squeezed out or break their words, each row becomes a list."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for column in self.columns:
            # Rich narrows the widest column first, even where only another could wrap.
            column.no_wrap = column.no_wrap or all(" " not in text for text in _texts(column))
        needed = sum(_least_width(column) + _GAP for column in self.columns) - _GAP
        if needed <= options.max_width:
            yield from super().__rich_console__(console, options)
            return
        rows = zip(*(column.cells for column in self.columns), strict=True)
        for number, cells in enumerate(rows):
            if number:
                yield Text()
            for column, cell in zip(self.columns, cells, strict=True):
                if str(cell):
                    label = f"{column.header}: " if column.header else ""
                    value = cell if isinstance(cell, Text) else str(cell)
                    yield Text.assemble((label, "dim"), value)


def _texts(column: Column) -> list[str]:
    return [str(cell) for cell in (column.header, *column.cells)]


def _least_width(column: Column) -> int:
    separator = "\n" if column.no_wrap else None
    parts = (part for text in _texts(column) for part in text.split(separator))
    return max(map(cell_len, parts), default=0)
