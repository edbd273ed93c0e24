"""Who may see which cards. Views, events and a seat's history all ask here."""

from collections.abc import Collection

from housepoker.games.layout import Layout
from housepoker.games.results import WagerResult
from housepoker.games.round import Hand, Round


def dealer_cards(layout: Layout, round_: Round) -> tuple[str | None, ...]:
    """The dealer's cards as everyone sees them. Those of a void round are never turned over."""
    hidden = 0 if round_.status == "settled" else layout.dealer_cards - layout.dealer_shows
    return (None,) * hidden + round_.dealer[hidden:]


def board_cards(layout: Layout, round_: Round) -> tuple[str | None, ...]:
    """The shared cards as everyone sees them."""
    shown = layout.board_cards if round_.status == "settled" else layout.streets[round_.street]
    return round_.board[:shown] + (None,) * (layout.board_cards - shown)


def shown_to_all(round_: Round, hand: Hand) -> bool:
    """A hand is turned over at the showdown, unless it was folded."""
    return round_.status == "settled" and hand.decision != "fold"


def shown_to_owner(round_: Round, hand: Hand) -> bool:
    """A later box stays face down, to its owner too, until the earlier one is decided."""
    return bool(hand.decision or round_.street) or round_.hand_in_play(hand.seat) is hand


def is_private(
    side_wagers: Collection[str], round_: Round, hand: Hand, result: WagerResult
) -> bool:
    """Whether a result tells of cards that were not turned over: side bets go by those dealt."""
    if result.wager == "envy":
        return any(_keeps_secrets(other) for other in round_.hands if other.seat != hand.seat)
    return result.wager in side_wagers and _keeps_secrets(hand)


def _keeps_secrets(hand: Hand) -> bool:
    return hand.decision == "fold" or hand.discard is not None
