"""Who gives hints, and plays for an absent seat."""

from collections.abc import Iterable
from typing import Protocol

from housepoker.games.actions import Action, Decision
from housepoker.games.family import family_of
from housepoker.rules.schema import Rules
from housepoker.table.views import View, knowledge


class Strategy(Protocol):
    """Chooses a decision, such as `Fold` or `Raise`, for ``view.hand``.

    It sees only that seat's view. If the seat may not do what it chooses, `basic` chooses
    instead; if the seat cannot pay for that either, it makes the cheapest move.
    """

    def __call__(self, rules: Rules, view: View, /) -> Action: ...


def basic(rules: Rules, view: View, /) -> Action:
    """The game's rule of thumb, such as the house way."""
    return family_of(rules).basic(knowledge(view))


def optimal(rules: Rules, view: View, /) -> Action:
    """The move of greatest exact value that the seat can pay for, from all that it has seen."""
    return _first_offered(family_of(rules).best(knowledge(view)), rules, view)


def stand_in(rules: Rules, view: View, /) -> Action:
    """How a table finishes an absent seat's cards: by the house way if there is one, else best."""
    return _first_offered(family_of(rules).stand_in(knowledge(view)), rules, view)


def _first_offered(moves: Iterable[Decision], rules: Rules, view: View) -> Action:
    def is_offered(move: Decision) -> bool:
        wanted, picked = {"type": move.type} if move.picked else move.to_json(), set(move.picked)
        given = {key: value for key, value in wanted.items() if value is not None}.items()
        return any(given <= c.action.items() and picked == set(c.cards) for c in view.choices)

    return next(filter(is_offered, moves), None) or basic(rules, view)
