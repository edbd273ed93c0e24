"""Best play at Pai Gow with more cards known than the rules show."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from housepoker import _core
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import BestPlay, Positions, Protector, Sampled, Valued
from housepoker.analysis.result import Progress
from housepoker.analysis.scoring.question import Codes, Floats
from housepoker.families.pai_gow.exact import PaiGowCounter
from housepoker.families.pai_gow.payouts import PAI_GOW_OUTCOMES
from housepoker.families.pai_gow.scenario import PaiGowScenario

_DEALER_CARDS = 7
_USUAL, _OTHER = "set as usual", "set another way"


class PaiGowProtector(Protector[PaiGowScenario]):
    def count(self, leak: Leak, progress: Progress | None) -> BestPlay | None:
        if leak != Leak() and self._known(leak) < _DEALER_CARDS:
            return None
        return self._counted(leak, progress)

    def _counted(self, leak: Leak, progress: Progress | None) -> BestPlay:
        counter = PaiGowCounter(self.scenario, self.threads, progress)
        honest = tuple(counter.outcomes().values())
        counts = counter.face_up() if leak.exposed else honest
        deals, ante, nets = sum(counts), self.scenario.ante_cents, self.scenario.nets.values()
        ends = [(Fraction(n, deals), Fraction(c, ante)) for n, c in zip(counts, nets, strict=True)]
        net, square = (sum(share * end**power for share, end in ends) for power in (1, 2))
        # No setting betters the usual one in both hands, so another takes just one hand more.
        changed = (counts[0] - honest[0] + honest[2] - counts[2]) / deals
        return BestPlay(Fraction(net), float(square), {_USUAL: 1 - changed, _OTHER: changed})

    def sample(self, leak: Leak, deals: Codes) -> Sampled:
        honest = self.scenario.solve(self.threads)
        counts = self._player.sample(deals, self._known(leak), honest, self.threads)
        best, usual = counts[:, :3], counts[:, 3:]
        changed = (best != usual).any(axis=1).astype(float)
        moves = {_USUAL: 1 - changed, _OTHER: changed}
        square = self._honest_square + self._mean(best, 2) - self._mean(usual, 2)
        return Sampled(self._mean(best), square, moves, self._mean(usual))

    def play(self, leak: Leak, deals: Codes) -> dict[str, int]:
        ends = self._player.play(deals, self._known(leak), self.threads)
        counts = np.bincount(ends[:, 0], minlength=len(PAI_GOW_OUTCOMES))
        return dict(zip(PAI_GOW_OUTCOMES, counts.tolist(), strict=True))

    def value(self, positions: Positions) -> Valued:
        cards = np.hstack((positions.hand, positions.dealer, positions.seen))
        counts = self._player.counts(cards, positions.dealer.shape[1], self.threads)
        moves = tuple(f"front {first} {second}" for first, second in _core.FRONTS)
        with np.errstate(invalid="ignore"):  # A foul has no counts.
            return Valued(moves, self._mean(counts.reshape(len(cards), len(moves), 3)))

    def batch(self, leak: Leak) -> int:
        return 1 << (10 + self._known(leak))

    def _known(self, leak: Leak) -> int:
        return self.scenario.family.layout.dealer_shows + leak.exposed

    def _mean(self, counts: "np.typing.NDArray[np.int32]", power: int = 1) -> Floats:
        """Of a power of the net in stakes. The last axis has wins, pushes and losses."""
        nets = np.array([net / self.scenario.ante_cents for net in self.scenario.nets.values()])
        means: Floats = (counts * nets**power).sum(axis=-1) / counts.sum(axis=-1)
        return means

    @cached_property
    def _honest_square(self) -> float:
        return self._counted(Leak(), None).square

    @cached_property
    def _player(self) -> _core.PaiGowPlayer:
        nets = self.scenario.nets
        return _core.PaiGowPlayer(self.scenario.dealer, nets["win"], nets["loss"])


PROTECTION = PaiGowProtector
