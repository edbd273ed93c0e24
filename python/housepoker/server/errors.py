"""What the server refuses, and how a client is told."""

from typing import Any

from housepoker.errors import FoulError, HousePokerError
from housepoker.ledger.errors import DatabaseError, RowError, TextError
from housepoker.table import DeckError, HistoryError, StateError, TableError

_STATUS = {
    400: ("bad_host", "bad_request"),
    401: ("signed_out", "bad_login"),
    403: ("bad_origin", "forbidden", "reserved", "not_seated"),
    404: ("not_found",),
    405: ("bad_method",),
    413: ("too_large",),
    422: ("invalid", "bad_action"),
    429: ("rate_limited",),
    500: ("fault",),
    503: ("unavailable",),
}
_STATUS_OF = {code: status for status, codes in _STATUS.items() for code in codes}


class Refusal(HousePokerError):  # noqa: N818
    """Nothing changed. The message is fit to show a player."""

    def __init__(self, code: str, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.status = _STATUS_OF.get(code, 409)
        self.retry_after = retry_after

    def to_json(self) -> dict[str, Any]:
        # A message may quote input, which JSON lets hold half a surrogate pair.
        return {"code": self.code, "message": str(self).encode(errors="replace").decode()}


def as_refusal(error: BaseException) -> Refusal:
    """Any error as a client may see it. Only those about the client's own input keep their text."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, TextError):
        return Refusal("invalid", "this casino's database cannot store one of those characters")
    if isinstance(error, RowError | StateError | HistoryError | DeckError):
        return Refusal("fault", "this table's records are damaged; please tell the operator")
    if isinstance(error, DatabaseError):
        message = "the casino cannot reach its books just now; try again shortly"
        return Refusal("unavailable", message, retry_after=1)
    if isinstance(error, TableError):
        return Refusal(error.code, str(error))
    if isinstance(error, HousePokerError):
        return Refusal("foul" if isinstance(error, FoulError) else "invalid", str(error))
    return Refusal("fault", "something went wrong in the server")
