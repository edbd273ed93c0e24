"""The full-screen table: Textual brings keys, clicks and a clock to the drawn scene."""

from collections.abc import Reversible
from functools import partial
from typing import ClassVar, TypeVar

from rich.terminal_theme import TerminalTheme
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.strip import Strip
from textual.widget import Widget

from housepoker.table import RoundEnded
from housepoker.terminal import pages
from housepoker.terminal.screen import art, dialogs, keys
from housepoker.terminal.screen.canvas import Canvas
from housepoker.terminal.screen.controls import Controls, Options
from housepoker.terminal.screen.scene import draw_scene
from housepoker.terminal.session import Session
from housepoker.terminal.wording import own_net_cents, span

CARD_SECONDS = 0.11
_ROUNDS_A_SHEET, _ENTRIES_A_SHEET = 10, 50
_Item = TypeVar("_Item")
_ANSI = (art.NIGHT, art.LOSS, art.WIN, art.GOLD, art.HINT, "#d9a8ff", art.HINT, art.WHITE)


def _newest_first(items: Reversible[_Item], size: int) -> list[list[_Item]]:
    """In sheets, because laying out a long history at once takes seconds."""
    ordered = list(reversed(items))
    return [ordered[first : first + size] for first in range(0, len(ordered) or 1, size)]


class TableWidget(Widget, can_focus=True):
    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.controls = controls
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.area[2:] != self.size:
            self._canvas = draw_scene(self.controls, *self.size)
        return self._canvas

    def redraw(self, _: object = None) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return Strip(self.canvas.segments(y), self.size.width)

    def on_mount(self) -> None:
        self._clock = self.set_interval(CARD_SECONDS, self._tick, pause=True)

    def _tick(self) -> None:
        self.controls.tick()
        if not self.controls.earlier:
            self._clock.pause()
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if command := keys.commands_by_key(self.controls.view).get(event.key.lower()):
            event.stop()
            event.prevent_default()
            self.perform(command)

    def on_click(self, event: events.Click) -> None:
        if command := self.canvas.command_at(event.x, event.y):
            self.perform(command)

    def perform(self, command: str) -> None:
        controls = self.controls
        if command == "quit":
            self.app.exit()
        elif command == "options":
            self.app.push_screen(dialogs.OptionsDialog(controls.options), self.redraw)
        elif command == "amount" and not controls.view.hand:
            wager = controls.spot.wager
            self.app.push_screen(dialogs.AmountDialog(f"{wager.label}, {span(wager)}"), self._bet)
        elif page := self._page(command):
            self.app.push_screen(page)
        else:
            ended = any(isinstance(event, RoundEnded) for event in controls.run(command))
            if ended and controls.options.sound and own_net_cents(controls.view.round) > 0:
                self.app.bell()
            if controls.earlier:
                self._clock.reset()
                self._clock.resume()
            self.redraw()

    def _bet(self, amount: str | None) -> None:
        if amount:
            self.perform(f"bet:{amount}")

    def _page(self, command: str) -> dialogs.Page | None:
        session, view, hint = self.controls.session, self.controls.view, self.controls.hint
        keyed = (key for key in keys.game_keys(view) if key.command == command)
        page = partial(dialogs.Page, next(keyed, keys.HINT))
        match command:
            case "pays":
                return page("Pay tables", pages.pay_tables(view))
            case "games":
                rounds = _newest_first(session.rounds, _ROUNDS_A_SHEET)
                return page("Game history", *(pages.game_history(view, part) for part in rounds))
            case "cash":
                cash, opening = _newest_first(session.cash, _ENTRIES_A_SHEET), session.opening_cents
                return page("Cash history", *(pages.cash_history(part, opening) for part in cash))
            case "hint" if hint and hint.advice:
                return page("Every choice", hint.page())
            case "help":
                return page("Help", dialogs.help_page(view, session.rules))
        return None


class TableApp(App[None]):
    """It leaves an open round as it stands, for its caller to finish."""

    TITLE = "housepoker"
    CSS = dialogs.CSS
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,f12", "quit", priority=True)]

    def __init__(self, session: Session, *, turbo: bool = False) -> None:
        super().__init__()
        self.table = TableWidget(Controls(session, Options(turbo=turbo)))
        # The pages name the terminal's sixteen colours, which become the table's own here.
        colours = [Color.parse(colour).rgb for colour in _ANSI]
        self.ansi_theme_dark = TerminalTheme(colours[0], colours[-1], colours, colours)

    def compose(self) -> ComposeResult:
        yield self.table
