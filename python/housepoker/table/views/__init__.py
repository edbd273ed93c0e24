"""What a seat, or a spectator, sees: all that a client without rules draws."""

from housepoker.table.engine.choices import Choice
from housepoker.table.views.knowledge import knowledge
from housepoker.table.views.round import CardsView, HandView, RoundView, round_view
from housepoker.table.views.table import MeterView, SeatView, View, table_views, token
from housepoker.table.views.wagers import WagerView

__all__ = [
    "CardsView",
    "Choice",
    "HandView",
    "MeterView",
    "RoundView",
    "SeatView",
    "View",
    "WagerView",
    "knowledge",
    "round_view",
    "table_views",
    "token",
]
