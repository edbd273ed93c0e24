"""What opens over the table: a page of text, the options, and the typed stake."""

from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from housepoker.rules import Rules
from housepoker.table import View
from housepoker.terminal import output, pages
from housepoker.terminal.screen import art, keys
from housepoker.terminal.screen.controls import Options

CSS = f"""
ModalScreen {{ align: center middle; background: {art.NIGHT} 70%; }}
.dialog {{
    width: 62; max-width: 100%; height: auto; max-height: 100%; padding: 1 2;
    background: {art.PANEL}; color: {art.WHITE}; border: round {art.GOLD};
    border-title-style: bold; border-subtitle-color: {art.GREY};
    scrollbar-size-vertical: 1; scrollbar-color: {art.GOLD}; scrollbar-background: {art.RAISED};
}}
.dialog.wide {{ width: 100; }} .dialog.wide.cash {{ width: 62; }}
VerticalScroll.dialog {{ padding: 1 1 1 2; }}
.dialog > Static {{ padding-right: 1; }}
OptionList, OptionList:focus {{
    border: none; padding: 0; background: {art.PANEL}; background-tint: transparent;
}}
OptionList > .option-list--option-highlighted,
OptionList:focus > .option-list--option-highlighted {{ background: {art.RAISED}; }}
Input, Input:focus {{ border: round {art.GREY}; background: {art.PANEL}; }}
"""

_OPTIONS = (
    ("turbo", "Turbo: no waiting for the cards", "off", "on"),
    ("sound", "Sound: the terminal's bell on a win", "off", "on"),
    ("tray_on_left", "Chip tray", "right", "left"),
    ("four_colours", "Suit colours", "two", "four"),
    ("sort_cards", "Order of your cards", "as dealt", "by rank"),
)


def help_page(view: View, rules: Rules) -> RenderableType:
    every = (*keys.POINTING_HELP, *keys.game_keys(view, banking=rules.player_banking))
    rows = ((Text(key.cap, output.HEADING), key.label, key.help) for key in every)
    table = output.table("<Key", "<Control", "What it does", rows=rows)
    note = Text("The rules follow the keys.\n", "dim")
    return Group(note, table, pages.GAP, pages.rules_page(rules))


class Page(ModalScreen[None]):
    """Text to scroll through, in one sheet or several. The key that opened it closes it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape,q,enter", "dismiss"),
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
    ]

    def __init__(self, opener: keys.Key, heading: str, *sheets: RenderableType) -> None:
        super().__init__()
        self._opener, self._heading, self._sheets, self._sheet = opener, heading, sheets, 0

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes=f"dialog wide {self._opener.command}") as page:
            page.border_subtitle = "↑ ↓ PgUp PgDn scroll · Esc closes"
            yield Static()

    def on_mount(self) -> None:
        self.action_turn(0)

    def action_turn(self, step: int) -> None:
        count, page = len(self._sheets), self.query_one(VerticalScroll)
        self._sheet = (self._sheet + step) % count
        self.query_one(Static).update(self._sheets[self._sheet])
        place = f", {self._sheet + 1} of {count} (← newer, older →)"
        page.border_title = self._heading + place * (count > 1)
        page.scroll_home(animate=False)

    def on_key(self, event: events.Key) -> None:
        if event.key in self._opener.names:
            event.stop()
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()


class OptionsDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape,q,o,f9", "dismiss"),
        *((str(place + 1), f"change({place})") for place in range(len(_OPTIONS))),
    ]

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Options"
            dialog.border_subtitle = "A number, Enter or a click changes one · Esc closes"
            yield OptionList(*map(self._line, range(len(_OPTIONS))))

    def _line(self, place: int) -> Content:
        name, label, *values = _OPTIONS[place]
        value = values[getattr(self._options, name)]
        gold = f"bold {art.GOLD}"
        return Content.assemble((f" {place + 1}  ", gold), f"{label:<38}", (f"{value:>9}", gold))

    def action_change(self, place: int) -> None:
        name = _OPTIONS[place][0]
        setattr(self._options, name, not getattr(self._options, name))
        self.query_one(OptionList).replace_option_prompt_at_index(place, self._line(place))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_change(event.option_index)


class AmountDialog(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self._title
            dialog.border_subtitle = "Enter bets it · Esc closes"
            yield Input(placeholder="An amount, such as 25 or 7.50", max_length=20)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value)
