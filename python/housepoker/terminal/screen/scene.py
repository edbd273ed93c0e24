"""The whole screen: the top line, the felt and its panel, the dealer's words and the buttons."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import wrap

from housepoker.money import display_amount
from housepoker.terminal.screen import art, felt, keys
from housepoker.terminal.screen.canvas import Area, Canvas, Ink
from housepoker.terminal.screen.controls import Controls
from housepoker.terminal.screen.keys import Key
from housepoker.terminal.screen.side_panel import TRAY_ROWS, draw_panel, draw_tray
from housepoker.terminal.session import wager_label
from housepoker.terminal.wording import bank_offer, own_hands, short, symbols

_FELT_WIDTH = 54
_PANEL_WIDTH, _WIDE_PANEL_WIDTH = 26, 38
_LARGEST = (140, 46)
_SPEAKER = " DEALER "


def draw_scene(controls: Controls, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, art.NIGHT)
    tall = min(height, _LARGEST[1])
    screen = canvas.area.centred(min(width, _LARGEST[0])).row((height - tall) // 2, tall)
    portrait = screen.width < _FELT_WIDTH + _PANEL_WIDTH
    roomy = screen.height >= 36 + TRAY_ROWS * portrait
    talk_rows = 6 if roomy else 3
    button_rows = len(_button_rows(controls, keys.BETTING, screen.width))
    pages = _button_rows(controls, keys.page_keys(controls.session.rules), screen.width)
    table_rows = screen.height - 1 - talk_rows - button_rows - len(pages)
    if screen.width < _FELT_WIDTH or table_rows < felt.MIN_HEIGHT + TRAY_ROWS * portrait:
        for row, line in enumerate(
            ("The table needs 80 × 24.", "Enlarge the window,", "or Q to quit.")
        ):
            canvas.centre(canvas.area.row(height // 2 - 1 + row), line, Ink(art.GOLD))
        return canvas
    _top_line(canvas, screen.row(0), controls, portrait)
    _table(canvas, screen.row(1, table_rows), controls, portrait)
    _talk(canvas, screen.row(1 + table_rows + roomy, talk_rows - 2 * roomy), controls)
    moves = _button_rows(controls, _phase_keys(controls), screen.width)
    top = 1 + table_rows + talk_rows + (button_rows - len(moves)) * (not roomy)
    _buttons(canvas, screen.row(top), moves, controls, art.RAISED)
    bottom = screen.row(screen.height - len(pages), len(pages))
    canvas.fill(bottom, art.PANEL)
    _buttons(canvas, bottom, pages, controls, art.PANEL)
    return canvas


def _top_line(canvas: Canvas, area: Area, controls: Controls, portrait: bool) -> None:
    view, round_ = controls.earlier or controls.view, felt.shown_round(controls)
    assert view.you
    canvas.fill(area, art.PANEL)
    area = area.inset(1)
    balance = f"{display_amount(view.you.balance_cents)} {view.you.currency}"
    start = canvas.right(area, balance, Ink(art.GOLD, bold=True))
    facts = f"Round {round_.number if round_ else view.round_number}   Balance "
    if portrait and view.meter:
        facts = f"Jackpot {display_amount(view.meter.cents)}   Balance "
    start = canvas.right(area._replace(width=start - area.x), facts, Ink(art.GREY))
    canvas.left(area._replace(width=start - area.x - 2), view.title, Ink(art.WHITE, bold=True))


def _table(canvas: Canvas, area: Area, controls: Controls, portrait: bool) -> None:
    on_left = controls.options.tray_on_left
    width = _WIDE_PANEL_WIDTH if area.width >= 116 or portrait else _PANEL_WIDTH
    side = area._replace(x=area.x if on_left else area.x + area.width - width, width=width)
    if portrait:
        cloth = area.row(0, area.height - TRAY_ROWS)
        canvas.fill(area.row(cloth.height, TRAY_ROWS), art.PANEL)
        draw_tray(canvas, side.row(cloth.height, TRAY_ROWS), controls)
    else:
        cloth = area._replace(x=area.x + width * on_left, width=area.width - width)
        draw_panel(canvas, side, controls)
    felt.Felt(canvas, controls).draw(cloth)


def _talk(canvas: Canvas, area: Area, controls: Controls) -> None:
    """The speeches in order, for as long as they fit whole."""
    after = canvas.write(area.x + 1, area.y, _SPEAKER, Ink(art.NIGHT, art.GOLD, bold=True)) + 1
    width, row = area.x + area.width - after - 1, 0

    def fits(text: str) -> bool:
        return row + len(wrap(text, width, break_on_hyphens=False)) <= area.height

    for text, ink in _speeches(controls, fits):
        if row and not fits(text):
            break
        lines = wrap(text, width, max_lines=area.height, placeholder=" …", break_on_hyphens=False)
        for line in lines:
            canvas.write(after, area.y + row, line.replace("\xa0", " "), ink)
            row += 1


def _speeches(controls: Controls, fits: Callable[[str], bool]) -> Iterator[tuple[str, Ink]]:
    view, preview, round_ = controls.view, controls.preview, felt.shown_round(controls)
    said, aside, warning = Ink(art.WHITE), Ink(art.GREY), Ink(art.LOSS, bold=True)
    if controls.earlier:
        yield "No more bets." if view.hand else "Showdown.", said
        return
    if preview and preview.foul:
        yield f"Foul! {preview.foul}", warning
    elif controls.refusal:
        yield controls.refusal, warning
    if controls.hint:
        yield controls.hint.text, Ink(art.HINT, bold=True)
        yield controls.hint.brief(), Ink(art.HINT)
    told = view.round.announcements if view.round else ()
    if offer := bank_offer(view):
        yield offer, Ink(art.GOLD, bold=True)
    if preview and not preview.foul:
        yield f"Behind: {preview.back_name}. In front: {preview.front_name}.", said
    elif round_ and not preview:
        # The felt names the hands too, so the result is what must not be cut off.
        kept = (" ".join(told[first:]) for first in range(len(told)))
        yield next(filter(fits, kept), ""), said
    if not offer:
        yield from ((line, said) for line in view.announcements if line not in told)
    if prompt := _prompt(controls):
        yield prompt, aside if round_ or controls.refusal else said
    hands = own_hands(round_)
    for hand in hands:
        box = f", box {hand.box}" * (len(hands) > 1)
        yield from (
            (f"{wager_label(view, r.wager)}{box} · {r.reason}", aside) for r in hand.results
        )


def _prompt(controls: Controls) -> str | None:
    view, hand = controls.view, controls.view.hand
    if hand and view.phase == "setting":
        if controls.preview and controls.preview.foul:
            return "Pick again: a foul costs nothing."
        if controls.preview:
            return "Enter plays it. Pick another card to change it."
        return "Pick two cards for the front, with 1 to 7 or the mouse."
    if hand:
        box = f"Box {hand.box}: " if len(own_hands(view.round)) > 1 else ""
        if controls.chosen:
            return f"{box}E exchanges {symbols(controls.chosen)}."
        exchange = " To exchange a card, pick it with 1 to 5." * controls.offers("exchange")
        return f"{box}Raise or fold?{exchange}"
    if view.phase != "betting":
        return None
    if not controls.offers("bet") and not view.seats[0].stakes:
        return "Your balance no longer covers a bet at this table. Thank you for playing."
    if felt.shown_round(controls):
        return None
    if controls.offers("deal"):
        return "Add more chips, or deal when you are ready."
    return (
        "Place your bets. Choose a chip with ↑ ↓ and a spot with ← →, then press B. Or click them."
    )


def _phase_keys(controls: Controls) -> Sequence[Key]:
    if controls.earlier and not controls.view.hand:
        return ()
    if controls.view.hand:
        return keys.playing_keys(controls.session.rules)
    return keys.BANKING if controls.view.phase == "bank_offer" else keys.BETTING


def _button_rows(controls: Controls, buttons: Sequence[Key], width: int) -> list[list[Key]]:
    """Placing chips and dealing get a row each, unless both fit on one."""
    costs = {choice.action["type"]: choice.cost_cents for choice in controls.view.choices}
    priced = [
        key._replace(label=f"{key.label} {short(cost)}")
        if (cost := costs.get(key.command))
        else key
        for key in buttons
    ]
    rows: list[list[Key]] = [[]]
    for key in priced:
        new_group = key.command == "deal" and _row_width(priced) > width
        if rows[-1] and (new_group or _row_width([*rows[-1], key]) > width):
            rows.append([])
        rows[-1].append(key)
    return rows


def _row_width(row: Sequence[Key]) -> int:
    return sum(len(key.cap) + len(key.label) + 4 for key in row) - 1


def _buttons(
    canvas: Canvas, area: Area, rows: list[list[Key]], controls: Controls, paper: str
) -> None:
    for y, row in enumerate(rows, area.y):
        x = area.centred(_row_width(row)).x
        for key in row:
            live = paper == art.PANEL or _is_live(key.command, controls)
            cap = Ink(art.GOLD, paper, bold=True) if live else Ink(art.FAINT, art.PANEL)
            after = canvas.write(x, y, f" {key.cap} ", cap)
            label = Ink(art.WHITE, paper) if live else cap
            after = canvas.write(after, y, f"{key.label} ", label)
            canvas.on_click(Area(x, y, after - x), key.command)
            x = after + 1


def _is_live(command: str, controls: Controls) -> bool:
    if command == "set_hand":
        return bool(controls.preview and not controls.preview.foul)
    return command == "hint" or controls.offers("bet" if command == "amount" else command)
