"""Beside the felt: the jackpot meter, the other seats, the pay tables and the chip tray."""

from collections.abc import Iterator
from typing import NamedTuple

from housepoker.money import display_amount
from housepoker.rules.sections import amount
from housepoker.rules.values import NUMBERS
from housepoker.table.views import CardsView, WagerView
from housepoker.terminal.screen import art
from housepoker.terminal.screen.canvas import Area, Canvas, Ink
from housepoker.terminal.screen.controls import Controls
from housepoker.terminal.wording import own_hands, own_net_cents

TRAY_ROWS = 3
_CHIP_WIDTH = 5
_HEADING = Ink(art.GOLD, bold=True)
# Tried in turn on any line's name, until it fits.
_SHORTER = (
    *((f"{word.capitalize()} card", f"{count}-card") for count, word in enumerate(NUMBERS[2:], 2)),
    (" with ", ", "),
    ("straight flush", "SF"),
    ("Four of a kind,", "Quads,"),
    ("Three of a kind,", "Trips,"),
)


def draw_panel(canvas: Canvas, area: Area, controls: Controls) -> None:
    canvas.fill(area, art.PANEL)
    area = area.inset(1, area.height > 20)
    draw_tray(canvas, area.row(area.height - TRAY_ROWS, TRAY_ROWS), controls)
    free = area.row(0, area.height - TRAY_ROWS)

    def take(rows: int) -> Area:
        nonlocal free
        taken, free = free.row(0, rows), free.row(rows + 1, free.height - rows - 1)
        return taken

    view = controls.earlier or controls.view
    if view.meter:
        _meter(canvas, take(3 if area.height > 20 else 1), view.meter.cents, view.meter.currency)
    marked = controls.spot.wager
    choosing_side_bet = marked.wager != "ante" and not controls.round
    if len(view.seats) > 1 and (area.height > 24 or not choosing_side_bet):
        seats = list(_seats(controls))
        block = take(2 * len(seats))
        for number, seat in enumerate(seats):
            _seat(canvas, block.row(2 * number), controls, seat)
    for wager in _by_interest(controls, choosing_side_bet):
        rows = len(wager.paytable) + 1
        if rows <= free.height or (choosing_side_bet and wager == marked and free.height > 2):
            _paytable(canvas, take(min(rows, free.height)), wager, controls)
    if free.height >= 3 and controls.session.rounds:
        _recent(canvas, free, controls)


def _by_interest(controls: Controls, choosing_side_bet: bool) -> list[WagerView]:
    """Not every pay table fits, so the one being bet on, or that has just paid, comes first."""
    staked = {wager for hand in own_hands(controls.round) for wager in hand.stakes_cents}

    def interest(wager: WagerView) -> tuple[bool, ...]:
        marked, main = choosing_side_bet and wager == controls.spot.wager, wager.wager == "ante"
        return marked, not main and bool(_paid_lines(controls, wager)), main, wager.wager in staked

    return sorted((w for w in controls.view.wagers if w.title), key=interest, reverse=True)


def _paid_lines(controls: Controls, wager: WagerView) -> set[str | None]:
    return {
        result.line
        for hand in own_hands(None if controls.earlier else controls.round)
        for result in hand.results
        if result.wager in wager.priced and result.line and result.outcome != "loss"
    }


def _meter(canvas: Canvas, area: Area, cents: int, currency: str) -> None:
    money = f"{display_amount(cents)} {currency}"
    if area.height == 1:
        canvas.fill(area, art.GOLD)
        canvas.left(area.inset(1), "JACKPOT", Ink(art.NIGHT, bold=True))
        canvas.right(area.inset(1), money, Ink(art.NIGHT, bold=True))
    else:
        canvas.frame(area, Ink(art.GOLD))
        canvas.centre(area, " ★ JACKPOT ★ ", _HEADING)
        canvas.centre(area.inset(1).row(1), money, Ink(art.WHITE, bold=True))


def _paytable(canvas: Canvas, area: Area, wager: WagerView, controls: Controls) -> None:
    canvas.left(area, str(wager.title).upper(), _HEADING)
    paid = _paid_lines(controls, wager)
    lines = wager.paytable
    if len(lines) >= area.height:
        lines = lines[: area.height - 2]
        more = f"{len(wager.paytable) - len(lines)} more: press P"
        canvas.left(area.row(area.height - 1), more, Ink(art.FAINT))
    for row, line in enumerate(lines, 1):
        place, lit = area.row(row), line.line in paid
        label, pays = line.label, (line.short_pays or line.pays).replace(" to ", ":")
        if line.prize and pays.endswith("%") and area.width > 32:
            pays += " of the meter"
        for long, brief in _SHORTER:
            if len(label) + len(pays) >= area.width:
                label = label.replace(long, brief)
        if lit:
            canvas.fill(place, art.GOLD)
        start = canvas.right(place, pays, Ink(art.NIGHT if lit else art.WHITE, bold=lit))
        place = place._replace(width=start - place.x - 1)
        canvas.left(place, label, Ink(art.NIGHT if lit else art.GREY, bold=lit))


class _Seat(NamedTuple):
    name: str
    doing: str
    held: CardsView | None
    net_cents: int | None = None


def _seats(controls: Controls) -> Iterator[_Seat]:
    """The other seats, and the dealer too if one of them has taken its place on the felt."""
    view, round_ = controls.view, controls.round
    hands = {hand.seat: hand for hand in round_.hands} if round_ else {}
    for seat in view.seats[1:]:
        hand = hands.get(seat.seat)
        stakes = hand.stakes_cents if hand else {stake.wager: stake.cents for stake in seat.stakes}
        if not stakes:
            doing = "is next to bank" if view.bank and view.bank.seat == seat.seat else "sits out"
        elif hand and hand.folded:
            doing = "folds"
        else:
            doing = "banks" if "bank" in stakes else f"bets {amount(sum(stakes.values()))}"
        yield _Seat(seat.name, doing, hand.held if hand else None, hand.net_cents if hand else None)
    if round_ and round_.banker not in (None, view.seats[0].seat):
        yield _Seat("Dealer", "", round_.dealer)


def _seat(canvas: Canvas, area: Area, controls: Controls, seat: _Seat) -> None:
    canvas.write(canvas.left(area, seat.name, _HEADING) + 1, area.y, seat.doing, Ink(art.GREY))
    if seat.net_cents is not None and not controls.earlier:
        _amount(canvas, area, seat.net_cents)
    groups = controls.arranged(seat.held) if seat.held else []
    cards = ((2 * gaps, card) for gaps, group in enumerate(groups) for card in group)
    for number, (gap, card) in enumerate(cards):
        x, shown = area.x + 3 * number + gap, None if controls.earlier else card
        art.draw_small_card(canvas, x, area.y + 1, shown, controls.options.four_colours)


def _amount(canvas: Canvas, line: Area, cents: int) -> None:
    canvas.right(line, f" {display_amount(cents, sign=True)}", Ink(art.net_colour(cents)))


def _recent(canvas: Canvas, area: Area, controls: Controls) -> None:
    rounds = list(controls.session.rounds)
    if controls.earlier and not controls.view.hand:
        rounds.pop()
    canvas.left(area, "LAST ROUNDS", _HEADING)
    for row, round_ in zip(range(1, area.height - 1), reversed(rounds), strict=False):
        canvas.left(area.row(row), f"Round {round_.number}", Ink(art.GREY))
        _amount(canvas, area.row(row), own_net_cents(round_))


def draw_tray(canvas: Canvas, area: Area, controls: Controls) -> None:
    """The chips for the marked spot. If not all fit, those around the chosen one."""
    chips = controls.spot.wager.chips_cents
    roomy = len(chips) * (_CHIP_WIDTH + 1) <= area.width + 1
    step = _CHIP_WIDTH + 1 if roomy else _CHIP_WIDTH
    room = (area.width + 1) // step
    first = max(0, min(chips.index(controls.chip) - room // 2, len(chips) - room))
    shown = chips[first : first + room]
    left = area.centred(step * len(shown) - 1).x
    for offset, cents in enumerate(shown):
        place = Area(left + offset * step, area.y, step - 1, TRAY_ROWS)
        if cents == controls.chip and controls.view.phase == "betting":
            canvas.fill(place, art.GOLD)
        art.draw_chip(canvas, place, cents)
        if not controls.view.hand:
            canvas.on_click(place, f"number:{first + offset + 1}")
