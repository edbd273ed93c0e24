"""What a family of games tells a table: how to deal, what may be played, and who has won."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from housepoker.cards import Cards
from housepoker.errors import InputError, InputTypeError, RulesError, suggest
from housepoker.games.actions import Decision
from housepoker.games.knowledge import Knowledge
from housepoker.games.layout import Layout, PayLine, Preview, Rank, Spot
from housepoker.games.moves import LegalMove, Turn
from housepoker.games.names import POKER_RANKS
from housepoker.games.results import Showdown, Verdict, WagerResult
from housepoker.games.side_bet_checks import check_side_bets
from housepoker.games.side_bets import SideBet
from housepoker.hands import evaluate
from housepoker.money import Amount, parse_amount
from housepoker.rules.faults import BadKeyError
from housepoker.rules.registry import load_part
from housepoker.rules.schema import JACKPOT, Rules
from housepoker.rules.sections import line_name, listed
from housepoker.rules.values import shown, word

R = TypeVar("R", bound=Rules)
SideBets: TypeAlias = (
    str | Iterable[str | tuple[str, Amount | None]] | Mapping[str, Amount | None] | None
)
"""Side bets by name, each at its minimum; or their names with their stakes."""


class Family(ABC, Generic[R]):
    """A family's ``PLAY`` part, bound to one game's rules. It keeps no state, and moves no money.

    The abstract methods are all that a game needs; the others have the usual answer.
    """

    actions: ClassVar[tuple[type[Decision], ...]]
    """Every kind of decision that the family's games have."""
    phase: ClassVar[str] = "deciding"
    """What a table calls the time when cards are in play."""
    category: str = "Other games"
    """The heading that a lobby lists it under."""
    showpieces: tuple[str, ...] = ()
    """Handsome hands, for a lobby to show."""
    paytable_title: str | None = None
    """The heading of the main pay table on the cloth, if it is printed there."""
    paytable_wagers: tuple[str, ...] = ("ante",)
    """The wagers whose results that table prices."""
    matched: Mapping[str, int] = {}
    """Wagers that go on with the ante, each of so many antes."""

    def __init__(self, rules: R) -> None:
        self.rules = rules
        layout = self.lay_out()
        if all(spot.wager != "ante" for spot in layout.spots):
            raise RulesError(f"the {rules.family} family needs a spot whose wager is 'ante'")
        if rules.player_banking and not self.bankable:
            raise BadKeyError("player_banking", f"a player cannot bank a {rules.family} game")
        check_side_bets(rules, layout)
        self.side_bets = tuple(SideBet(name, rules, layout) for name in rules.all_side_bets)
        self.progressive = next((bet for bet in self.side_bets if bet.rules.meter), None)
        """The side bet that has a meter."""
        self.side_wagers = tuple(bet.name for bet in self.side_bets)
        sides = [Spot(bet.name, bet.title, True, (bet.name,)) for bet in self.side_bets]
        self.layout = replace(layout, spots=(*sides[:1], *layout.spots, *sides[1:]))

    def side_bet(self, name: str) -> SideBet:
        """By its name or its title, in any spelling. The bet with a meter is also the jackpot."""
        wanted = word(name) if isinstance(name, str) else None
        by_title = {JACKPOT: self.progressive} | {word(bet.title): bet for bet in self.side_bets}
        if bet := (by_title | {bet.name: bet for bet in self.side_bets}).get(wanted or ""):
            return bet
        names = [bet.name for bet in self.side_bets]
        hint = f"; {suggest(wanted or '', names)}" if names else ""
        raise InputError(f"{self.rules.name} has no side bet {shown(name)}{hint}")

    def side_stakes(self, given: SideBets, *more: tuple[str, Amount | None]) -> dict[str, int]:
        """The cents on each side bet that a user names, in the order of the rules."""
        if given is None or isinstance(given, str):
            given = [given] if given else []
        if not isinstance(given, Iterable):
            raise InputTypeError(
                f"side_bets must be names, or names with stakes, not {shown(given)}"
            )
        stakes = {}
        for each in chain(given.items() if isinstance(given, Mapping) else given, more):
            pair: Any = each if isinstance(each, tuple | list) and len(each) == 2 else (each, None)
            name, amount = pair
            bet = self.side_bet(name)
            what, least = f"the {bet.name} bet", bet.limits.minimum_cents
            if bet.name in stakes:
                raise InputError(f"{what} is given twice; give it once, with its whole stake")
            stakes[bet.name] = least if amount is None else parse_amount(amount, what)
        return {wager: stakes[wager] for wager in self.side_wagers if wager in stakes}

    @abstractmethod
    def lay_out(self) -> Layout: ...

    @abstractmethod
    def moves(self, turn: Turn) -> Iterable[LegalMove]:
        """Every legal move, the usual one first. The table checks only that it can be paid for."""

    @abstractmethod
    def basic(self, known: Knowledge) -> Decision:
        """A sound move by rule of thumb."""

    @abstractmethod
    def name(self, cards: tuple[str, ...], board: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        """What a group of cards is called, and the cards that make it so."""

    @abstractmethod
    def judge(self, showdown: Showdown) -> Verdict: ...

    @abstractmethod
    def pay(self, verdict: Verdict, stakes_cents: Mapping[str, int]) -> list[WagerResult]:
        """A result for the ante, and for each wager that the hand's moves made."""

    def loser(self, showdown: Showdown) -> tuple[str, ...]:
        """For side bets: the lower hand with the board, even after a fold; nothing on a tie."""
        hands = [cards + showdown.board for cards in (showdown.cards, showdown.opponent)]
        mine, theirs = (evaluate(cards, self.rules.ranking).strength for cards in hands)
        return () if mine == theirs else hands[mine > theirs]

    def paytable(self) -> Sequence[PayLine]:
        """Of the main bet."""
        return ()

    def reserve_cents(self, ante_cents: int) -> int:
        """What a player must have left, after the stakes, for an ante to be taken."""
        return 0

    def play_cents(self, ante_cents: int) -> int:
        """The least that it costs, after the deal, to stay in until the showdown."""
        return 0

    def ranks(self) -> Sequence[Rank]:
        """The kinds of hand, highest first."""
        return POKER_RANKS

    def gloss(self, cards: tuple[str, ...], board: tuple[str, ...]) -> str | None:
        """What a newcomer needs to be told beside the `name` of these cards."""
        return None

    def kind(self, cards: tuple[str, ...], board: tuple[str, ...]) -> str:
        """The sort of hand that this is, for a learner's progress."""
        held = cards + board
        if len(held) > 2:
            with suppress(InputError):  # They may be too few for the ranking.
                return line_name(evaluate(held, self.rules.ranking).category)
        counts = sorted(Counter(card[0] for card in held).values(), reverse=True)
        if counts[0] == 1:
            return "Suited" if len({card[1] for card in held}) == 1 else "High card"
        sets = {2: "Pair", 3: "Three of a kind", 4: "Four of a kind"}
        return "Two pair" if counts[:2] == [2, 2] else sets[counts[0]]

    def refusal(self, turn: Turn, action: Decision) -> InputError | None:
        """Why this is not among the `moves`, if the game has more to say than the table."""
        return None

    def prompt(self, types: Collection[str]) -> str:
        """What to ask a player who has these types of decision."""
        labels = [command.label for command in self.layout.commands if command.type in types]
        return f"{listed(labels).capitalize()}?"

    def arrange(self, cards: tuple[str, ...], move: LegalMove) -> tuple[str, ...]:
        """The hand's cards as they lie after this move."""
        return cards

    def arrange_dealer(self, cards: tuple[str, ...]) -> tuple[str, ...]:
        return cards

    def preview(self, cards: Cards, picked: Cards) -> Preview | None:
        """The hand as it would lie with these cards picked, in a game that splits it."""
        return None

    def qualifies(self, dealer: tuple[str, ...], board: tuple[str, ...]) -> bool:
        return True

    def is_finished(self, decisions: Sequence[str]) -> bool:
        """Whether a hand that has made these moves has nothing to decide on later streets."""
        return decisions[-1] == "fold"

    def best(self, known: Knowledge) -> Iterable[Decision]:
        """The moves by their exact value, best first."""
        return (self.basic(known),)

    def stand_in(self, known: Knowledge) -> Iterable[Decision]:
        """The moves to try for a player who is away."""
        return self.best(known)

    @property
    def bankable(self) -> bool:
        """Whether a player could bank this game, whose only stake is then the ante."""
        return False

    def bank_commission(self, gains_cents: Sequence[int]) -> list[WagerResult]:
        """What a banker pays on a round with these gains against each opponent."""
        return []


@lru_cache(maxsize=256)
def family_of(rules: Rules) -> Family[Any]:
    family: Family[Any] = load_part(rules.family, "play")(rules)
    return family
