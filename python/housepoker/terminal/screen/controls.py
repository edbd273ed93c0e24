"""What keys and clicks do, and what the player has picked but not yet played."""

from dataclasses import dataclass
from typing import NamedTuple

from housepoker import table
from housepoker.cards import Card
from housepoker.errors import HousePokerError, InputError
from housepoker.games.layout import Command
from housepoker.table import Action, Event, Preview, RoundView, View, action_from_json
from housepoker.table.views import CardsView, WagerView
from housepoker.terminal.hints import Hint, hint
from housepoker.terminal.moves import action_for, choices_of, hand_in_play, sizes_of
from housepoker.terminal.session import SEAT, Session
from housepoker.terminal.wording import as_sentence


@dataclass
class Options:
    turbo: bool = False
    sound: bool = False
    tray_on_left: bool = False
    four_colours: bool = False
    sort_cards: bool = True


class Spot(NamedTuple):
    """A place on the felt for chips."""

    box: int
    wager: WagerView


class Controls:
    """A command is an action's type, or one of the screen's own, such as ``card:As``."""

    def __init__(self, session: Session, options: Options) -> None:
        self.session, self.options = session, options
        wagers = {wager.wager: wager for wager in session.view.wagers}
        printed = [spot.wager for spot in session.view.layout.spots if spot.placed]
        order = list(wagers) if session.boxes[1:] else printed
        self.spots = [Spot(box, wagers[wager]) for box in session.boxes for wager in order]
        self.spot = Spot(1, wagers["ante"])
        self._chips: dict[str, int] = {}
        self.chosen: list[str] = []
        """The cards picked for a move."""
        self.refusal: str | None = None
        self.hint: Hint | None = None
        """The last command's answer, if it was refused or asked for a hint."""
        self.swept = False
        """Whether the last round's cards have made way for the next round's chips."""
        self.earlier: View | None = None
        """While cards are being dealt or turned over: the view before the move."""
        self.turned = 0
        """How many cards of each hand that animation has reached."""

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def chip(self) -> int:
        """The one chosen for the marked wager; at first, the least that makes a bet."""
        wager = self.spot.wager
        enough = (chip for chip in wager.chips_cents if chip >= wager.minimum_cents)
        return self._chips.get(wager.wager, next(enough, wager.chips_cents[0]))

    @property
    def round(self) -> RoundView | None:
        """The one on the felt."""
        return None if self.swept else self.view.round

    @property
    def picker(self) -> Command | None:
        """The move that cards may now be picked for."""
        return next((c for c in self.view.layout.commands if c.pick and self.offers(c.type)), None)

    @property
    def may_play_picked(self) -> bool:
        picked = set(self.chosen)
        return bool(picked) and any(set(choice.cards) == picked for choice in self.view.choices)

    @property
    def preview(self) -> Preview | None:
        """The groups that the picked cards would make."""
        picker = self.picker
        if picker and picker.pick_group and len(self.chosen) == picker.pick:
            return self.session.table.preview(SEAT, self.chosen)
        return None

    @property
    def numbered(self) -> list[str]:
        """What 1, 2, 3 and so on do with a hand in play: pick a card, or bet one of the sizes."""
        view = self.view
        groups = self.arranged(view.hand.held) if view.hand and self.picker else []
        sizes = (size for command in view.layout.commands for size in sizes_of(view, command))
        return [
            *(f"card:{card}" for group in groups for card in group),
            *(f"choice:{view.choices.index(size)}" for size in sizes),
        ]

    def offers(self, kind: str) -> bool:
        return bool(choices_of(self.view, kind))

    def arranged(self, held: CardsView) -> list[list[str | None]]:
        """Each group from left to right. In a split hand, the cards that count come first."""
        split = len(held.groups) > 1
        if None in held.cards or not (split or self.options.sort_cards):
            return [list(group.cards) for group in held.groups]
        by_rank = sorted(filter(None, held.cards), key=Card, reverse=True)
        orders = (
            (*g.made_with * split, *(c for c in by_rank if c in g.cards)) for g in held.groups
        )
        return [list(dict.fromkeys(order)) for order in orders]

    def tick(self) -> None:
        """Move the animation on by one card."""
        self.turned += 1
        layout = self.view.layout
        if self.turned >= max(layout.hand_cards, layout.dealer_cards, layout.board_cards):
            self.earlier = None

    def run(self, command: str) -> list[Event]:
        """A refusal becomes the dealer's remark."""
        self.earlier = self.refusal = self.hint = None
        before = self.view
        try:
            action = self._interpret(*command.partition(":")[::2])
            events = self.session.apply(action) if action else []
        except HousePokerError as error:
            self.refusal = as_sentence(str(error))
            return []
        if action:
            self.chosen = []
            kinds = {type(event) for event in events}
            self.swept = not self.view.hand and table.RoundEnded not in kinds
            if table.Dealt in kinds:
                self.spot = self.spot._replace(wager=self.view.wagers[0])
            if not self.options.turbo and kinds & {table.Dealt, table.RoundEnded}:
                self.earlier, self.turned = before, 0
        if failure := self.session.records.take_failure():
            self.refusal = as_sentence(failure)
        return events

    def _interpret(self, name: str, detail: str) -> Action | None:
        view, box, wager = self.view, self.spot.box, self.spot.wager.wager
        for command in view.layout.commands:
            is_picker = name == "confirm" and command.main and command == self.picker
            if name == command.type or is_picker:
                return self._move(command)
        match name:
            case "confirm" if view.phase == "betting":
                fresh = view.seats[0].stakes or not self.offers("rebet")
                return table.Deal() if fresh else table.RebetAndDeal()
            case "number" if view.hand and int(detail) <= len(self.numbered):
                return self._interpret(*self.numbered[int(detail) - 1].split(":"))
            case "choice":
                return action_from_json(view.choices[int(detail)].action)
            case "bet":
                return table.Bet.of(detail, wager, box)
            case "spot" if not view.hand:
                self.spot = self.spots[int(detail)]
                return self._interpret("add_chip", "")
            case "add_chip":
                return table.AddChip(cents=self.chip, wager=wager, box=box)
            case "hint":
                self.hint = hint(self.session)
                self.chosen = list(self.hint.decision.picked)
            case _ if name in table.action_kinds():
                return action_from_json({"type": name})
            case "card" if detail in self.chosen:
                self.chosen.remove(detail)
            case "card" if self.picker:
                self.chosen = [*self.chosen, detail][-self.picker.pick :]
            case _ if not view.hand:
                self._point(name, detail)
        return None

    def _point(self, name: str, detail: str) -> None:
        """The commands that only move the cursor, or choose a chip."""
        wager, chips = self.spot.wager.wager, self.spot.wager.chips_cents
        if name == "number" and int(detail) <= len(chips):
            self._chips[wager] = chips[int(detail) - 1]
        elif name == "next_chip":
            self._chips[wager] = chips[(chips.index(self.chip) + int(detail)) % len(chips)]
        elif name == "next_spot":
            self.spot = self.spots[(self.spots.index(self.spot) + int(detail)) % len(self.spots)]
            self.swept = self.view.phase == "betting"

    def _move(self, command: Command) -> Action:
        held, name = hand_in_play(self.view).held.cards, command.label.lower()
        if sizes_of(self.view, command):
            raise InputError(f"choose how much to {name}, with its number or the mouse")
        if not self.offers(command.type):
            return action_for(self.view, command, [str(card) for card in held[: command.picks[0]]])
        if command.pick and len(self.chosen) not in command.picks:
            cards = "a card" if command.pick == 1 else f"{command.how_many} cards"
            raise InputError(f"pick {cards} first, with 1 to {len(held)} or the mouse")
        return action_for(self.view, command, self.chosen)
