"""What keys and clicks do, and what the player has picked but not yet played."""

from dataclasses import dataclass
from typing import NamedTuple

from housepoker import table
from housepoker.cards import Card
from housepoker.errors import HousePokerError, InputError
from housepoker.hands import evaluate
from housepoker.table import Action, Event, Preview, View
from housepoker.table.views import CardsView, WagerView
from housepoker.terminal.hints import Hint, hint
from housepoker.terminal.session import SEAT, Session
from housepoker.terminal.wording import as_sentence

_ACTIONS: dict[str, Action] = {
    action.type: action
    for action in (
        *(table.Deal(), table.Undo(), table.ClearBets(), table.Double(), table.Rebet()),
        *(table.RebetAndDeal(), table.DoubleAndDeal(), table.Fold(), table.Raise()),
        *(table.SetHouseWay(), table.AcceptBank(), table.DeclineBank()),
    )
}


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
        self.spots = [Spot(box, wager) for box in session.boxes for wager in session.view.wagers]
        self.spot = self.spots[0]
        self._chips = {
            wager.wager: next(
                (chip for chip in wager.chips_cents if chip >= wager.minimum_cents),
                wager.chips_cents[0],
            )
            for wager in session.view.wagers
        }
        self.chosen: list[str] = []
        """The cards picked for the front, or the one to exchange."""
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
        return self._chips[self.spot.wager.wager]

    @property
    def preview(self) -> Preview | None:
        if self.view.phase == "setting" and len(self.chosen) == 2:
            return self.session.table.preview(SEAT, self.chosen)
        return None

    def offers(self, kind: str) -> bool:
        return any(choice.action["type"] == kind for choice in self.view.choices)

    def arranged(self, held: CardsView) -> list[str | None]:
        """A hand from left to right; once it is set, the back and then the front."""
        if held.front and held.back:
            parts = (evaluate(part, self.session.rules.ranking) for part in (held.back, held.front))
            return [str(card) for part in parts for card in part.cards]
        if not self.options.sort_cards or None in held.cards:
            return list(held.cards)
        return sorted(held.cards, key=lambda card: Card(str(card)), reverse=True)

    def tick(self) -> None:
        """Move the animation on by one card."""
        self.turned += 1
        if not self.view.round or self.turned >= len(self.view.round.dealer.cards):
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
                self.spot = next(spot for spot in self.spots if spot.box == self.spot.box)
            if not self.options.turbo and kinds & {table.Dealt, table.RoundEnded}:
                self.earlier, self.turned = before, 0
        records = self.session.records
        if records.failure:
            self.refusal, records.failure = as_sentence(records.failure), None
        return events

    def _interpret(self, name: str, detail: str) -> Action | None:
        box, wager = self.spot.box, self.spot.wager.wager
        match name:
            case "deal" | "confirm" | "set_hand" if self.view.phase == "setting":
                return table.SetHand(self._picked(2, "two cards for the front"))
            case "confirm" if self.view.phase == "betting":
                fresh = self.view.seats[0].stakes or not self.offers("rebet")
                return table.Deal() if fresh else table.RebetAndDeal()
            case "exchange":
                return table.Exchange(self._picked(1, "the card to exchange")[0])
            case "add_chip":
                return table.AddChip(cents=self.chip, wager=wager, box=box)
            case "bet":
                return table.Bet.of(detail, wager, box)
            case "spot":
                if not self.view.hand:
                    self.spot = self.spots[int(detail)]
                return self._interpret("add_chip", "")
            case "hint":
                self.hint = hint(self.session)
                self.chosen = list(self.hint.cards)
            case _:
                self._point(name, detail)
        return _ACTIONS.get(name)

    def _point(self, name: str, detail: str) -> None:
        """The commands that only move the cursor, or pick a chip or a card."""
        hand, chips = self.view.hand, self.spot.wager.chips_cents
        if name == "card":
            self._pick(detail)
        elif name == "number" and hand:
            for card in self.arranged(hand.held)[int(detail) - 1 : int(detail)]:
                self._pick(str(card))
        elif name in ("number", "chip") and int(detail) <= len(chips):
            self._chips[self.spot.wager.wager] = chips[int(detail) - 1]
        elif name == "next_chip":
            place = (chips.index(self.chip) + int(detail)) % len(chips)
            self._chips[self.spot.wager.wager] = chips[place]
        elif name == "next_spot" and not hand:
            self.spot = self.spots[(self.spots.index(self.spot) + int(detail)) % len(self.spots)]
            self.swept = self.view.phase == "betting"

    def _pick(self, card: str) -> None:
        if card in self.chosen:
            self.chosen.remove(card)
        elif self.view.phase == "setting":
            self.chosen = [*self.chosen[-1:], card]
        elif self.offers("exchange"):
            self.chosen = [card]

    def _picked(self, count: int, what: str) -> tuple[str, ...]:
        hand = self.view.hand
        if not hand:
            raise InputError("no cards are in play: bet and deal first")
        if count == 1 and not self.offers("exchange"):
            # The table knows why not.
            self.session.table.check(SEAT, table.Exchange(str(hand.held.cards[0])))
        if len(self.chosen) != count:
            raise InputError(f"pick {what} first, with 1 to {len(hand.held.cards)} or the mouse")
        return tuple(self.chosen)
