"""How a hand fared, and what that made of each wager."""

from typing import NamedTuple

from housepoker.games.records import record

OPPOSITE = {"win": "loss", "push": "push", "loss": "win"}


class Showdown(NamedTuple):
    """One hand against its opponent's: the dealer's, or a banker's."""

    cards: tuple[str, ...]
    opponent: tuple[str, ...]
    dealer: tuple[str, ...]
    board: tuple[str, ...] = ()
    folded: bool = False
    names: tuple[str, str] = ("the player", "the dealer")
    picked: tuple[str, ...] = ()
    """The cards that the hand's last move picked."""


class Verdict(NamedTuple):
    """What the cards decide. The pricing of counts gives the outcome alone."""

    outcome: str
    reason: str = ""
    comparisons: tuple[tuple[str, str, str], ...] = ()
    """For each group that was compared: its name, ``win``, ``push`` or ``loss``, and why."""
    deciding: tuple[str, ...] = ()
    """The cards of both hands that settled a comparison between hands of one kind."""


@record
class WagerResult:
    """What one wager won or lost, and why.

    The player is handed ``stake_cents + net_cents``.
    """

    wager: str
    """``ante``, ``raise``, ``exchange``, a side bet, ``envy``, ``bank`` or ``commission``."""
    outcome: str
    """``win``, ``push`` or ``loss``; in a void round ``returned`` or ``forfeited``."""
    stake_cents: int
    net_cents: int
    """The gain after commission, or the loss as a negative amount."""
    reason: str
    line: str | None = None
    """The line of the pay table that paid."""
    commission_cents: int = 0


def lost(wager: str, stake_cents: int, reason: str) -> WagerResult:
    return WagerResult(wager, "loss", stake_cents, -stake_cents, reason)


def pushed(wager: str, stake_cents: int, reason: str) -> WagerResult:
    return WagerResult(wager, "push", stake_cents, 0, reason)


def outcome_of(net_cents: int) -> str:
    return "win" if net_cents > 0 else "loss" if net_cents < 0 else "push"
