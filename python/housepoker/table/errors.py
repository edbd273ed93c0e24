"""What a table refuses. Each error has a `code` that a host can pass on to its clients."""

from housepoker.errors import InputError, MoneyError


class TableError(InputError):
    """The table refused something, and nothing changed."""

    code = "refused"


class ActionError(TableError):
    """An action is malformed, or is no part of this game."""

    code = "bad_action"


class TurnError(TableError):
    """An action came at the wrong time."""

    code = "out_of_turn"


class SeatError(TableError):
    """A seat or box does not exist, is empty, or is someone else's."""

    code = "bad_seat"


class StakeError(TableError, MoneyError):
    """A stake is not a positive number of cents, or is outside the limits."""

    code = "bad_stake"


class FundsError(TableError, MoneyError):
    """The balance does not cover it."""

    code = "not_enough_money"


class DeckError(TableError):
    """The deck cannot deal this round."""

    code = "bad_deck"


class StateError(TableError):
    """A saved table is damaged, or comes from a newer release."""

    code = "bad_state"


class HistoryError(TableError):
    """A round's history is cut off or altered, or comes from a newer release."""

    code = "bad_history"
