"""The felt: the dealer's cards, the board, the player's cards, and the betting spots."""

from itertools import accumulate

from housepoker.games.layout import Layout
from housepoker.games.results import OPPOSITE
from housepoker.money import display_amount
from housepoker.table.views import CardsView, HandView
from housepoker.terminal.screen import art
from housepoker.terminal.screen.art import CARD_SIZES, CardSize
from housepoker.terminal.screen.canvas import Area, Canvas, Ink, fit
from housepoker.terminal.screen.controls import Controls
from housepoker.terminal.screen.spots import SPOT_ROWS, draw_spots
from housepoker.terminal.wording import capital, own_hands, own_net_cents

_OTHER_ROWS = 5 + SPOT_ROWS  # A label and a name for each side, and the banner between them.
_SPLIT = 2  # Between two groups of one hand.
_RAIL_WIDTH, _RAIL_ROWS = 58, 6  # A felt with fewer to spare needs the room for its cards.
_MARKS = {"win": ("WON", art.WIN), "loss": ("LOST", art.LOSS), "push": ("TIED", art.WHITE)}

_Cards = list[str | None]


def least_height(layout: Layout) -> int:
    return _OTHER_ROWS + (2 + bool(layout.board_cards)) * CARD_SIZES[-1].height


def preview_names(controls: Controls) -> list[str]:
    labels = {group.group: group.label for group in controls.view.layout.groups}
    groups = controls.preview.groups if controls.preview else ()
    return [f"{labels[group.group]}: {group.name}" for group in groups]


class Felt:
    def __init__(self, canvas: Canvas, controls: Controls) -> None:
        self.canvas, self.controls, self.layout = canvas, controls, controls.view.layout
        self.round, self.hands = controls.round, own_hands(controls.round)
        self.moving = controls.earlier is not None
        self.dealing = self.moving and controls.view.hand is not None
        self.over = bool(self.round and self.round.status != "in_play") and not self.moving
        others = (hand for hand in self.round.hands if not hand.yours) if self.round else ()
        self.banker = next((h for h in others if self.round and h.seat == self.round.banker), None)

    def draw(self, area: Area) -> None:
        canvas, layout = self.canvas, self.layout
        canvas.fill(area, art.FELT)
        if area.height >= least_height(layout) + _RAIL_ROWS and area.width >= _RAIL_WIDTH:
            canvas.fill(area, art.WOOD)
            canvas.fill(area.inset(2), art.FELT)
            canvas.left(area, "▀" * area.width, Ink(art.WOOD))
            canvas.left(area.row(area.height - 1), "▄" * area.width, Ink(art.WOOD))
            area = area.inset(2, 1)
        area, rows = area.inset(1), 2 + bool(layout.board_cards)
        size = self._size(area.width, (area.height - _OTHER_ROWS) // rows)
        spare = area.height - _OTHER_ROWS - rows * size.height
        # Spare rows go first to the middle, then above the spots, then to the edges.
        gap = (spare + 2) // 5
        above_spots, below_banner = (spare + 4) // 5, (spare + 1) // 5
        y = (spare - gap - above_spots - below_banner + 1) // 2
        self._opponent(area.row(y), size)
        y += size.height + 2 + gap
        if layout.board_cards:
            self._board(area.row(y - 1), size)
            y += size.height
        self._banner(area.row(y))
        y += 1 + below_banner
        self._own(area.row(y), size)
        draw_spots(canvas, area.row(y + size.height + 2 + above_spots, SPOT_ROWS), self.controls)

    def _size(self, width: int, height: int) -> CardSize:
        layout = self.layout
        count = max(layout.hand_cards, layout.dealer_cards, layout.board_cards)
        width -= _SPLIT * (len(layout.groups) - 1)
        fitting = (s for s in CARD_SIZES if s.height <= height and s.across(count) <= width)
        return next(fitting, CARD_SIZES[-1])

    def _opponent(self, area: Area, size: CardSize) -> None:
        """The dealer, or the seat that banks against the player."""
        if not self.round:
            self._empty(area, size, "DEALER", self.layout.dealer_cards)
            return
        held = self.banker.held if self.banker else self.round.dealer
        groups = self.controls.arranged(held) if held.groups[1:] else [list(held.cards)]
        spans = self._cards(area, size, self._turning(groups), _used(held))
        label = f"{self.banker.player_name.upper()} BANKS" if self.banker else "DEALER"
        results = self._results(self.hands[0]) if len(self.hands) == 1 else {}
        self._labels(spans, label, {group: OPPOSITE[result] for group, result in results.items()})
        if not self.moving:
            self._names(area, size, spans, _names(held), art.WHITE)

    def _board(self, area: Area, size: CardSize) -> None:
        if self.round and self.round.board:
            used = _used(self.round.dealer).union(*(_used(hand.held) for hand in self.hands))
            self._cards(area, size, self._turning([list(self.round.board.cards)]), used)
        else:
            self._empty(area, size, "", self.layout.board_cards)

    def _turning(self, groups: list[_Cards]) -> list[_Cards]:
        """At the showdown, the cards that were face down turn over one by one."""
        earlier = self.controls.earlier
        if not earlier or self.dealing:
            return groups
        before = earlier.round if earlier.hand else None
        seen = (*before.dealer.cards, *(before.board or before.dealer).cards) if before else ()
        seen += tuple(card for group in groups for card in group)[: self.controls.turned]
        return [[card if card in seen else None for card in group] for group in groups]

    def _banner(self, area: Area) -> None:
        if self.over:
            net = own_net_cents(self.round)
            text = f"YOU {'WIN' if net > 0 else 'LOSE'} {display_amount(abs(net))}"
            won = Ink(art.NIGHT, art.GOLD, bold=True)
            ink = won if net > 0 else Ink(art.net_colour(net), art.NIGHT, bold=True)
            self.canvas.centre(area, f"   {text if net else 'YOU BREAK EVEN'}   ", ink)
        elif not self.controls.chosen:
            motto, title = self.layout.motto.upper(), self.controls.view.title.upper()
            text = fit(f"───  {motto}  ───", area.width, motto, f"♠ ♥  {title}  ♦ ♣", "")
            self.canvas.centre(area, text, Ink(art.FELT_LINE))

    def _own(self, area: Area, size: CardSize) -> None:
        hands, count = self.hands, self.layout.hand_cards
        if not hands:
            self._empty(area, size, "YOU", count)
            return
        sizes = [s for s in CARD_SIZES[CARD_SIZES.index(size) :] if s.height >= min(size.height, 4)]
        size = next((s for s in sizes if s.fanned(count) * len(hands) <= area.width), sizes[-1])
        # As many boxes as fit, from the one in play.
        room = max(area.width // size.fanned(count), 1)
        first = next((place for place, hand in enumerate(hands) if hand.in_play), len(hands))
        hands = hands[max(min(first, len(hands) - room), 0) :][:room]
        width = area.width // len(hands)
        for place, hand in enumerate(hands):
            self._hand(Area(area.x + place * width, area.y, width), size, hand)

    def _hand(self, area: Area, size: CardSize, hand: HandView) -> None:
        controls, several = self.controls, len(self.hands) > 1
        picking = bool(hand.in_play and controls.picker and not self.moving)
        spans = self._cards(area, size, controls.arranged(hand.held), _used(hand.held), picking)
        if not picking:
            banks = self.round and hand.seat == self.round.banker
            label = "YOU BANK" if banks else f"BOX {hand.box}" if several else "YOU"
            self._labels(spans, label + " · FOLDED" * hand.folded, self._results(hand))
        if preview := controls.preview:
            colour = art.LOSS if preview.foul else art.WHITE
            self._names(area, size, spans, preview_names(controls), colour)
        elif not self.dealing:
            colour = art.GOLD if several and hand.in_play else art.WHITE
            self._names(area, size, spans, _names(hand.held), colour)

    def _results(self, hand: HandView) -> dict[str, str]:
        """How each group did against the hand that is shown opposite."""
        against = self.banker.seat if self.banker else None
        return {c.group: c.result for c in hand.comparisons if self.over and c.against == against}

    def _empty(self, area: Area, size: CardSize, label: str, count: int) -> None:
        self.canvas.centre(area, label * bool(count), Ink(art.FELT_TEXT))
        for place in _places(area, size, [count])[1]:
            self.canvas.fill(place, art.FELT_DARK)

    def _cards(
        self, area: Area, size: CardSize, groups: list[_Cards], used: set[str], pick: bool = False
    ) -> list[Area]:
        """Draw them below the area's row, and return each group's part of that row."""
        controls, canvas = self.controls, self.canvas
        step, places = _places(area, size, [len(group) for group in groups])
        cards = [card for group in groups for card in group]
        for number, (card, place) in enumerate(zip(cards, places, strict=True)):
            if self.dealing and number > controls.turned:
                canvas.fill(place, art.FELT_DARK)
                continue
            chosen, unused = card in controls.chosen, self.over and used and card not in used
            lying = place.row(-chosen, place.height)
            paper = art.CHOSEN if chosen else art.UNUSED if unused else art.WHITE
            art.draw_card(canvas, lying, card, controls.options.four_colours, paper)
            if card and step < size.width and place is not places[-1]:
                art.trim_card(canvas, lying, step)
            if pick:
                key = place.row(size.height - 1 if chosen else -1)._replace(
                    width=min(size.width, step)
                )
                canvas.centre(key, f"{number + 1}", Ink(art.GOLD, bold=True))
                canvas.on_click(place.row(-1, size.height + 1), f"card:{card}")
        if len(groups) == 1:
            return [area] * bool(cards)
        starts = accumulate(map(len, groups), initial=0)
        return [
            Area(places[start].x - 1, area.y, step * (len(group) - 1) + size.width + 2)
            for start, group in zip(starts, groups, strict=False)
        ]

    def _labels(self, spans: list[Area], owner: str, results: dict[str, str]) -> None:
        for group, span in zip(self.layout.groups, spans, strict=False):
            mark, colour = _MARKS.get(results.get(group.group, ""), ("", art.FELT_TEXT))
            name = f"{group.label.upper() * (len(spans) > 1)} {mark}".strip()
            text = " · ".join(filter(None, (owner * (span is spans[0]), name)))
            self.canvas.centre(span, text, Ink(colour, bold=bool(mark)))

    def _names(
        self, area: Area, size: CardSize, spans: list[Area], names: list[str], colour: str
    ) -> None:
        """Each under its group, or else all on one line. The dealer says them in full."""
        brief = [name.partition(" (")[0] for name in names]
        parts = [(s, fit(n, s.width, b)) for s, n, b in zip(spans, names, brief, strict=False)]
        if len(parts) < len(names) or any(text.endswith("…") for _, text in parts):
            bare = [name.rpartition(": ")[2] for name in brief]
            first, *shorter = (" │ ".join(texts) for texts in (names, brief, bare))
            parts = [(area, fit(first, area.width, *shorter))]
        for span, text in parts:
            self.canvas.centre(span.row(size.height + 1), text, Ink(colour, bold=True))


def _used(held: CardsView) -> set[str]:
    return {card for group in held.groups for card in group.made_with}


def _names(held: CardsView) -> list[str]:
    return [capital(group.name) for group in held.groups if group.name]


def _places(area: Area, size: CardSize, counts: list[int]) -> tuple[int, list[Area]]:
    """The step from card to card, and where each lies: side by side, or in a fan if need be."""
    total, step = sum(counts), size.width + 1
    if size.across(total) > area.width - 2 and total > 1:
        step = min((area.width - 3 - size.width) // (total - 1), size.width - 1)
    left = area.centred(step * (total - 1) + size.width + _SPLIT * (len(counts) - 1)).x
    gaps = (_SPLIT * group for group, count in enumerate(counts) for _ in range(count))
    return step, [Area(left + step * n + gap, area.y + 1, *size) for n, gap in enumerate(gaps)]
