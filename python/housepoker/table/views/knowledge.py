"""What a seat knows, from its view."""

from housepoker.games.knowledge import Knowledge
from housepoker.table.errors import TurnError
from housepoker.table.views.round import RoundView
from housepoker.table.views.table import View


def knowledge(view: View) -> Knowledge:
    return knowledge_in(view.round)


def knowledge_in(round_: RoundView | None) -> Knowledge:
    hands = round_.hands if round_ else ()
    hand = next((hand for hand in hands if hand.yours and hand.in_play), None)
    if hand is None or round_ is None:
        raise TurnError("there is no hand to play now")
    cards = tuple(card for card in hand.held.cards if card)
    others = (other for other in hands if other is not hand)
    seen = {card for other in others for card in (*other.held.cards, *(other.dealt or ())) if card}
    banker = round_.banker == hand.seat
    return Knowledge(
        cards=cards,
        dealer=tuple(card for card in round_.dealer.cards if card),
        seen=tuple(sorted(seen)),
        discard=" ".join(card for card in hand.dealt or () if card not in cards) or None,
        banker=banker,
        stake_cents=hand.stakes_cents["bank" if banker else "ante"],
        board=tuple(filter(None, round_.board.cards)) if round_.board else (),
        earlier=tuple(move.decision for move in round_.moves if move.box == hand.box),
    )
