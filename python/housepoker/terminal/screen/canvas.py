"""A grid of styled cells to draw on, which remembers what each place does when clicked."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    def row(self, offset: int, height: int = 1) -> "Area":
        return Area(self.x, self.y + offset, self.width, height)

    def inset(self, across: int, down: int = 0) -> "Area":
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: int) -> "Area":
        return Area(self.x + (self.width - width) // 2, self.y, width, self.height)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Ink(NamedTuple):
    """With no `paper`, text keeps the background that is there."""

    colour: str
    paper: str | None = None
    bold: bool = False


@cache
def _style(ink: Ink) -> Style:
    return Style(color=ink.colour, bgcolor=ink.paper, bold=ink.bold)


def fit(text: str, width: int, *shorter: str) -> str:
    """The first of the texts that fits, or else the last, cut short."""
    if shorter and cell_len(text) > width:
        return fit(shorter[0], width, *shorter[1:])
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


class Canvas:
    """What falls outside it is left out."""

    def __init__(self, width: int, height: int, paper: str) -> None:
        self.area = Area(0, 0, width, height)
        self._rows = [[(" ", Ink(paper, paper))] * width for _ in range(height)]
        self.targets: list[tuple[Area, str]] = []

    def fill(self, area: Area, paper: str) -> None:
        left, right = max(area.x, 0), min(area.x + area.width, self.area.width)
        for row in self._rows[max(area.y, 0) : max(area.y + area.height, 0)]:
            row[left:right] = [(" ", Ink(paper, paper))] * (right - left)

    def write(self, x: int, y: int, text: str, ink: Ink) -> int:
        """Return the column after the text."""
        if not 0 <= y < self.area.height:
            return x + cell_len(text)
        row = self._rows[y]
        for character in text:
            width = cell_len(character)
            if not width and 0 < x <= len(row):
                row[x - 1] = (row[x - 1][0] + character, row[x - 1][1])
            elif width and 0 <= x <= len(row) - width:
                cell_ink = ink if ink.paper else ink._replace(paper=row[x][1].paper)
                row[x : x + width] = [(character, cell_ink), ("", cell_ink)][:width]
            x += width
        return x

    def left(self, area: Area, text: str, ink: Ink) -> int:
        return self.write(area.x, area.y, fit(text, area.width), ink)

    def centre(self, area: Area, text: str, ink: Ink) -> None:
        text = fit(text, area.width)
        self.write(area.centred(cell_len(text)).x, area.y, text, ink)

    def right(self, area: Area, text: str, ink: Ink) -> int:
        """Return the column where the text starts."""
        text = fit(text, area.width)
        x = area.x + area.width - cell_len(text)
        self.write(x, area.y, text, ink)
        return x

    def frame(self, area: Area, ink: Ink) -> None:
        edge, bottom = "─" * (area.width - 2), area.y + area.height - 1
        self.write(area.x, area.y, f"╭{edge}╮", ink)
        self.write(area.x, bottom, f"╰{edge}╯", ink)
        for y in range(area.y + 1, bottom):
            self.write(area.x, y, "│", ink)
            self.write(area.x + area.width - 1, y, "│", ink)

    def on_click(self, area: Area, command: str) -> None:
        self.targets.append((area, command))

    def command_at(self, x: int, y: int) -> str | None:
        """What was drawn last lies on top."""
        return next((command for area, command in self.targets[::-1] if area.holds(x, y)), None)

    def segments(self, y: int) -> Iterator[Segment]:
        for ink, cells in groupby(self._rows[y], key=lambda cell: cell[1]):
            yield Segment("".join(text for text, _ in cells), _style(ink))

    def text(self) -> str:
        return "\n".join("".join(text for text, _ in row) for row in self._rows)
