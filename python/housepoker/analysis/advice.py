"""The exact value of each choice with one hand."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Protocol, SupportsIndex, TypeVar

from housepoker.analysis.result import Result
from housepoker.analysis.scenario import Game, R, Scenario, read_scenario
from housepoker.cards import DECK, Card, Cards, format_cards, parse_cards
from housepoker.errors import CardError, InputError, InputTypeError
from housepoker.games.actions import Decision
from housepoker.games.knowledge import Knowledge
from housepoker.money import Amount
from housepoker.rules import Rules
from housepoker.rules.registry import load_part


class Option(Protocol):
    """One choice. Its `ev` is the expected net of the main bet, as a fraction of its stake."""

    @property
    def ev(self) -> float: ...
    @property
    def ev_exact(self) -> Fraction: ...
    @property
    def decision(self) -> Decision: ...
    @property
    def picked(self) -> tuple[Card, ...]: ...

    @property
    def tag(self) -> str:
        """What the game calls this move, if it is the one that the house would make."""

    @property
    def label(self) -> str:
        """The move in words."""

    @property
    def detail(self) -> str:
        """What else is worth saying of it, if anything."""

    @property
    def columns(self) -> dict[str, Sequence[Card | str]]:
        """The move as cards and words, by the heading of its column in a table."""

    @property
    def chances(self) -> dict[str, float]:
        """The shares of its outcomes, if they are few enough for a table."""

    def row(self) -> dict[str, Any]: ...


T = TypeVar("T", bound=Option)


@dataclass(frozen=True, slots=True, repr=False)
class Advice(Result, Generic[T]):
    game: str
    cards: tuple[Card, ...]
    options: tuple[T, ...]
    """Best first."""
    house_way_cost: float | None = None
    """What a house way gives up against the best choice, as a fraction of the stake."""
    house_way_rule: str | None = None
    unit: str = field(default="antes", repr=False)
    headline: str = field(default="", repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)
    """What the values assume."""
    remarks: tuple[str, ...] = field(default=(), repr=False)
    """What to say after the options: a finding, then its details."""

    @property
    def best(self) -> T:
        return self.options[0]

    def __repr__(self) -> str:
        best = " / ".join(" ".join(map(str, cell)) for cell in self.best.columns.values())
        return f"<Advice on {format_cards(self.cards)}: {best}, ev {self.best.ev:+.4f}>"

    def rows(self) -> list[dict[str, Any]]:
        return [option.row() for option in self.options]


@dataclass(frozen=True)
class Advisor(ABC, Generic[R]):
    """A family's ``ADVICE`` part is a subclass."""

    rules: R

    @abstractmethod
    def advise(self, known: Knowledge) -> Advice[Any]:
        """On the hand that a seat must now play, from what that seat knows."""

    def review(self, known: Knowledge, made: Decision) -> Sequence[Option]:
        """The options that advice gives, and the move that was `made`, if it leaves that out."""
        return self.advise(known).options


def advise(
    game: Game,
    cards: Cards,
    *,
    up: Card | Cards | SupportsIndex | None = None,
    seen: Cards | None = None,
    dealer: Cards | None = None,
    discarded: Cards | Card | SupportsIndex | None = None,
    board: Cards | None = None,
    moves: Iterable[str] = (),
    banker: bool = False,
    ante: Amount | None = None,
) -> Advice[Any]:
    """Rank every choice with `cards` by its exact value against all that the dealer could hold.

    `seen` are cards that the dealer cannot hold, such as other players'. `dealer` are cards that
    the dealer is known to hold, beside the upcard `up`. `discarded` is what was given up in an
    exchange that has been made. `board` are the shared cards that are face up, in the order dealt,
    and `moves` the hand's earlier ones by name. `ante` matters where a cap or rounding does.
    """
    scenario = read_scenario(game, None, ante, banker)
    layout, name = scenario.family.layout, scenario.rules.name
    joker = layout.deck_size > len(DECK)
    has_dealer, shared = up is not None or dealer is not None, _texts(board)
    earlier = read_moves(scenario, moves, dealer=has_dealer, board=bool(shared))
    if up is not None and layout.dealer_shows in (0, layout.dealer_cards):
        raise InputError(
            f"{name} has no upcard; for cards that you know the dealer holds, use dealer"
        )
    if discarded is not None and not layout.draws:
        raise InputError(f"{name} has no exchange, so no card was discarded")
    hand = tuple(map(str, parse_cards(cards, count=layout.hand_cards, joker=joker)))
    upcard = _texts(_as_group(up))
    if up is not None and len(upcard) != (shows := layout.dealer_shows):
        expected = "one card" if shows == 1 else f"{shows} cards"
        raise CardError(f"up: expected {expected}, got {len(upcard)}")
    discard = _texts(_as_group(discarded))
    if len(discard) > layout.draws:
        most = "one card" if layout.draws == 1 else f"{layout.draws} cards"
        raise InputError(f"{name} exchanges at most {most}, not {len(discard)}")
    dead, known = _texts(seen), (*upcard, *(card for card in _texts(dealer) if card not in upcard))
    parse_cards((*hand, *known, *dead, *discard, *shared), joker=joker)
    given_up = " ".join(discard) or None
    knowledge = Knowledge(hand, known, dead, given_up, scenario.banker, scenario.ante_cents)
    return advisor_of(scenario.rules).advise(knowledge._replace(board=shared, earlier=earlier))


def read_moves(
    scenario: Scenario[Any], moves: object, *, dealer: bool, board: bool
) -> tuple[str, ...]:
    """A position's earlier moves. Those, a `dealer`'s cards and a `board` need a game with them."""
    layout, name = scenario.family.layout, scenario.rules.name
    if dealer and not layout.dealer_cards:
        raise InputError(f"{name} has no dealer's hand")
    if board and not layout.board_cards:
        raise InputError(f"{name} has no board")
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise InputTypeError('moves are a list, such as ["check"]')
    if (earlier := tuple(map(str, moves))) and len(layout.streets) == 1:
        raise InputError(f"{name} has one street, so there are no earlier moves")
    return earlier


def advisor_of(rules: Rules) -> Advisor[Any]:
    advisor: Advisor[Any] = load_part(rules.family, "advice")(rules)
    return advisor


def _as_group(cards: Cards | Card | SupportsIndex | None) -> Cards | None:
    return cards if cards is None or isinstance(cards, Iterable) else [Card(cards)]


def _texts(cards: Cards | None) -> tuple[str, ...]:
    return () if cards is None else tuple(map(str, parse_cards(cards, joker=True)))
