"""Playable tables: seats, betting, banking, each seat's view, and histories."""

from typing import TYPE_CHECKING

from housepoker.games.actions import Action, Decision, Fold, Raise
from housepoker.games.layout import Preview
from housepoker.games.results import WagerResult
from housepoker.lazy import exports
from housepoker.table.actions import (
    AcceptBank,
    AddChip,
    Bet,
    ClearBets,
    Deal,
    DeclineBank,
    Double,
    DoubleAndDeal,
    Leave,
    Rebet,
    RebetAndDeal,
    SitOut,
    Undo,
    action_from_json,
    action_kinds,
)
from housepoker.table.decks import (
    Deck,
    HostDeck,
    SecureDeck,
    SeededDeck,
    StackedDeck,
    shuffle,
    stack,
)
from housepoker.table.engine.state import Stake
from housepoker.table.engine.turns import Waiting
from housepoker.table.errors import (
    ActionError,
    DeckError,
    FundsError,
    HistoryError,
    SeatError,
    StakeError,
    StateError,
    TableError,
    TurnError,
)
from housepoker.table.events import (
    BankAnswered,
    BankOffered,
    BoardShown,
    CardsSeen,
    Dealt,
    Decided,
    Event,
    HandShown,
    MeterChanged,
    Notice,
    RoundEnded,
    SeatLeft,
    SeatReady,
    SeatTaken,
    StakesChanged,
    Transfer,
    WagerSettled,
    event_from_json,
    events_for,
)
from housepoker.table.meter import Meter
from housepoker.table.ruling import Ruling, settle
from housepoker.table.storage.history import RoundHistory
from housepoker.table.strategy import Strategy, basic, optimal, stand_in
from housepoker.table.table import Table
from housepoker.table.views import HandView, RoundView, View

if TYPE_CHECKING:
    from housepoker.families.pai_gow.actions import SetHand, SetHouseWay
    from housepoker.families.pai_gow.settle import preview
    from housepoker.families.streets.actions import Check, Play, TakeBack
    from housepoker.families.stud.actions import Exchange
else:
    __getattr__ = exports(
        __name__,
        {
            "families.pai_gow.actions": ["SetHand", "SetHouseWay"],
            "families.pai_gow.settle": ["preview"],
            "families.streets.actions": ["Check", "Play", "TakeBack"],
            "families.stud.actions": ["Exchange"],
        },
    )

__all__ = [
    "AcceptBank",
    "Action",
    "ActionError",
    "AddChip",
    "BankAnswered",
    "BankOffered",
    "Bet",
    "BoardShown",
    "CardsSeen",
    "Check",
    "ClearBets",
    "Deal",
    "Dealt",
    "Decided",
    "Decision",
    "Deck",
    "DeckError",
    "DeclineBank",
    "Double",
    "DoubleAndDeal",
    "Event",
    "Exchange",
    "Fold",
    "FundsError",
    "HandShown",
    "HandView",
    "HistoryError",
    "HostDeck",
    "Leave",
    "Meter",
    "MeterChanged",
    "Notice",
    "Play",
    "Preview",
    "Raise",
    "Rebet",
    "RebetAndDeal",
    "RoundEnded",
    "RoundHistory",
    "RoundView",
    "Ruling",
    "SeatError",
    "SeatLeft",
    "SeatReady",
    "SeatTaken",
    "SecureDeck",
    "SeededDeck",
    "SetHand",
    "SetHouseWay",
    "SitOut",
    "StackedDeck",
    "Stake",
    "StakeError",
    "StakesChanged",
    "StateError",
    "Strategy",
    "Table",
    "TableError",
    "TakeBack",
    "Transfer",
    "TurnError",
    "Undo",
    "View",
    "WagerResult",
    "WagerSettled",
    "Waiting",
    "action_from_json",
    "action_kinds",
    "basic",
    "event_from_json",
    "events_for",
    "optimal",
    "preview",
    "settle",
    "shuffle",
    "stack",
    "stand_in",
]
