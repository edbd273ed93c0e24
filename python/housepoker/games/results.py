"""The result of one wager."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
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
