"""How far a balance falls on the way: the distribution of a session's deepest loss.

A player is ruined if that loss passes what the bankroll can spare, so one distribution answers
for every bankroll.
"""

from dataclasses import replace
from math import ceil, comb, exp, expm1, log

import numpy as np

from housepoker.analysis.bankroll.distribution import (
    MAX_POINTS,
    NEGLIGIBLE,
    Floats,
    Spread,
    Walk,
    total,
    transform_size,
)

_WORK = 400_000_000
"""The multiplications that the recursion may take."""
_SHORT = 2_000
"""Sessions up to this long are not smooth enough in their length for the transform."""
_LONG = 30_000
_SHORT_AND_SMOOTH = 200
"""The same for a walk of many steps."""
_CONVOLUTION_POINTS = 40_000
_TRANSFORM_POINTS = 1 << 18
_DAMPING = 18.4
"""Inverting a generating function leaves an error of e to the minus this."""
_TERMS, _AVERAGED = 28, 12


def deepest_loss(walk: Walk, rounds: int) -> Spread:
    """The greatest loss, from the starting balance, after any of `rounds`."""
    losses = walk.mirrored()
    depth = losses.reach(rounds, on_the_way=True) + 1
    affordable = _WORK // (rounds * len(walk.steps))
    if not walk.exact:
        # Such a walk has many steps, and some far apart. Any gain past the depth is as good.
        losses = replace(losses, steps=np.maximum(losses.steps, -depth))
        walk = losses.mirrored()
        if rounds <= _SHORT_AND_SMOOTH:
            return by_convolution(losses.within(depth, _CONVOLUTION_POINTS), rounds)
    elif rounds <= _SHORT or (rounds <= _LONG and depth <= affordable):
        return by_recursion(losses.within(depth, affordable), rounds)

    # Once the drift has told, the deepest point lies near one end of the session.
    decay = -min(walk.cumulants[1].min(), losses.cumulants[1].min())
    telling = ceil(-log(NEGLIGIBLE) / decay) if decay > 0 else rounds
    late = min(rounds, max(telling, _SHORT))
    if late == rounds or walk.mean > 0:
        return by_transform(losses, late)
    losses = losses.within(losses.span(rounds - late), MAX_POINTS * 7 // 8)
    return _add(total(losses, rounds - late), by_transform(losses, late))


def by_recursion(losses: Walk, rounds: int) -> Spread:
    """Lindley's recursion: the deepest loss is the first round's plus the rest's, or nothing."""
    size = losses.reach(rounds, on_the_way=True) + 1
    chances, used = np.zeros(size), 1
    chances[0] = 1
    for _ in range(rounds):
        before = chances[:used].copy()
        chances[:used] = 0
        for step, chance in zip(losses.steps.tolist(), losses.chances.tolist(), strict=True):
            if step < 0:
                chances[0] += chance * before[:-step].sum()
                chances[: max(used + step, 0)] += chance * before[-step:]
            elif step < size:
                chances[step : step + used] += chance * before[: size - step]
        used = min(used + max(int(losses.steps.max()), 0), size)
    return Spread(losses.unit, 0, chances, losses.exact)


def by_convolution(losses: Walk, rounds: int) -> Spread:
    """The same recursion, with each round's sum made by a Fourier transform."""
    size = losses.reach(rounds, on_the_way=True) + 1
    steps = np.clip(losses.steps, -size, size)
    gain = max(-int(steps.min()), 0)
    circle = transform_size(gain + size + max(int(steps.max()), 0))
    round_ = np.fft.rfft(np.bincount(steps + gain, losses.chances, circle))
    chances = np.ones(1)
    for _ in range(rounds):
        summed = np.fft.irfft(np.fft.rfft(chances, circle) * round_, circle)
        chances = summed[gain : gain + size]
        chances[0] += summed[:gain].sum()
    return Spread(losses.unit, 0, chances, False)


def by_transform(losses: Walk, rounds: int) -> Spread:
    """Spitzer's identity gives the generating function over all lengths of session.

    Abate and Whitt's alternating series, with Euler's averaging, takes one length out of it.
    """
    killing = _DAMPING / (2 * rounds)
    losses = losses.within(sum(_tails(losses, killing)), _TRANSFORM_POINTS)
    depth, height = _tails(losses, killing)
    size = transform_size(depth + height)
    round_ = np.fft.fft(losses.wrapped(size))
    series = np.zeros(size, dtype=np.complex128)
    for term in range(_TERMS + _AVERAGED + 1):
        z = np.exp(complex(-killing, np.pi * term / rounds))
        ladder = np.fft.ifft(-np.log(1 - z * round_))
        ladder[0] = ladder[depth:] = 0
        kept = sum(comb(_AVERAGED, n) for n in range(max(term - _TERMS, 0), _AVERAGED + 1))
        weight = (-1) ** term * kept / 2**_AVERAGED / (1 if term else 2)
        series += weight / (1 - z) * np.exp(np.fft.fft(ladder) - ladder.sum())
    chances = np.fft.ifft(series).real[:depth] * exp(_DAMPING / 2) / rounds
    return Spread(losses.unit, 0, chances, False)


def _tails(losses: Walk, killing: float) -> tuple[int, int]:
    """How far the walk strays either way, if it is stopped at this rate."""

    def tail(walk: Walk) -> int:
        tilts, cumulants = walk.cumulants
        return ceil(-log(NEGLIGIBLE) / float(tilts[cumulants < killing].max())) + 2

    return tail(losses), tail(losses.mirrored())


def _add(wide: Spread, narrow: Spread) -> Spread:
    """The sum of two independent amounts, on the lattice of the first."""
    places = np.arange(len(narrow.chances)) * float(narrow.unit / wide.unit)
    moved = np.bincount(np.rint(places).astype(np.int64), narrow.chances)
    points = len(wide.chances) + len(moved) - 1
    size = transform_size(points)
    chances = np.fft.irfft(np.fft.rfft(wide.chances, size) * np.fft.rfft(moved, size), size)
    return replace(wide, chances=chances[:points], exact=False)


def endless_risk(walk: Walk, spare_cents: int) -> float:
    """The chance of ever losing more than `spare_cents`, in a game that favours the player.

    By the Wiener-Hopf factorisation, the deepest loss is a geometric variable, whose rate is
    Lundberg's exponent, plus a short correction for the last step's overshoot.
    """
    if walk.steps.min() >= 0:
        return 0.0
    losses = walk.within(float(np.ptp(walk.steps)), _TRANSFORM_POINTS // 4).mirrored()
    rate = _lundberg(losses)
    size = min(transform_size(max(4096 * int(np.ptp(losses.steps)), 1 << 14)), 1 << 20)
    # Half a step round the circle, the two roots that are divided out are never met.
    angles = -2j * np.pi * (np.fft.fftfreq(size) + 0.5 / size)
    twist: Floats = np.exp(1j * np.pi * np.arange(size) / size)
    stopped = -sum(
        chance * np.expm1(angles * step)
        for step, chance in zip(losses.steps, losses.chances, strict=True)
    )
    smooth = np.log(stopped) - np.log(-np.expm1(-angles)) - np.log(-np.expm1(angles - rate))
    ladder = -np.fft.ifft(smooth) * twist
    ladder[0] = ladder[size // 2 :] = 0
    correction = (np.fft.ifft(np.exp(np.fft.fft(ladder / twist) - ladder.sum())) * twist).real
    beyond = np.maximum(float(spare_cents // losses.unit + 1) - np.arange(size), 0)
    return float(np.clip(correction @ np.exp(-rate * beyond), 0, 1))


def _lundberg(losses: Walk) -> float:
    """The positive rate at which the mean of ``exp(rate * loss)`` is 1."""
    moves = list(zip(losses.steps.tolist(), losses.chances.tolist(), strict=True))
    worst, chance = max(moves)
    low, high = 0.0, -log(chance) / worst
    for _ in range(200):
        rate = (low + high) / 2
        if sum(chance * expm1(rate * step) for step, chance in moves) < 0:
            low = rate
        else:
            high = rate
    return float(high)
