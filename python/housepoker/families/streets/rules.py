"""The keys of a game of streets, and what makes such a game impossible."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from housepoker.errors import suggest
from housepoker.families.streets.parts import (
    MAX_STREETS,
    MAX_WAGERS,
    Bonuses,
    LevelOrNone,
    Lines,
    Street,
    Wager,
    by_name,
)
from housepoker.hands import Ranking
from housepoker.rules import fields
from housepoker.rules.faults import BadKeyError
from housepoker.rules.fields import CentsOrNone, choice
from housepoker.rules.levels import ORDERS, SIZES, Level, read_level
from housepoker.rules.paytable import NO_PRIZES, Paytable
from housepoker.rules.prices import Price
from housepoker.rules.schema import Rules
from housepoker.rules.sections import line_name

DECK = 52
MAX_HAND = 7
"""The most cards that a hand is chosen from, the board included."""
ANTE_BONUS = "ante_bonus"
_TAKEN = (ANTE_BONUS, "bank", "commission", "envy", "jackpot", "progressive")

Cards = Annotated[int, fields.whole(0, DECK)]


@dataclass(frozen=True, kw_only=True, eq=False)
class StreetsRules(Rules):
    """A game of cards, streets and wagers. A hand is the best of its own cards and the board."""

    family: Annotated[Literal["streets"], choice("streets")] = "streets"
    player_cards: Annotated[int, fields.whole(1, DECK)]
    dealer_cards: Cards = 0
    dealer_up: Cards = 0
    board_cards: Cards = 0
    order: Annotated[str, choice(*ORDERS)._replace(name="ranking")] = "five-card"
    qualifier: LevelOrNone = None
    wins_with: LevelOrNone = None
    pushes_with: LevelOrNone = None
    ties: Annotated[Literal["push", "player", "dealer"], choice("push", "player", "dealer")] = (
        "push"
    )
    max_payout_cents: CentsOrNone = None
    paytable: Lines = NO_PRIZES
    ante_bonus: Bonuses = NO_PRIZES
    wagers: Annotated[Paytable[Wager], by_name(Wager, MAX_WAGERS)]
    streets: Annotated[Paytable[Street], by_name(Street, MAX_STREETS)]

    def __post_init__(self) -> None:
        for check in (_cards, _showdown, _hands, _streets, _wagers):
            for key, problem in check(self):
                raise BadKeyError(key, problem)

    @property
    def most_hands(self) -> int:
        return (DECK - self.dealer_cards - self.board_cards) // self.player_cards

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking("standard" if self.order == "five-card" else self.order)

    @cached_property
    def street_order(self) -> tuple[tuple[str, Street], ...]:
        """As they are played, which the file's own order need not be."""
        return tuple(sorted(self.streets.items(), key=lambda named: named[1].board))

    @cached_property
    def opening(self) -> dict[str, int]:
        """The antes on each wager before the deal."""
        matched = {name: wager.antes for name, wager in sorted(self.wagers.items()) if wager.antes}
        return {"ante": 1} | matched

    @cached_property
    def wager_order(self) -> tuple[str, ...]:
        """As they are staked."""
        bets = (street.wager for _, street in self.street_order if street.sizes)
        return tuple(dict.fromkeys((*self.opening, *bets)))

    def title_of(self, wager: str) -> str:
        return self.wagers[wager].title or line_name(wager)

    def paytable_of(self, wager: str) -> Paytable[Price]:
        own = self.wagers[wager].paytable
        return self.paytable if own is True else own

    @cached_property
    def paytables(self) -> dict[str, Paytable[Price]]:
        """Every pay table of the main wagers, by its key."""
        tables = {"paytable": self.paytable, ANTE_BONUS: self.ante_bonus}
        for name, wager in self.wagers.items():
            tables[f"wagers.{name}.bonus"] = wager.bonus
            if wager.paytable is not True:
                tables[f"wagers.{name}.paytable"] = wager.paytable
        return tables

    def paid_hands(self) -> Iterator[tuple[str, Level]]:
        """The hands at which a payout changes, each with its key."""
        for key, table in self.paytables.items():
            yield from ((f"{key}.{line}", read_level(line)) for line in table)
        for key in ("wins_with", "pushes_with"):
            if level := getattr(self, key):
                yield key, level


_Faults = Iterator[tuple[str, str]]


def _cards(rules: StreetsRules) -> _Faults:
    size, board = SIZES[rules.order], rules.board_cards
    for key, own in (("player_cards", rules.player_cards), ("dealer_cards", rules.dealer_cards)):
        held = f"{own} cards" + (f" and a board of {board}" if board else "")
        if own and own + board > MAX_HAND:
            yield key, f"{held} are too many cards: a hand is chosen from at most {MAX_HAND}"
        if own and own + board < size:
            yield key, f"{held} make no {rules.order} hand; deal more, or change the ranking"
    if rules.dealer_up > rules.dealer_cards:
        yield "dealer_up", f"is more than the dealer's {rules.dealer_cards} cards"


def _showdown(rules: StreetsRules) -> _Faults:
    if rules.dealer_cards:
        for key in ("wins_with", "pushes_with"):
            if getattr(rules, key):
                yield key, "is for a game with no dealer's hand; remove it, or dealer_cards"
    elif not rules.wins_with:
        yield "wins_with", "with no dealer_cards, no wager is ever settled; add one of the two"
    elif rules.qualifier or rules.ties != "push":
        yield "qualifier" if rules.qualifier else "ties", "needs dealer_cards; remove it"


def _hands(rules: StreetsRules) -> _Faults:
    named = [*rules.paid_hands(), *[("qualifier", rules.qualifier)] * bool(rules.qualifier)]
    for name, street in rules.streets.items():
        named += ((f"streets.{name}.{key}", level) for key, level in street.hands())
    for key, level in named:
        if level and level.category not in ORDERS[rules.order]:
            yield key, f"the {rules.order} ranking has no {Level(level.category).words}"
        if level and len(level.ranks) > SIZES[rules.order]:
            yield key, f"names more cards than a {rules.order} hand has"
    wins, pushes = rules.wins_with, rules.pushes_with
    if not wins:
        return
    least = wins.height(rules.order)
    if pushes and pushes.height(rules.order) >= least:
        yield "pushes_with", f"must be lower than wins_with, {wins.words}"
    # Such a line would pay nothing for its own hands, and would price the higher ones instead.
    for key, table in rules.paytables.items():
        for line in () if key.endswith("bonus") else table:
            level = read_level(line)
            if level.ranks and level.height(rules.order) < least:
                fix = "set wins_with or pushes_with instead"
                yield f"{key}.{line}", f"is below the least hand that wins, {wins.words}; {fix}"


def _streets(rules: StreetsRules) -> _Faults:
    if not rules.streets:
        yield "streets", "a game needs a decision; add a table such as [streets.deal]"
    showing, taken = -1, set()
    for name, street in rules.street_order:
        key = f"streets.{name}"
        if street.board > rules.board_cards:
            yield f"{key}.board", f"is more than board_cards, {rules.board_cards}"
        if street.board == showing:
            yield f"{key}.board", f"another street shows {showing} cards too; each must show more"
        if showing > rules.board_cards:
            yield key, "is never reached"
        if street.sizes and street.wager not in rules.wagers:
            fix = f"add [wagers.{street.wager}], or else {suggest(street.wager, rules.wagers)}"
            yield f"{key}.wager", f"the wager {street.wager} is never settled; {fix}"
        if back := street.take_back:
            if back == "ante" or back not in rules.opening or back in taken:
                yield f"{key}.take_back", "must be an opening wager, not the ante, and only once"
            taken.add(back)
        if street.sizes and street.wager in ("ante", *_taken_back(rules)):
            yield f"{key}.wager", "a bet cannot add to the ante, or to what may be taken back"
        ends = street.ends_betting and not (street.check or street.take_back)
        showing = DECK if ends else street.board


def _taken_back(rules: StreetsRules) -> list[str | None]:
    return [street.take_back for street in rules.streets.values()]


def _wagers(rules: StreetsRules) -> _Faults:
    if "ante" not in rules.wagers:
        yield "wagers.ante", "the ante is never settled; add [wagers.ante]"
    for name, wager in rules.wagers.items():
        key = f"wagers.{name}"
        if name in _TAKEN:
            yield key, "the table keeps this name for itself; choose another"
        if name == "ante" and wager.antes > 1:
            yield f"{key}.antes", "the ante is one ante; remove this key"
        if name not in rules.wager_order:
            yield key, "is never staked; give it antes, or name it as a street's wager"
        if wager.unqualified != "compare" and not rules.qualifier:
            yield f"{key}.unqualified", 'needs a qualifier; add one, or set this to "compare"'
        if wager.paytable is True and not rules.paytable:
            yield f"{key}.paytable", "the game has no [paytable]; add it"
    if rules.paytable and all(wager.paytable is not True for wager in rules.wagers.values()):
        yield "paytable", "pays no wager; set paytable = true in one"


RULES = StreetsRules
