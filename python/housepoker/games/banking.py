"""Player banking in Pai Gow: whose turn it is, and what the banker makes of a round."""

from collections.abc import Iterable
from typing import NamedTuple

from housepoker.games.payouts import commission
from housepoker.rules import PaiGowRules

_BANKER_GAINS = {"win": -1, "push": 0, "loss": 1}


class BankResult(NamedTuple):
    gains_cents: tuple[int, ...]
    """Against each opponent, before commission."""
    commission_cents: int

    @property
    def net_cents(self) -> int:
        return sum(self.gains_cents) - self.commission_cents


def seat_offered_bank(rules: PaiGowRules, round_number: int) -> int | None:
    """Even rounds go round the seats, taken or not. Rounds and seats count from 1."""
    if not rules.player_banking or round_number % 2:
        return None
    return (round_number // 2 - 1) % rules.seats + 1


def settle_bank(rules: PaiGowRules, opponents: Iterable[tuple[str, int]]) -> BankResult:
    """The banker's round, from each opponent's *own* outcome and stake, the dealer's first."""
    gains = tuple(_BANKER_GAINS[outcome] * stake for outcome, stake in opponents)
    if rules.banker_commission == "each_win":
        return BankResult(gains, sum(commission(rules, gain) for gain in gains))
    return BankResult(gains, commission(rules, sum(gains)))
