"""Estimating best play from sampled positions, with honest play as a control variate."""

from collections import defaultdict
from math import ceil, inf, sqrt
from typing import Any

import numpy as np

from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import BestPlay, Protector
from housepoker.analysis.result import Progress
from housepoker.analysis.scoring.question import Floats

_FEWEST = 400
"""With fewer positions, the standard error is itself too uncertain to stop by."""
_PATIENCE, _TOO_FAR = 60, 10
"""After so many batches, a sample that would have to grow so many times may be given up."""


class Regression:
    """The mean of what knowledge gains, corrected by how far the control strays from zero."""

    def __init__(self) -> None:
        self.count = 0
        self._sums = np.zeros(5)

    def add(self, gains: Floats, controls: Floats) -> None:
        self.count += len(gains)
        terms = gains, controls, gains * gains, gains * controls, controls * controls
        self._sums += [term.sum() for term in terms]

    def result(self) -> tuple[float, float]:
        """The mean, and its standard error."""
        gain, control, gains, both, controls = (self._sums / self.count).tolist()
        if self.count < 3:
            return gain, inf
        spread, together = controls - control**2, both - gain * control
        # A control that never varies says nothing.
        slope, leverage = (together / spread, control**2 / spread) if spread > 1e-12 else (0, 0)
        left = max(gains - gain**2 - slope * together, 0)
        return gain - slope * control, sqrt(left * (1 + leverage) / (self.count - 2))


def estimate(
    protector: Protector[Any],
    leak: Leak,
    honest_net: float,
    error: float,
    seed: int,
    progress: Progress | None,
    *,
    insist: bool,
) -> BestPlay:
    """Sample until the standard error is under `error`. Time has no say, so a seed repeats."""
    fit, squares, moves = Regression(), 0.0, defaultdict[str, float](float)
    for number, deals in enumerate(protector.batches(leak, protector.batch(leak), seed), 1):
        sampled = protector.sample(leak, deals)
        fit.add(sampled.net - sampled.control, sampled.control - honest_net)
        squares += float(sampled.square.sum())
        for name, shares in sampled.moves.items():
            moves[name] += float(shares.sum())
        gain, reached = fit.result()
        needed = max(ceil(fit.count * min(reached / error, 1e6) ** 2), _FEWEST, fit.count + 1)
        is_reached = reached < error and fit.count >= _FEWEST
        is_hopeless = not insist and number == _PATIENCE and needed > _TOO_FAR * fit.count
        if progress:
            progress(fit.count, fit.count if is_reached or is_hopeless else needed)
        if is_reached or is_hopeless:
            break
    shares_of = {name: total / fit.count for name, total in moves.items()}
    return BestPlay(honest_net + gain, squares / fit.count, shares_of, reached, fit.count)
