"""The exact value of folding, raising and each exchange."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from housepoker.analysis.advice import Advice, Advisor
from housepoker.analysis.result import Counts
from housepoker.cards import Card, format_cards, parse_cards
from housepoker.families.stud.actions import Exchange
from housepoker.families.stud.best_play import rank_known
from housepoker.families.stud.payouts import STUD_OUTCOMES
from housepoker.families.stud.rules import HAND_CARDS, StudRules
from housepoker.games.actions import Decision, Fold, Raise
from housepoker.games.knowledge import Knowledge
from housepoker.hands import evaluate


@dataclass(frozen=True, slots=True)
class StudOption:
    """A move. An exchange's value includes its fee, and assumes best play after it."""

    action: Literal["fold", "raise", "exchange"]
    discard: Card | str | None
    """The card given up, or several as text with spaces between."""
    ev: float
    """The expected net of the main bet, as a fraction of the ante."""
    ev_exact: Fraction
    outcomes: Counts

    house_way = False
    tag = ""

    @property
    def detail(self) -> str:
        return ""

    @property
    def decision(self) -> Decision:
        if self.discard is not None:
            return Exchange(str(self.discard))
        return Raise() if self.action == "raise" else Fold()

    @property
    def picked(self) -> tuple[Card, ...]:
        return () if self.discard is None else parse_cards(str(self.discard))

    @property
    def label(self) -> str:
        return " ".join((self.action, *(card.symbol for card in self.picked)))

    @property
    def columns(self) -> dict[str, Sequence[Card | str]]:
        return {"Move": (self.action, *self.picked)}

    @property
    def chances(self) -> dict[str, float]:
        return {}

    def row(self) -> dict[str, Any]:
        discard = None if self.discard is None else str(self.discard)
        return {"action": self.action, "discard": discard, "ev": self.ev}


class StudAdvisor(Advisor[StudRules]):
    def advise(self, known: Knowledge) -> Advice[StudOption]:
        hand, ante, options = parse_cards(known.cards), known.stake_cents, []
        for move in rank_known(self.rules, known):
            ev = Fraction(move.total, move.deals * ante)
            counts = Counts((o, n) for o, n in zip(STUD_OUTCOMES, move.counts, strict=True) if n)
            cards = sorted(move.discards, reverse=True)
            discard = cards[0] if len(cards) == 1 else format_cards(cards) or None
            options.append(StudOption(move.action, discard, float(ev), ev, counts))
        notes = ["Values are in antes, for the main bet."]
        if not known.dealer:
            notes.append("No upcard was given (--up), so every one is averaged over.")
        if self.rules.forces_raise(HAND_CARDS) and len(known.discards) in (0, HAND_CARDS):
            notes.append("Exchanging all five cards forces the raise.")
        headline = f"Best with {evaluate(hand)}: {options[0].label}"
        return Advice(self.rules.name, hand, tuple(options), headline=headline, notes=tuple(notes))


ADVICE = StudAdvisor
