"""The exact value of each choice with one hand."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, SupportsIndex, TypeVar

from housepoker.analysis.play import Game, Play
from housepoker.analysis.result import Counts, Result
from housepoker.cards import Card, Cards, format_cards, parse_cards
from housepoker.errors import InputError
from housepoker.families.pai_gow.best_play import rank_settings
from housepoker.families.stud.best_play import rank_moves
from housepoker.money import Amount, to_decimal
from housepoker.rules import PaiGowRules, Rules, StudRules

if TYPE_CHECKING:
    from housepoker.games.knowledge import Knowledge


@dataclass(frozen=True, slots=True)
class PaiGowOption:
    """A legal setting, and its record in counts of the hands that the dealer could hold."""

    front: tuple[Card, ...]
    back: tuple[Card, ...]
    ev: float
    """The expected net, as a fraction of the stake."""
    ev_exact: Fraction
    wins: int
    pushes: int
    losses: int
    house_way: bool
    front_name: str
    back_name: str

    def row(self) -> dict[str, Any]:
        hands = {"front": format_cards(self.front), "back": format_cards(self.back)}
        keys = ("ev", "wins", "pushes", "losses", "house_way")
        return hands | {key: getattr(self, key) for key in keys}


@dataclass(frozen=True, slots=True)
class StudOption:
    """A move. An exchange's value includes its fee, and assumes best play after it."""

    action: Literal["fold", "raise", "exchange"]
    discard: Card | None
    ev: float
    """The expected net of the main bet, as a fraction of the ante."""
    ev_exact: Fraction
    outcomes: Counts

    def row(self) -> dict[str, Any]:
        discard = None if self.discard is None else str(self.discard)
        return {"action": self.action, "discard": discard, "ev": self.ev}


Option = TypeVar("Option", PaiGowOption, StudOption)


@dataclass(frozen=True, slots=True, repr=False)
class Advice(Result, Generic[Option]):
    game: str
    cards: tuple[Card, ...]
    options: tuple[Option, ...]
    """Best first."""
    house_way_cost: float | None = None
    """Pai Gow: what the house way gives up against the best setting, as a fraction of the stake."""
    house_way_rule: str | None = None

    @property
    def best(self) -> Option:
        return self.options[0]

    def __repr__(self) -> str:
        row = self.best.row()
        stud = " ".join(filter(None, (row.get("action"), row.get("discard"))))
        best = stud or f"{row['front']} / {row['back']}"
        return f"<Advice on {format_cards(self.cards)}: {best}, ev {self.best.ev:+.4f}>"

    def rows(self) -> list[dict[str, Any]]:
        return [option.row() for option in self.options]


def advise(
    game: Game,
    cards: Cards,
    *,
    up: Card | str | SupportsIndex | None = None,
    seen: Cards | None = None,
    dealer: Cards | None = None,
    discarded: Card | str | SupportsIndex | None = None,
    banker: bool = False,
    ante: Amount | None = None,
) -> Advice[Any]:
    """Rank every choice with `cards` by its exact value against all that the dealer could hold.

    `seen` are cards that the dealer cannot hold, such as other players'. `dealer` are cards that
    the dealer is known to hold: in stud any, beside the upcard `up`; in Pai Gow all seven.
    `discarded` is the card given up in an exchange that has been made. `ante` matters where a cap
    or rounding does.
    """
    play = Play.resolve(game, None, ante, banker)
    stud = isinstance(play.rules, StudRules)
    if not stud and up is not None:
        raise InputError(f"{play.rules.name} has no upcard; give cards that you saw as seen")
    if discarded is not None and play.fee_cents is None:
        raise InputError(f"{play.rules.name} has no exchange, so no card was discarded")
    hand = parse_cards(cards, count=5 if stud else 7, joker=not stud)
    upcard, discard = (() if card is None else (Card(card),) for card in (up, discarded))
    dead, known = (parse_cards(() if group is None else group) for group in (seen, dealer))
    known = (*upcard, *(card for card in known if card not in upcard))
    parse_cards((*hand, *known, *dead, *discard), joker=not stud)
    if stud:
        return _advise_stud(play, hand, known, dead + discard, may_exchange=not discard)
    return _advise_pai_gow(play, hand, known, dead)


def advise_seat(rules: Rules, known: Knowledge) -> Advice[Any]:
    """Advice on the hand that a seat must now play, from what that seat knows."""
    return advise(
        rules,
        known.cards,
        seen=known.seen,
        dealer=known.dealer,
        discarded=known.discard,
        banker=known.banker,
        ante=to_decimal(known.stake_cents),
    )


def _advise_stud(
    play: Play,
    hand: tuple[Card, ...],
    dealer: tuple[Card, ...],
    seen: tuple[Card, ...],
    *,
    may_exchange: bool,
) -> Advice[StudOption]:
    assert isinstance(play.rules, StudRules)
    options = []
    for choice in rank_moves(
        play.rules, hand, dealer, seen, play.ante_cents, exchanged=not may_exchange
    ):
        ev = Fraction(choice.total, choice.deals * play.ante_cents)
        outcomes = Counts((name, n) for name, n in zip(play.nets, choice.counts, strict=True) if n)
        options.append(StudOption(choice.action, choice.discard, float(ev), ev, outcomes))
    return Advice(play.rules.name, hand, tuple(options))


def _advise_pai_gow(
    play: Play, hand: tuple[Card, ...], dealer: tuple[Card, ...], seen: tuple[Card, ...]
) -> Advice[PaiGowOption]:
    assert isinstance(play.rules, PaiGowRules)
    options = []
    ranked = rank_settings(play.rules, hand, dealer, seen, play.ante_cents, banker=play.banker)
    for setting, counts, total, is_way in ranked:
        ev = Fraction(total, sum(counts) * play.ante_cents)
        front, back = setting.front_value, setting.back_value
        wins, pushes, losses = counts
        option = PaiGowOption(
            *(front.cards, back.cards, float(ev), ev),
            *(wins, pushes, losses),
            *(is_way, str(front), str(back)),
        )
        options.append(option)
    cost = options[0].ev_exact - next(option.ev_exact for option in options if option.house_way)
    return Advice(play.rules.name, hand, tuple(options), float(cost), play.rules.way.set(hand).rule)
