"""The whole screen: the top line, the felt and its panel, the dealer's words and the buttons."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import wrap

from housepoker.money import display_amount
from housepoker.rules.sections import amount
from housepoker.table.views import Choice
from housepoker.terminal.moves import choices_of, sizes_of
from housepoker.terminal.screen import art, felt, keys
from housepoker.terminal.screen.canvas import Area, Canvas, Ink
from housepoker.terminal.screen.controls import Controls
from housepoker.terminal.screen.keys import Key
from housepoker.terminal.screen.side_panel import TRAY_ROWS, draw_panel, draw_tray
from housepoker.terminal.wording import bank_offer, comparisons, own_hands, results, symbols

_FELT_WIDTH = 54
_PANEL_WIDTH, _WIDE_PANEL_WIDTH = 26, 38
_LARGEST = (140, 46)
_SPEAKER = " DEALER "
_TOO_SMALL = ("The table needs 80 × 24.", "Enlarge the window,", "or Q to quit.")


def draw_scene(controls: Controls, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, art.NIGHT)
    tall = min(height, _LARGEST[1])
    screen = canvas.area.centred(min(width, _LARGEST[0])).row((height - tall) // 2, tall)
    portrait = screen.width < _FELT_WIDTH + _PANEL_WIDTH
    roomy = screen.height >= 36 + TRAY_ROWS * portrait
    talk_rows = 6 if roomy else 3
    moves = _button_rows(_phase_keys(controls), screen.width)
    button_rows = max(len(_button_rows(keys.BETTING, screen.width)), len(moves))
    pages = _button_rows(keys.page_keys(controls.view), screen.width)
    table_rows = screen.height - 1 - talk_rows - button_rows - len(pages)
    least = felt.least_height(controls.view.layout) + TRAY_ROWS * portrait
    if screen.width < _FELT_WIDTH or table_rows < least:
        for row, line in enumerate(_TOO_SMALL, height // 2 - 1):
            canvas.centre(canvas.area.row(row), line, Ink(art.GOLD))
        return canvas
    _top_line(canvas, screen.row(0), controls, portrait)
    _table(canvas, screen.row(1, table_rows), controls, portrait)
    _talk(canvas, screen.row(1 + table_rows + roomy, talk_rows - 2 * roomy), controls)
    top = 1 + table_rows + talk_rows + (button_rows - len(moves)) * (not roomy)
    _buttons(canvas, screen.row(top), moves, controls, art.RAISED)
    bottom = screen.row(screen.height - len(pages), len(pages))
    canvas.fill(bottom, art.PANEL)
    _buttons(canvas, bottom, pages, controls, art.PANEL)
    return canvas


def _top_line(canvas: Canvas, area: Area, controls: Controls, portrait: bool) -> None:
    view, round_ = controls.earlier or controls.view, controls.round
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

    def fits(*texts: str) -> bool:
        return row + sum(len(wrap(t, width, break_on_hyphens=False)) for t in texts) <= area.height

    for text, ink in _speeches(controls, fits):
        if row and not fits(text):
            break
        lines = wrap(text, width, max_lines=area.height, placeholder=" …", break_on_hyphens=False)
        for line in lines:
            canvas.write(after, area.y + row, line.replace("\xa0", " "), ink)
            row += 1


def _speeches(controls: Controls, fits: Callable[..., bool]) -> Iterator[tuple[str, Ink]]:
    view, preview, round_ = controls.view, controls.preview, controls.round
    said, aside, warning = Ink(art.WHITE), Ink(art.GREY), Ink(art.LOSS, bold=True)
    if controls.earlier:
        yield "No more bets." if view.hand else "Showdown.", said
        return
    if preview and preview.foul:
        yield f"Foul! {preview.foul}", warning
    elif controls.refusal:
        yield controls.refusal, warning
    elif view.warning:
        yield view.warning, warning
    if controls.hint:
        yield controls.hint.text, Ink(art.HINT, bold=True)
        yield controls.hint.brief(), Ink(art.HINT)
    told = view.round.announcements if view.round else ()
    if offer := bank_offer(view):
        yield offer, Ink(art.GOLD, bold=True)
    if preview and not preview.foul:
        yield " ".join(f"{name}." for name in felt.preview_names(controls)), said
    elif round_ and not preview:
        # The felt names the hands and the result too, so those give way to the reasons.
        reasons = comparisons(round_)
        kept = (" ".join(told[first:]) for first in range(len(told)))
        yield next((text for text in kept if fits(text, *reasons)), ""), said
        yield from ((reason, said) for reason in reasons)
    if not offer:
        yield from ((line, said) for line in view.announcements if line not in told)
    if prompt := _prompt(controls):
        yield prompt, aside if round_ or controls.refusal else said
    given = [comparison.reason for hand in own_hands(round_) for comparison in hand.comparisons]
    for label, result in results(view, round_):
        if result.reason not in given:
            yield f"{label} · {result.reason}", aside


def _prompt(controls: Controls) -> str | None:
    view, hand = controls.view, controls.view.hand
    if hand:
        box = f"Box {hand.box}: " if len(own_hands(view.round)) > 1 else ""
        picker, preview = controls.picker, controls.preview
        if preview and not controls.may_play_picked:
            return "Pick again: a foul costs nothing."
        if picker and len(controls.chosen) in picker.picks:
            key, cards = "Enter" if picker.main else picker.keys[-1], symbols(controls.chosen)
            return f"{box}{key}: {picker.label.lower()}, {cards}. Or pick again."
        how = f" Keys 1 to {len(hand.held.cards)} pick cards, and so does the mouse."
        return f"{box}{view.prompt}{how * bool(picker)}"
    if view.phase != "betting":
        return None
    if not controls.offers("bet") and not view.seats[0].stakes:
        return "Your balance no longer covers a bet at this table. Thank you for playing."
    if controls.round:
        return None
    if controls.offers("deal"):
        return "Add more chips, or deal when you are ready."
    return "Place your bets. Choose a chip with ↑ ↓ and a spot with ← →, then press B. Or click."


def _phase_keys(controls: Controls) -> Sequence[Key]:
    if controls.earlier and not controls.view.hand:
        return ()
    view, buttons = controls.view, []
    if not view.hand:
        usual = keys.BANKING if view.phase == "bank_offer" else keys.BETTING
        return [_priced(key, choices_of(view, key.command)) for key in usual]
    for command, key in zip(view.layout.commands, keys.move_keys(view), strict=True):
        sizes = sizes_of(view, command)
        for size in sizes:
            name = f"choice:{view.choices.index(size)}"
            number = str(controls.numbered.index(name) + 1)
            buttons.append(_priced(Key(name, number, f"{size.label}:", key.help), [size]))
        if not sizes:
            choices = choices_of(view, key.command)
            if command.pick_least and controls.chosen:
                choices = [each for each in choices if len(each.cards) == len(controls.chosen)]
            buttons.append(_priced(key, choices))
    return [*buttons, keys.HINT]


def _priced(key: Key, choices: Sequence[Choice]) -> Key:
    cost = choices[0].cost_cents if choices else None
    return key._replace(label=f"{key.label} {amount(cost)}") if cost else key


def _button_rows(buttons: Sequence[Key], width: int) -> list[list[Key]]:
    """Placing chips and dealing get a row each, unless both fit on one."""
    rows: list[list[Key]] = [[]]
    for key in buttons:
        new_group = key.command == "deal" and _row_width(buttons) > width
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
    if (picker := controls.picker) and picker.pick_group and command == picker.type:
        return controls.may_play_picked
    always = command == "hint" or command.startswith("choice:")
    return always or controls.offers("bet" if command == "amount" else command)
