"""A legal action, as a client is offered it."""

from functools import lru_cache
from typing import Any, NoReturn

from housepoker.games.actions import Action, Decision
from housepoker.games.records import Json, record
from housepoker.rules.sections import line_name


@record
class Choice:
    """A legal action. A client sends `action` back as it is."""

    action: Json
    label: str
    cost_cents: int | None = None
    """What a decision stakes, or the cover of a bank."""
    cards: tuple[str, ...] = ()
    """Those that the action picks."""


Offer = tuple[Action, Choice, int]
"""An action that is legal for a seat that has so many cents. Plain, as a turn can have dozens."""


def affordable(offers: list[Offer], funds_cents: int) -> list[Offer]:
    return [(action, shown, cents) for action, shown, cents in offers if cents <= funds_cents]


class _Shared(dict[str, Any]):
    """JSON that many views hold at once. Its copies are ordinary dictionaries."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a choice is shared between views: change a copy, dict(choice.action)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type[Json], tuple[Json]]:
        return dict, (dict(self),)


@lru_cache(maxsize=8192)
def _plain(action: Action) -> tuple[Json, str, tuple[str, ...]]:
    cards = action.picked if isinstance(action, Decision) else ()
    return _Shared(action.to_json()), " ".join((line_name(action.type), *cards)), cards


def choice(action: Action, label: str | None = None, cost_cents: int | None = None) -> Choice:
    json, plain_label, cards = _plain(action)
    return Choice(json, label or plain_label, cost_cents, cards)
