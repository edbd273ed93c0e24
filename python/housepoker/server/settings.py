"""What the host chooses when it starts a server."""

import time
from dataclasses import dataclass

from housepoker.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Settings:
    games: tuple[Rules, ...] = ()
    currencies: tuple[str, ...] = ("USD", "EUR", "GBP")
    """The first is a newcomer's default, and that of a meter whose rules name none."""
    starting_balance_cents: int = 1_000_000
    turn_seconds: float = 60
    idle_seconds: float = 15 * 60
    session_seconds: float = 30 * 24 * 3600
    allowed_hosts: tuple[str, ...] = ()
    rate_limits: bool = True


def now_ms() -> int:
    return time.time_ns() // 1_000_000
