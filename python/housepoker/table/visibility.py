"""Who may see which cards. Views, events and a seat's history all ask here."""

from housepoker.games.results import WagerResult
from housepoker.rules import Rules, StudRules
from housepoker.table.state import Hand, Round


def dealer_cards(rules: Rules, round_: Round) -> tuple[str | None, ...]:
    """The dealer's cards as everyone sees them. Those of a void round are never turned over."""
    if round_.status == "settled":
        return round_.dealer
    if isinstance(rules, StudRules):
        return (None, None, None, None, round_.dealer[-1])
    return round_.dealer if rules.dealer_face_up else (None,) * 7


def shown_to_all(round_: Round, hand: Hand) -> bool:
    """A hand is turned over at the showdown, unless it was folded."""
    return round_.status == "settled" and hand.decision != "fold"


def shown_to_owner(round_: Round, hand: Hand) -> bool:
    """A later box stays face down, to its owner too, until the earlier one is decided."""
    return hand.decision is not None or round_.hand_in_play(hand.seat) is hand


def is_private(hand: Hand, result: WagerResult) -> bool:
    """Whether a result tells of cards that were not turned over."""
    on_dealt_cards = result.wager in ("bonus", "progressive")
    return on_dealt_cards and (hand.decision == "fold" or hand.discard is not None)
