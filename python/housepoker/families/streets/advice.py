"""The exact value of each move, on any street."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, cast

from housepoker.analysis.advice import Advice, Advisor
from housepoker.cards import Card, parse_cards
from housepoker.errors import InputError
from housepoker.families.streets.best_play import rank_moves
from housepoker.families.streets.play import Streets
from housepoker.families.streets.rules import StreetsRules
from housepoker.games.actions import Decision
from housepoker.games.family import family_of
from housepoker.games.knowledge import Knowledge
from housepoker.games.moves import named_move


@dataclass(frozen=True, slots=True)
class StreetsOption:
    """A move. Its value counts all that is staked already, and assumes best play after it."""

    action: str
    """``fold``, ``check``, ``take_back``, or a bet such as ``bet 3x``."""
    ev: float
    """The expected net of the main wagers, as a fraction of the ante."""
    ev_exact: Fraction
    decision: Decision = field(repr=False)
    label: str = field(repr=False)

    house_way = False
    tag = ""

    @property
    def detail(self) -> str:
        return ""

    @property
    def picked(self) -> tuple[Card, ...]:
        return ()

    @property
    def columns(self) -> dict[str, Sequence[Card | str]]:
        return {"Move": (self.label,)}

    @property
    def chances(self) -> dict[str, float]:
        return {}

    def row(self) -> dict[str, Any]:
        return {"action": self.action, "ev": self.ev}


class StreetsAdvisor(Advisor[StreetsRules]):
    def advise(self, known: Knowledge) -> Advice[StreetsOption]:
        family, held_by_dealer = cast(Streets, family_of(self.rules)), self.rules.dealer_cards
        if len(known.dealer) > held_by_dealer:
            raise InputError(f"the dealer has {held_by_dealer} cards, not {len(known.dealer)}")
        played = known._replace(earlier=earlier_moves(self.rules, known))
        offered = {each.decision: each for each in family.offers(played)}
        options = tuple(
            StreetsOption(
                move, float(ev), ev, offered[move].action, str(offered[move].label).lower()
            )
            for move, ev in rank_moves(self.rules, played).items()
        )
        held, _ = family.name(known.cards, known.board)
        headline = f"Best with {held}: {options[0].label}"
        notes = tuple(self._notes(known, played))
        return Advice(
            self.rules.name, parse_cards(known.cards), options, headline=headline, notes=notes
        )

    def _notes(self, known: Knowledge, played: Knowledge) -> Iterator[str]:
        yield "Values are in antes, for all the main wagers, with best play from here on."
        if len(known.earlier) < len(played.earlier):
            yield f"The moves so far (--move) are taken to be: {', '.join(played.earlier)}."
        if len(known.dealer) < self.rules.dealer_up:
            yield "An upcard was not given (--up, --dealer), so it is taken to be unseen."


def earlier_moves(rules: StreetsRules, known: Knowledge) -> tuple[str, ...]:
    """The decisions before this street. Any that is not given is the least that plays on."""
    family = cast(Streets, family_of(rules))
    name, streets, shown = rules.name, family.layout.streets, len(known.board)
    if shown not in streets:
        counts = " or ".join(map(str, streets))
        raise InputError(f"in {name} a move is made with {counts} cards on the board, not {shown}")
    street, made = streets.index(shown), list[str]()
    if len(known.earlier) > street:
        raise InputError(
            f"{len(known.earlier)} earlier moves were given, and with {shown} cards on the "
            f"board the hand has made {street}"
        )
    for before in range(street):
        legal = family.offers(known._replace(board=known.board[: streets[before]]))
        if before < len(known.earlier):
            legal = [named_move(legal, known.earlier[before])]
        going = [o.decision for o in legal if not family.is_finished([*made, o.decision])]
        if not going:
            raise InputError(f"after {legal[0].decision} the hand has nothing left to decide")
        made.append(going[0])
    return tuple(made)


ADVICE = StreetsAdvisor
