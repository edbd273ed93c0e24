"""The console, tables and coloured cards. Rich is imported on first use, as it is slow to load."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from housepoker.cards import Card

# A four-colour deck; spades keep the terminal's own colour, so they show on dark and on light.
SUIT_COLOURS = {"c": "green", "d": "bright_blue", "h": "red", "s": None, None: "magenta"}


def console() -> Console:
    """Standard output. Markup is off, so that names from a user's file stay text."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def cards_text(cards: Iterable[Card]) -> Text:
    from rich.text import Text

    return Text(" ").join(Text(c.symbol, f"bold {SUIT_COLOURS[c.suit] or ''}") for c in cards)


def table(*headings: str) -> Table:
    """A table in the house style.

    A heading that starts with ``>`` is a column of numbers; with ``<``, of text that never wraps.
    """
    from rich import box

    from housepoker.terminal.responsive_table import ResponsiveTable

    result = ResponsiveTable(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in headings:
        result.add_column(
            heading.lstrip("<>"),
            justify="right" if heading.startswith(">") else "left",
            no_wrap=heading.startswith(("<", ">")),
            overflow="fold",
        )
    return result


def facts(rows: Iterable[tuple[str, str | Text]]) -> Table:
    """Labels beside their values."""
    from rich.table import Table

    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid
