"""The colours, the cards and the chips."""

from typing import NamedTuple

from housepoker.cards import Card
from housepoker.rules.sections import amount
from housepoker.terminal.screen.canvas import Area, Canvas, Ink

# Chosen to stay apart on a terminal with only 256 colours.
NIGHT = "#131518"
PANEL = "#1f2228"
RAISED = "#353b45"
FELT = "#0d5c3d"
FELT_DARK = "#0a4a2e"
FELT_LINE = "#4c9a78"
FELT_TEXT = "#b4dcc8"
WOOD = "#6b4226"
GOLD = "#f2c85b"
WHITE = "#f7f4ea"
GREY = "#9aa8b6"
FAINT = "#5d6b7a"
WIN = "#8cf0a8"
LOSS = "#ffa196"
HINT = "#8fd3ff"
CHOSEN = "#ffe28a"
UNUSED = "#a9b3aa"

_BACK, _BACK_PATTERN = "#8f1f2c", "#d9868e"
_BLACK, _RED, _PURPLE = "#15181d", "#cc2233", "#7b2fbf"
_TWO_COLOURS = {"s": _BLACK, "c": _BLACK, "h": _RED, "d": _RED, None: _PURPLE}
_FOUR_COLOURS = _TWO_COLOURS | {"c": "#0f7d3a", "d": "#1c5fd4"}
_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣", None: "★"}

# The five middle rows of a large card; a star is a pip.
_PIPS = {
    "A": "   |   | * |   |   ",
    "2": " * |   |   |   | * ",
    "3": " * |   | * |   | * ",
    "4": "* *|   |   |   |* *",
    "5": "* *|   | * |   |* *",
    "6": "* *|   |* *|   |* *",
    "7": "* *| * |* *|   |* *",
    "8": "* *| * |* *| * |* *",
    "9": "* *|* *| * |* *|* *",
    "T": "* *|* *|* *|* *|* *",
}
_FIGURES = {"J": "♞", "Q": "♛", "K": "♚", None: "★"}

# From each value up, in cents: the chip and its lettering.
_CHIPS = (
    (100_000, "#e0a526", _BLACK),
    (50_000, "#7b3fc4", WHITE),
    (10_000, "#06080a", WHITE),
    (2_500, "#23a55a", WHITE),
    (500, "#d1303c", WHITE),
    (0, "#e8ecf2", "#1d3f8f"),
)


class CardSize(NamedTuple):
    width: int
    height: int

    def across(self, count: int) -> int:
        return count * (self.width + 1) - 1

    def fanned(self, count: int) -> int:
        """The least that overlapped cards need, with each one's rank and suit showing."""
        return self.width + (count - 1) * (4 if self.height < 5 else 5) + 3


CARD_SIZES = (CardSize(9, 7), CardSize(7, 5), CardSize(6, 4), CardSize(6, 3))


def net_colour(cents: int) -> str:
    return WIN if cents > 0 else LOSS if cents < 0 else WHITE


def _colour(card: Card, four_colours: bool) -> str:
    return (_FOUR_COLOURS if four_colours else _TWO_COLOURS)[card.suit]


def draw_card(canvas: Canvas, area: Area, text: str | None, four_colours: bool, paper: str) -> None:
    """A card of `None` is face down."""
    if text is None:
        canvas.fill(area, _BACK)
        canvas.frame(area, Ink(WHITE))
        inside = area.inset(1, 1)
        for row in range(inside.height):
            canvas.left(inside.row(row), "╳" * inside.width, Ink(_BACK_PATTERN))  # noqa: RUF001
        return
    card = Card(text)
    rank = "JK" if card.rank is None else card.rank.replace("T", "10")
    suit, colour = _SUITS[card.suit], _colour(card, four_colours)
    ink = Ink(colour, bold=True)
    canvas.fill(area, paper)
    inside = area.inset(1)
    if area.height < 5:
        canvas.left(inside, rank, ink)
        canvas.left(inside.row(1), suit, ink)
        canvas.right(inside.row(area.height - 2), suit, ink)
        canvas.right(inside.row(area.height - 1), rank, ink)
        return
    canvas.left(inside, rank + suit, ink)
    canvas.right(inside.row(area.height - 1), rank + suit, ink)
    middle = area.row(area.height // 2)
    if area.height < 7:
        canvas.centre(middle, "JOKER" if card.is_joker else _FIGURES.get(card.rank, suit), ink)
    elif card.rank in _PIPS:
        for row, pips in enumerate(_PIPS[card.rank].split("|"), 1):
            canvas.centre(area.row(row), pips.replace("*", suit), Ink(colour))
    else:
        canvas.frame(area.inset(1, 1), Ink(colour))
        canvas.centre(area.row(2), _FIGURES[card.rank], ink)
        canvas.centre(middle, "JOKER" if card.is_joker else rank, ink)
        canvas.centre(area.row(4), suit, ink)


def trim_card(canvas: Canvas, area: Area, width: int) -> None:
    """Leave only what shows of a card in a fan, without the stump of its lower index."""
    canvas.fill(area._replace(x=area.x + width, width=area.width - width), FELT)
    canvas.write(area.x, area.y + area.height - 1, " " * width, Ink(FAINT))
    for row in range(area.height):
        canvas.write(area.x + width - 1, area.y + row, "▕", Ink(FAINT))


def draw_small_card(canvas: Canvas, x: int, y: int, text: str | None, four_colours: bool) -> None:
    """Two cells wide, for the other seats."""
    if text is None:
        canvas.write(x, y, "░░", Ink(_BACK_PATTERN, _BACK))
    else:
        card = Card(text)
        label = f"{card.rank}{_SUITS[card.suit]}" if card.rank else "Jk"
        canvas.write(x, y, label, Ink(_colour(card, four_colours), WHITE, bold=True))


def chip_ink(cents: int) -> Ink:
    return next(Ink(text, body, bold=True) for least, body, text in _CHIPS if cents >= least)


def draw_chip(canvas: Canvas, area: Area, cents: int) -> None:
    """A round chip, three rows high."""
    ink = chip_ink(cents)
    rim, inner = Ink(str(ink.paper)), area.width - 2
    canvas.left(area.row(0), f"▗{'▄' * inner}▖", rim)
    canvas.fill(area.row(1), str(ink.paper))
    label = f"{cents // 100_000}K" if cents % 100_000 == 0 else amount(cents)
    canvas.centre(area.row(1), label, ink)
    canvas.left(area.row(2), f"▝{'▀' * inner}▘", rim)


def draw_stake(canvas: Canvas, area: Area, cents: int) -> None:
    """Chips seen from the side, in the colour of the largest."""
    label = amount(cents)
    edge = "┃" if len(label) + 4 <= area.width else ""
    padded = f"{edge} {label} {edge}" if len(label) + 2 <= area.width else label
    canvas.centre(area, padded, chip_ink(cents))
