"""What every command prints with: JSON, tables, coloured cards and a progress bar.

Rich is imported on first use, as it is slow to load. No text is read as markup.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from housepoker.cards import Card

if TYPE_CHECKING:
    from rich.console import Console, Group
    from rich.table import Table
    from rich.text import Text

    from housepoker.rules import Section

# A four-colour deck; spades keep the terminal's own colour, so they show on dark and on light.
SUIT_COLOURS = {"c": "green", "d": "bright_blue", "h": "red", "s": None, None: "magenta"}
HEADING = "bold yellow"


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def console() -> Console:
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def print_notes(notes: Sequence[str], *, soft_wrap: bool = False) -> None:
    """One a line, after a blank one."""
    if notes:
        console().print("", *notes, sep="\n", soft_wrap=soft_wrap)


def printable(text: str) -> str:
    """Text from outside must not steer the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def cards_text(parts: Iterable[Card | str]) -> Text:
    """Cards in their suits' colours, and any words among them."""
    from rich.text import Text

    return Text(" ").join(
        Text(p.symbol, f"bold {SUIT_COLOURS[p.suit] or ''}") if isinstance(p, Card) else Text(p)
        for p in parts
    )


def table(*headings: str, rows: Iterable[Iterable[str | Text]] = ()) -> Table:
    """A table in the house style.

    A heading that starts with ``>`` is a column of numbers; with ``<``, of text that never wraps.
    """
    from rich import box
    from rich.text import Text

    from housepoker.terminal.responsive_table import ResponsiveTable

    result = ResponsiveTable(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in headings:
        result.add_column(
            Text(heading.lstrip("<>")),
            justify="right" if heading.startswith(">") else "left",
            no_wrap=heading.startswith(("<", ">")),
            overflow="fold",
        )
    for row in rows:
        result.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return result


def print_wide(rows: Sequence[Sequence[str]]) -> None:
    """Figures under headings, the first row, in as many tables as the terminal's width needs.

    Each table repeats the first column, of labels.
    """
    first, *others = (3 + max(map(len, column)) for column in zip(*rows, strict=True))
    fit = max(1, (console().width - first) // max(others))
    for start in range(1, len(rows[0]), fit):
        (corner, *headings), *body = ([row[0], *row[start : start + fit]] for row in rows)
        console().print("", table(corner, *(f">{heading}" for heading in headings), rows=body))


def sections_text(sections: Iterable[Section]) -> Group:
    from rich.console import Group
    from rich.text import Text

    parts: list[Text | Table] = []
    for section in sections:
        parts += [Text(), Text(section.title, HEADING)]
        parts += [Text(" ".join(section.sentences))] * bool(section.sentences)
        for title, (first, *rest), rows in section.tables:
            headings = [title or first, *rest]
            for column, heading in enumerate(headings):
                # Figures, and the prizes of a pay table, line up on the right.
                if all(row[column][:1].isdigit() for row in rows) or column == len(rest) == 1:
                    headings[column] = f">{heading}"
            parts += [Text(), table(*headings, rows=rows)]
    return Group(*parts[1:])


def facts(rows: Iterable[tuple[str, str | Text]]) -> Table:
    """Labels beside their values."""
    from rich.table import Table

    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """A `progress(done, total)` callback that draws on standard error, if that is a terminal."""
    with progress_bars((label, "")) as (update,):
        yield update


@contextmanager
def progress_bars(*stages: tuple[str, str]) -> Iterator[list[Callable[[int, int], None] | None]]:
    """`progress_bar` for each label and unit. The last stage shows until another reports."""
    if not sys.stderr.isatty():
        yield [None] * len(stages)
        return
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    columns = (*Progress.get_default_columns(), TextColumn("{task.fields[count]}"))
    stderr = Console(stderr=True)
    with Progress(*columns, console=stderr, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(stages[-1][0], total=None, count="")

        def update(label: str, unit: str, done: int, total: int) -> None:
            if bar.tasks[0].description != label:
                # The time left is estimated afresh for each stage.
                bar.reset(task, description=label, count="")
            count = f"{done:,} {unit}" if unit else ""
            bar.update(task, completed=done, total=total, count=count)

        yield [partial(update, *stage) for stage in stages]
