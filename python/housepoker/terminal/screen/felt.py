"""The felt: the dealer's cards, the player's, and the betting spots."""

from collections.abc import Sequence

from housepoker.money import display_amount
from housepoker.table import HandView, RoundView
from housepoker.table.views import CardsView
from housepoker.terminal.screen import art
from housepoker.terminal.screen.art import CARD_SIZES, CardSize
from housepoker.terminal.screen.canvas import Area, Canvas, Ink
from housepoker.terminal.screen.controls import Controls
from housepoker.terminal.screen.spots import SPOT_ROWS, draw_spots
from housepoker.terminal.wording import capital, own_hands, own_net_cents, symbols

_OTHER_ROWS = 5 + SPOT_ROWS  # A label and a name for each side, and the banner between them.
MIN_HEIGHT = _OTHER_ROWS + 2 * CARD_SIZES[-1].height
_SPLIT = 2  # Between the back and the front.
_BACK_CARDS = 5
_RAIL_FROM = (58, _OTHER_ROWS + 12)  # A smaller felt needs the room for its cards.
_LABEL = Ink(art.FELT_TEXT)
_NAME = Ink(art.WHITE, bold=True)


def shown_round(controls: Controls) -> RoundView | None:
    return None if controls.swept else controls.view.round


class Felt:
    def __init__(self, canvas: Canvas, controls: Controls) -> None:
        self.canvas, self.controls = canvas, controls
        self.round = shown_round(controls)
        self.moving = controls.earlier is not None
        self.dealing = self.moving and controls.view.hand is not None
        self.count = 5 if controls.view.family == "stud" else 7

    def draw(self, area: Area) -> None:
        canvas = self.canvas
        canvas.fill(area, art.FELT)
        if area.height >= _RAIL_FROM[1] and area.width >= _RAIL_FROM[0]:
            canvas.fill(area, art.WOOD)
            canvas.fill(area.inset(2), art.FELT)
            canvas.left(area, "▀" * area.width, Ink(art.WOOD))
            canvas.left(area.row(area.height - 1), "▄" * area.width, Ink(art.WOOD))
            area = area.inset(2, 1)
        area = area.inset(1)
        size = self._size(area.width, (area.height - _OTHER_ROWS) // 2)
        spare = area.height - _OTHER_ROWS - 2 * size.height
        # Spare rows go first to the middle, then above the spots, then to the edges.
        gap = (spare + 2) // 5
        above_spots, below_banner = (spare + 4) // 5, (spare + 1) // 5
        top = (spare - gap - above_spots - below_banner + 1) // 2
        block = size.height + 2
        self._opponent(area.row(top, block), size)
        self._banner(area.row(top + block + gap))
        mine = top + block + gap + 1 + below_banner
        self._own(area.row(mine, block), size)
        draw_spots(canvas, area.row(mine + block + above_spots, SPOT_ROWS), self.controls)

    def _size(self, width: int, height: int) -> CardSize:
        split = _SPLIT if self.count > _BACK_CARDS else 0
        fitting = (s for s in CARD_SIZES if s.height <= height)
        return next((s for s in fitting if s.across(self.count) + split <= width), CARD_SIZES[-1])

    def _opponent(self, area: Area, size: CardSize) -> None:
        """The dealer, or the seat that banks against the player."""
        round_, earlier = self.round, self.controls.earlier
        if round_ is None:
            self._empty(area, size, "DEALER")
            return
        banker = next((h for h in round_.hands if h.seat == round_.banker and not h.yours), None)
        held = banker.held if banker else round_.dealer
        cards = self.controls.arranged(held) if held.front else list(held.cards)
        if self.moving and not self.dealing and earlier and earlier.round:
            seen = () if banker else earlier.round.dealer.cards
            turned = self.controls.turned
            cards = [c if i < turned or c in seen else None for i, c in enumerate(cards)]
        label = f"{banker.player_name.upper()} BANKS" if banker else "DEALER"
        self._cards(area, size, label, cards, split=held.front is not None)
        if not self.moving:
            self._names(area, size, held)

    def _banner(self, area: Area) -> None:
        round_ = self.round
        if round_ and round_.status != "in_play" and not self.moving:
            net = own_net_cents(round_)
            text = f"YOU {'WIN' if net > 0 else 'LOSE'} {display_amount(abs(net))}"
            won = Ink(art.NIGHT, art.GOLD, bold=True)
            ink = won if net > 0 else Ink(art.net_colour(net), art.NIGHT, bold=True)
            self.canvas.centre(area, f"   {text if net else 'YOU BREAK EVEN'}   ", ink)
        elif not self.controls.chosen:
            title = self.controls.view.title.upper()
            prints = (f"───  ♠ ♥  {title}  ♦ ♣  ───", f"♠ ♥  {title}  ♦ ♣")
            text = next((text for text in prints if len(text) <= area.width), title)
            self.canvas.centre(area, text, Ink(art.FELT_LINE))

    def _own(self, area: Area, size: CardSize) -> None:
        hands = own_hands(self.round)
        if not hands:
            self._empty(area, size, "YOU")
            return
        sizes = [s for s in CARD_SIZES[CARD_SIZES.index(size) :] if s.height >= min(size.height, 4)]
        size = next((s for s in sizes if _fan_width(s) * len(hands) <= area.width), sizes[-1])
        hands = self._in_reach(hands, area.width // _fan_width(size))
        width = area.width // len(hands)
        for place, hand in enumerate(hands):
            self._hand(Area(area.x + place * width, area.y, width, size.height + 2), size, hand)

    def _in_reach(self, hands: list[HandView], room: int) -> list[HandView]:
        """As many boxes as fit, from the one in play."""
        first = next((place for place, hand in enumerate(hands) if hand.in_play), len(hands))
        return hands[max(min(first, len(hands) - room), 0) :][:room]

    def _hand(self, area: Area, size: CardSize, hand: HandView) -> None:
        controls, canvas = self.controls, self.canvas
        several = len(own_hands(self.round)) > 1
        label = f"BOX {hand.box}" if several else "YOU"
        if self.round and hand.seat == self.round.banker:
            label = "YOU BANK"
        if hand.decision in ("fold", "raise"):
            label += " · FOLDED" if hand.decision == "fold" else " · RAISED"
        picking = hand.in_play and (controls.offers("set_hand") or controls.offers("exchange"))
        picking = picking and not self.moving
        cards = controls.arranged(hand.held)
        is_set = hand.held.front is not None
        places = self._cards(area, size, "" if picking else label, cards, split=is_set)
        if picking:
            for number, (card, place) in enumerate(zip(cards, places, strict=True), 1):
                key = place.row(place.height - 1 if card in controls.chosen else -1)
                key = key._replace(width=min(key.width, places[1].x - places[0].x))
                canvas.centre(key, f"{number}", Ink(art.GOLD, bold=True))
                canvas.on_click(place.row(-1, place.height + 1), f"card:{card}")
        if self.dealing:
            return
        names = area.row(size.height + 1)
        if preview := controls.preview:
            ink = Ink(art.LOSS, bold=True) if preview.foul else _NAME
            self._pair(names, f"Back: {preview.back_name}", f"Front: {preview.front_name}", ink)
        elif controls.chosen and controls.view.phase == "setting":
            canvas.centre(names, f"Front: {symbols(controls.chosen)} and one more", _NAME)
        elif several and hand.in_play:
            canvas.centre(names, capital(hand.held.name or ""), Ink(art.GOLD, bold=True))
        else:
            self._names(area, size, hand.held)

    def _empty(self, area: Area, size: CardSize, label: str) -> None:
        self.canvas.centre(area, label, _LABEL)
        for place in self._places(area, size, split=self.count > _BACK_CARDS):
            self.canvas.fill(place, art.FELT_DARK)

    def _places(self, area: Area, size: CardSize, *, split: bool) -> list[Area]:
        step = size.width + 1
        if size.across(self.count) > area.width - 2:
            step = min((area.width - 3 - size.width) // (self.count - 1), size.width - 1)
        offsets = [n * step + _SPLIT * (split and n >= _BACK_CARDS) for n in range(self.count)]
        left = area.centred(offsets[-1] + size.width).x
        return [Area(left + offset, area.y + 1, *size) for offset in offsets]

    def _cards(
        self, area: Area, size: CardSize, label: str, cards: Sequence[str | None], *, split: bool
    ) -> list[Area]:
        controls, canvas = self.controls, self.canvas
        places = self._places(area, size, split=split)
        if split:
            back = Area(places[0].x, area.y, size.across(_BACK_CARDS))
            canvas.centre(back, f"{label} · BACK", _LABEL)
            canvas.centre(Area(places[_BACK_CARDS].x, area.y, size.across(2)), "FRONT", _LABEL)
        else:
            canvas.centre(area, label, _LABEL)
        step = places[1].x - places[0].x
        for number, (card, place) in enumerate(zip(cards, places, strict=True)):
            if self.dealing and number > controls.turned:
                canvas.fill(place, art.FELT_DARK)
                continue
            chosen = card in controls.chosen
            lying = place.row(-chosen, place.height)
            four_colours = controls.options.four_colours
            art.draw_card(canvas, lying, card, four_colours=four_colours, chosen=chosen)
            if card and step < size.width and place is not places[-1]:
                art.trim_card(canvas, lying, step)
        return places

    def _names(self, area: Area, size: CardSize, held: CardsView) -> None:
        row = area.row(size.height + 1)
        if held.front_name and held.back_name:
            back, front = capital(held.back_name), capital(held.front_name)
            places = self._places(area, size, split=True)
            under_back = Area(places[0].x, row.y, size.across(_BACK_CARDS))
            under_front = Area(places[_BACK_CARDS].x - 1, row.y, size.across(2) + 2)
            back = back if len(back) <= under_back.width else _without_joker(back)
            front = front if len(front) <= under_front.width else _without_joker(front)
            if len(back) <= under_back.width and len(front) <= under_front.width:
                self.canvas.centre(under_back, back, _NAME)
                self.canvas.centre(under_front, front, _NAME)
            else:
                self._pair(row, back, front, _NAME)
        elif held.name:
            name = held.name if len(held.name) <= row.width else _without_joker(held.name)
            self.canvas.centre(row, capital(name), _NAME)

    def _pair(self, row: Area, back: str, front: str, ink: Ink) -> None:
        """Both names on one line. The dealer says them in full."""
        line = f"{back}  │  {front}"
        if len(line) > row.width:
            line = f"{_without_joker(back)} │ {_without_joker(front)}"
        if len(line) > row.width:
            line = line.replace("Back: ", "").replace("Front: ", "")
        self.canvas.centre(row, line, ink)


def _fan_width(size: CardSize) -> int:
    """The least that five overlapped cards need, with each one's rank and suit showing."""
    return size.width + 4 * (4 if size.height < 5 else 5) + 3


def _without_joker(name: str) -> str:
    return name.partition(" (")[0]
