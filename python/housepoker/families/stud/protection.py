"""Best play at stud with more cards known than the rules show."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

import numpy as np

from housepoker.analysis.protection.leak import Leak, Positions
from housepoker.analysis.protection.protector import Counted, Protector, Sampled, Valued
from housepoker.analysis.recent import Recent
from housepoker.analysis.result import Progress
from housepoker.families.stud.payouts import STUD_OUTCOMES
from housepoker.families.stud.scenario import StudScenario

if TYPE_CHECKING:
    from housepoker.analysis.scoring.question import Codes

_HIDDEN = 4
_MOVES = ("fold", "raise", "exchange, then fold", "exchange, then raise")

_counts = Recent[Sequence[Sequence[int]]](32)


class StudProtector(Protector[StudScenario]):
    def count(self, leak: Leak, progress: Progress | None) -> Counted | None:
        # With the dealer's whole hand known, other cards matter only to a draw.
        if leak.shared and (leak.exposed < _HIDDEN or self._buys):
            return None
        stood, exchanged = self._outcomes(leak.exposed, progress)
        ends = list(zip(self.scenario.outcomes.values(), (*stood, *exchanged), strict=False))
        deals, ante = sum(count for _, count in ends), self.scenario.ante_cents
        net, square = (
            Fraction(sum(count * end.net_cents**power for end, count in ends), deals * ante**power)
            for power in (1, 2)
        )
        made = stood[0], sum(stood[1:]), exchanged[0], sum(exchanged[1:])
        moves = {name: count / deals for name, count in zip(self._moves, made, strict=False)}
        return Counted(net, float(square), moves)

    def _outcomes(self, exposed: int, progress: Progress | None) -> Sequence[Sequence[int]]:
        """Without a bought card, and with one."""
        scenario = self.scenario
        if not exposed:
            tally = scenario.solve(self.threads, progress).tally
            return tally.stood, tally.exchanged
        ranks = list(combinations_with_replacement(range(13), 1 + exposed))
        return _counts.get(
            (*scenario.nets.values(), scenario.fee_cents, exposed),
            lambda: scenario.player.count(ranks, self.threads, progress),
        )

    def sample(self, leak: Leak, deals: "Codes") -> Sampled:
        found = self.scenario.player.sample(deals, 1 + leak.exposed, 0, self.threads)
        (net, square, bought, folds, blind), ante = found.T, self.scenario.ante_cents
        made = [kind * end for kind in (1 - bought, bought) for end in (folds, 1 - folds)]
        # The blind player sees the exposed cards too, and what they are worth is counted.
        with_exposed, honest = (self.count(Leak(n), None) for n in (leak.exposed, 0))
        assert with_exposed
        assert honest
        control = blind / ante - float(with_exposed.net - honest.net)
        moves = dict(zip(self._moves, made, strict=False))
        return Sampled(net / ante, square / ante**2, moves, control)

    def play(self, leak: Leak, deals: "Codes") -> dict[str, int]:
        ends = self.scenario.player.play(deals, 1 + leak.exposed, 0, self.threads)
        counts = np.bincount(ends[:, 0], minlength=2 * len(STUD_OUTCOMES))
        return dict(zip(self.scenario.outcomes, counts.tolist(), strict=False))

    def value(self, positions: Positions) -> Valued:
        cards = np.hstack((positions.hand, positions.dealer, positions.seen))
        values = self.scenario.player.values(cards, positions.dealer.shape[1], self.threads)
        buys = self._buys and not positions.earlier
        moves = ("fold", "raise", *(f"exchange {place}" for place in range(5) if buys))
        return Valued(moves, values[:, : len(moves)] / self.scenario.ante_cents)

    def batch(self, leak: Leak) -> int:
        return 1 << 16

    @cached_property
    def _buys(self) -> bool:
        return self.scenario.fee_cents is not None

    @property
    def _moves(self) -> tuple[str, ...]:
        return _MOVES if self._buys else _MOVES[:2]


PROTECTION = StudProtector
