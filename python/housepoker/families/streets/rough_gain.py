"""A cheap guess at what knowledge gains on the first move, to steady a sample of slow positions."""

import numpy as np

from housepoker import _core
from housepoker.analysis.protection.protector import Positions
from housepoker.analysis.scoring.question import Codes, Floats


class RoughGain:
    """Each move keeps its honest value, shifted as far as the knowledge would shift it if there
    were no flushes. For games that show no card at first; gains are in the core's units."""

    def __init__(
        self, flushless: _core.StreetsValuer, honest: _core.StreetsSolution, threads: int
    ) -> None:
        self._flushless, self._honest, self._threads = flushless, honest, threads
        self._by_hand: dict[tuple[int, ...], Floats] = {}

    def of(self, positions: Positions) -> Floats:
        exact, rough = self._without_knowledge(np.sort(positions.hand))
        known = [group.shape[1] for group in positions.groups[1:]]
        shifted = self._flushless.advise(0, known, np.hstack(positions.groups), self._threads)
        values = exact + shifted - rough
        made = np.take_along_axis(values, np.nanargmax(exact, axis=1)[:, None], axis=1)[:, 0]
        gains: Floats = np.nanmax(values, axis=1) - made
        return gains

    def _without_knowledge(self, hands: Codes) -> Floats:
        """The moves' exact values, and their rough ones."""
        keys = list(map(tuple, hands.tolist()))
        new = sorted(set(keys) - self._by_hand.keys())
        cards = np.array(new, np.uint8).reshape(-1, hands.shape[1])
        roughly = self._flushless.advise(0, (0, 0, 0, 0), cards, self._threads)
        for hand, rough in zip(new, roughly, strict=True):
            totals, deals = self._honest.advise(0, (hand, (), (), ()))
            self._by_hand[hand] = np.array([np.array(totals, float) / deals, rough])
        return np.stack([self._by_hand[key] for key in keys], axis=1)
