"""The betting spots, with their chips and, after a round, what each wager made."""

from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

from housepoker.money import display_amount
from housepoker.table import HandView
from housepoker.terminal.screen import art
from housepoker.terminal.screen.canvas import Area, Canvas, Ink, fit
from housepoker.terminal.screen.controls import Controls, Spot
from housepoker.terminal.wording import own_hands, span, wager_label

SPOT_ROWS = 3
_WIDEST, _NARROWEST = 17, 9


class _Pile(NamedTuple):
    label: str
    cents: int
    net_cents: int | None = None
    spot: Spot | None = None
    """`None` for a wager that is not placed before the deal."""


def draw_spots(canvas: Canvas, area: Area, controls: Controls) -> None:
    hands = own_hands(controls.round)
    if len(controls.session.boxes) > 1:
        _draw_boxes(canvas, area, controls, hands)
        return
    piles = _piles(controls, 1, hands[0] if hands else None)
    piles, area = _that_fit(canvas, area, controls, piles)
    for pile, place in zip(piles, _side_by_side(area, [pile.label for pile in piles]), strict=True):
        ink = _outline(canvas, place, pile.label, _is_marked(controls, pile))
        _contents(canvas, place.inset(1).row(1), controls, pile, "")
        if pile.net_cents is not None:
            _net(canvas, place.row(2), pile.net_cents)
        elif pile.spot and pile.cents and not hands:
            canvas.centre(place.inset(1).row(2), f" {span(pile.spot.wager)} ", ink)
        if pile.spot:
            canvas.on_click(place, f"spot:{controls.spots.index(pile.spot)}")


def _that_fit(
    canvas: Canvas, area: Area, controls: Controls, piles: list[_Pile]
) -> tuple[list[_Pile], Area]:
    """With too many spots: those around the marked one, or once dealt those that are in use."""
    if len(piles) * (_NARROWEST + 1) > area.width + 1 and controls.round:
        piles = [pile for pile in piles if pile.cents or pile.net_cents is not None] or piles
    if len(piles) * (_NARROWEST + 1) <= area.width + 1:
        return piles, area
    room = (area.width - 3) // (_NARROWEST + 1)
    marked = next((n for n, pile in enumerate(piles) if pile.spot == controls.spot), 0)
    first = max(0, min(marked - room // 2, len(piles) - room))
    canvas.left(area.row(1), "◂" * (first > 0), Ink(art.GOLD, bold=True))
    canvas.right(area.row(1), "▸" * (first + room < len(piles)), Ink(art.GOLD, bold=True))
    return piles[first : first + room], area.inset(2)


def _draw_boxes(canvas: Canvas, area: Area, controls: Controls, hands: list[HandView]) -> None:
    """A column for each box: its number or result, the ante, and a side bet."""
    boxes, view = controls.session.boxes, controls.view
    taken = {stake.box: seat.name for seat in view.seats[1:] for stake in seat.stakes}
    if hands and view.round:
        taken = {hand.box: hand.player_name for hand in view.round.hands if not hand.yours}
    for box, place in zip(boxes, _side_by_side(area, [""] * len(boxes)), strict=True):
        hand = next((hand for hand in hands if hand.box == box), None)
        piles = _piles(controls, box, hand)
        active = hand.in_play if hand else not view.hand and controls.spot.box == box
        canvas.fill(place, art.FELT_DARK)
        title = taken.get(box, f"BOX {box}")
        canvas.centre(place, title, Ink(art.GOLD if active else art.FELT_TEXT, bold=active))
        if hand and hand.net_cents is not None and not controls.earlier:
            _net(canvas, place, hand.net_cents)
        placed = {pile.spot.wager.wager: pile for pile in piles if pile.spot}
        ante, sides = placed.pop("ante"), list(placed.values())
        side = [pile for pile in sides if pile.spot == controls.spot] or sides[:1]
        for row, pile in enumerate([ante, *side], 1):
            line = place.row(row)
            name = pile.label.lower() if len(pile.label) <= line.width - 2 else "side"
            _contents(canvas, line.inset(1), controls, pile, name)
            if _is_marked(controls, pile):
                canvas.left(line, "▸", Ink(art.GOLD, bold=True))
                canvas.right(line, "◂", Ink(art.GOLD, bold=True))
            assert pile.spot
            target = place.row(0, 2) if pile is ante else line
            canvas.on_click(target, f"spot:{controls.spots.index(pile.spot)}")


def _piles(controls: Controls, box: int, hand: HandView | None) -> list[_Pile]:
    view = controls.view
    placed = {stake.wager: stake.cents for stake in view.seats[0].stakes if stake.box == box}
    stakes = hand.stakes_cents if hand else placed
    results = hand.results if hand and not controls.earlier else ()
    spots = {spot.wager.wager: spot for spot in controls.spots if spot.box == box}
    printed = {spot.wager: (spot.label, spot.results) for spot in view.layout.spots}
    # A fee, or a prize without a stake, may have no place of its own on the cloth.
    known = {wager for _, wagers in printed.values() for wager in wagers}
    others = (wager for wager in (*stakes, *(r.wager for r in results)) if wager not in known)
    printed |= {wager: (wager_label(view, wager), (wager,)) for wager in others}
    piles = []
    for name, (label, wagers) in printed.items():
        cents = sum(stakes.get(wager, 0) for wager in wagers)
        if view.round and "bank" in stakes and "bank" in wagers:
            label, cents = "Bank", view.round.cover_cents
        nets = [result.net_cents for result in results if result.wager in wagers]
        piles.append(_Pile(label, cents, sum(nets) if nets else None, spots.get(name)))
    return piles


def _side_by_side(area: Area, labels: list[str]) -> list[Area]:
    """Of one width, unless a long label needs cells that the others can spare."""
    even = min((area.width + 1) // len(labels) - 1, _WIDEST)
    needs = [min(cell_len(label) + 2, _WIDEST) for label in labels]
    tries = ([max(need, least) for need in needs] for least in range(even, _NARROWEST - 1, -1))
    fitting = (widths for widths in tries if sum(widths) + len(widths) <= area.width + 1)
    widths = next(fitting, [even] * len(labels))
    left = area.centred(sum(widths) + len(widths) - 1).x
    lefts = accumulate((width + 1 for width in widths), initial=left)
    return [Area(x, area.y, width, area.height) for x, width in zip(lefts, widths, strict=False)]


def _is_marked(controls: Controls, pile: _Pile) -> bool:
    return pile.spot == controls.spot and controls.view.phase == "betting"


def _outline(canvas: Canvas, place: Area, label: str, marked: bool) -> Ink:
    ink = Ink(art.GOLD, bold=True) if marked else Ink(art.FELT_TEXT)
    canvas.frame(place, Ink(art.GOLD if marked else art.FELT_LINE))
    canvas.centre(place, fit(f" {label.upper()} ", place.width - 2, label.upper()), ink)
    return ink


def _contents(canvas: Canvas, line: Area, controls: Controls, pile: _Pile, blank: str) -> None:
    if pile.cents:
        art.draw_stake(canvas, line, pile.cents)
    elif pile.spot:
        colour = art.GOLD if _is_marked(controls, pile) else art.FELT_LINE
        canvas.centre(line, blank or span(pile.spot.wager), Ink(colour))


def _net(canvas: Canvas, line: Area, cents: int) -> None:
    text = display_amount(cents, sign=True, trim=True) if cents else "push"
    text = f" {text} ".center(min(7, line.width)) if len(text) + 2 <= line.width else text
    canvas.centre(line, text, Ink(art.net_colour(cents), bold=True))
