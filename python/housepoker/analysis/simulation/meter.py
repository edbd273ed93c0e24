"""The running meter of a simulation. Its rule is that of `housepoker.games.meter`.

Between two wins of a share, a plain meter only gains, pays fixed prizes and meets its floor. All
that takes `m` to ``max(m + add, floor)``, and so does any run of it, which lets the core sum a
whole stretch of rounds without knowing the rule or the meter.

A meter with a reserve is not so simple. There every prize that it pays ends a stretch, and the
core adds one for each round, so that a stretch is just a number of rounds.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from housepoker.games.meter import (
    DRAWS,
    MICROCENTS,
    WHOLE,
    Claim,
    Fund,
    contribute,
    contribution,
    must_hit,
    pay_claims,
)
from housepoker.games.side_bets import SideBet
from housepoker.rules.meter import MeterRules
from housepoker.rules.side_bets import Bet

Key: TypeAlias = tuple[int, ...]
"""What the core counts a round under. Only its `Job` knows what the numbers mean."""
Step: TypeAlias = tuple[int, int]
"""`add` and `floor`, in microcents."""
Stretch: TypeAlias = tuple[int, int, Key | None]
"""A step, and the round that ends it with a prize that Python pays, if one does."""

_INEXHAUSTIBLE = 10**60
_DRAWN_ROUNDS = 8192


def mask_of(bet: SideBet, lines: Collection[str]) -> int:
    return sum(1 << bit for bit, line in enumerate(bet.lines) if line in lines)


@dataclass(frozen=True)
class Jackpot:
    """The bet with a meter, at one stake on each of a player's boxes."""

    bet: SideBet = field(compare=False)
    terms: Bet
    """The bet's rules, by which jackpots compare."""
    rules: MeterRules
    place: int
    """Among the side bets that are made."""
    stake_cents: int
    boxes: int

    @cached_property
    def contribution(self) -> Fund:
        return contribution(self.rules, self.stake_cents)

    @property
    def gain(self) -> int:
        """What the core adds in each round."""
        return 1 if self.rules.has_reserve else self.contribution.meter * self.boxes

    def steps(self) -> Iterator[tuple[int, Step | None]]:
        """Best line first: its mask, and what a win does to any meter, unless Python must pay."""
        left = list(self.bet.lines)
        while line := self.bet.best(left, self.stake_cents):
            claims = self.claims([line])
            floor = pay_claims(self.rules, Fund(0), claims)[0].meter
            add = pay_claims(self.rules, Fund(_INEXHAUSTIBLE), claims)[0].meter - _INEXHAUSTIBLE
            varies = any(claim.share for claim in claims) or (add and self.rules.has_reserve)
            yield mask_of(self.bet, [line]), None if varies else (add, floor)
            left.remove(line)

    def line(self, mask: int) -> str | None:
        """The one that counts, of those that fit."""
        return self.bet.best(self.bet.names(mask), self.stake_cents)

    def claims(self, lines: Iterable[str | None]) -> list[Claim]:
        """Of a round, from the line that counts on each box."""
        return [claim for line in lines if (claim := self.bet.claim(line))]


@lru_cache(maxsize=1)
def draws(seed: int, block: int, boxes: int) -> Any:
    """An array of the must-hit-by draws in a block of rounds, by round and then by box."""
    from numpy.random import PCG64

    return PCG64([block, seed]).random_raw(_DRAWN_ROUNDS * boxes)


@dataclass(slots=True)
class RunningMeter:
    jackpot: Jackpot
    fund: Fund
    seed: int = 0
    rounds: int = 0
    """Those already played. With the seed, they give the draws of a meter that must hit."""
    top_ups_microcents: int = 0
    prizes_cents: Counter[Key] = field(default_factory=Counter)
    """Under the empty key are the must-hit-by prizes of rounds that the core did not report."""
    prize_squares: int = 0

    def follow(self, add: int, floor: int, key: Key | None, claims: Sequence[Claim]) -> None:
        """Go through a stretch, and pay the round that ends it."""
        if not self.jackpot.rules.has_reserve:
            self.top_ups_microcents += max(floor - self.fund.meter - add, 0)
            self.fund = Fund(max(self.fund.meter + add, floor))
        else:
            end = self.rounds + add
            while self._play_to_a_hit(end):
                if key and self.rounds == end:
                    claims = [*claims, WHOLE]
                else:
                    self._pay((), [WHOLE])
        if key is not None:
            self._pay(key, claims)

    def note(self, key: Key, cents: int, rounds: int = 1) -> None:
        self.prizes_cents[key] += cents * rounds
        self.prize_squares += cents * cents * rounds

    def _pay(self, key: Key, claims: Sequence[Claim]) -> None:
        self.fund, prizes = pay_claims(self.jackpot.rules, self.fund, claims)
        self.top_ups_microcents += sum(prize.top_up for prize in prizes)
        self.note(key, sum(prize.cents for prize in prizes))

    def _play_to_a_hit(self, end: int) -> bool:
        """Take bets until `end` rounds are played, or one of them wins by must-hit-by."""
        rules, gain, boxes = self.jackpot.rules, self.jackpot.contribution, self.jackpot.boxes
        while self.rounds < end:
            rounds, lucky = end - self.rounds, None
            if rules.must_hit_by_cents:
                rounds = min(rounds, _DRAWN_ROUNDS - self.rounds % _DRAWN_ROUNDS)
                lucky = self._first_lucky(rounds, rules.must_hit_by_cents)
            rounds = rounds if lucky is None else lucky // boxes + 1
            self.fund = contribute(rules, self.fund, gain, rounds * boxes)
            self.rounds += rounds
            if lucky is not None:
                return True
        return False

    def _first_lucky(self, rounds: int, limit_cents: int) -> int | None:
        """The place of the first bet in the coming rounds that hits."""
        rules, gain, boxes = self.jackpot.rules, self.jackpot.contribution, self.jackpot.boxes
        block, first = divmod(self.rounds, _DRAWN_ROUNDS)
        drawn = draws(self.seed, block, boxes)[first * boxes : (first + rounds) * boxes]
        # The last bet has the best chance, so a draw too high for that one is too high for all.
        room = limit_cents * MICROCENTS - self.fund.meter - len(drawn) * gain.meter
        highest = min(gain.meter * DRAWS // max(room, 1), DRAWS - 1)
        for place in map(int, (drawn <= highest).nonzero()[0]):
            if must_hit(rules, self.fund.meter + place * gain.meter, gain, int(drawn[place])):
                return place
        return None
