"""What every command prints with: JSON, tables, coloured cards and a progress bar."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from housepoker.terminal.printing import SUIT_COLOURS, cards_text, console, facts, table

__all__ = [
    "SUIT_COLOURS",
    "cards_text",
    "console",
    "facts",
    "print_json",
    "progress_bar",
    "progress_bars",
    "table",
]


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


@contextmanager
def progress_bar(label: str, unit: str = "") -> Iterator[Callable[[int, int], None] | None]:
    """A `progress(done, total)` callback that draws on standard error, if that is a terminal."""
    with progress_bars((label, unit)) as (update,):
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
