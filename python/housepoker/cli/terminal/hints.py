"""The table's hint, in words."""

from typing import NamedTuple

from housepoker.cli.terminal.session import SEAT, Session
from housepoker.cli.terminal.words import symbols
from housepoker.table import Action, Exchange, SetHand


class Hint(NamedTuple):
    action: Action
    cards: tuple[str, ...]
    """The front to set, or the card to exchange."""
    text: str


def hint(session: Session) -> Hint:
    """Raises if the player has no hand to play."""
    action = session.table.hint(SEAT)
    cards: tuple[str, ...] = ()
    move = action.type
    if isinstance(action, SetHand):
        cards = tuple(action.front)
        move = f"put {symbols(cards)} in front"
    elif isinstance(action, Exchange):
        cards = (action.card,)
        move = f"exchange {symbols(cards)}"
    return Hint(action, cards, f"Hint: {move}.")
