"""The running meter of a simulation. Its rule is that of `housepoker.games.meter`.

Between two wins of a share, the meter only gains, pays fixed prizes and meets its floor. All that
takes `m` to ``max(m + add, floor)``, and so does any run of it, which lets the core sum a whole
stretch of rounds without knowing the rule or the meter.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from housepoker.games.meter import Claim, pay_claims
from housepoker.rules import Jackpot

Key: TypeAlias = tuple[int, ...]
"""What the core counts a round under. Only the family knows what the numbers mean."""
Step: TypeAlias = tuple[int, int]
"""`add` and `floor`, in microcents."""
Stretch: TypeAlias = tuple[int, int, Key | None]
"""A step, and the round that ends it by winning a share, if one does."""

_INEXHAUSTIBLE = 10**60


def step_of(jackpot: Jackpot, claims: Sequence[Claim]) -> Step | None:
    """What the rule does to any meter for these claims, or `None` if they win a share of it."""
    floor, from_empty = pay_claims(jackpot, 0, claims)
    left, from_full = pay_claims(jackpot, _INEXHAUSTIBLE, claims)
    fixed = [prize.cents for prize in from_empty] == [prize.cents for prize in from_full]
    return (left - _INEXHAUSTIBLE, floor) if fixed else None


@dataclass(slots=True)
class RunningMeter:
    jackpot: Jackpot
    microcents: int
    top_ups_microcents: int = 0
    prizes_cents: Counter[Key] = field(default_factory=Counter)
    prize_squares: int = 0

    def follow(self, add: int, floor: int, key: Key | None, claims: Sequence[Claim]) -> None:
        """Go through a stretch, and pay the round that ends it."""
        self.top_ups_microcents += max(floor - self.microcents - add, 0)
        self.microcents = max(self.microcents + add, floor)
        if key is not None:
            self.microcents, prizes = pay_claims(self.jackpot, self.microcents, claims)
            self.top_ups_microcents += sum(prize.top_up for prize in prizes)
            self.note(key, sum(prize.cents for prize in prizes))

    def note(self, key: Key, cents: int, rounds: int = 1) -> None:
        self.prizes_cents[key] += cents * rounds
        self.prize_squares += cents * cents * rounds
