"""The page's plots, as SVG. They hold no text from a rule file."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter, StrMethodFormatter

from housepoker.analysis.bankroll.distribution import Walk, total
from housepoker.analysis.bankroll.ruin import deepest_loss
from housepoker.analysis.exact.analysis import Analysis
from housepoker.analysis.exact.progressive import ProgressiveReturns
from housepoker.analysis.plotting import GOLD, GREEN, GREY, RED, own_style, percent_axes
from housepoker.analysis.report.reporter import Curve
from housepoker.analysis.report.sheet import CONFIDENCES, ParSheet, bands
from housepoker.errors import InputError

_HALF, _WIDE = (5.2, 3.2), (10.4, 2.8)
_SESSION = 1_000
_WHOLE = "{x:,.0f}"


class Plot(NamedTuple):
    source: str
    """A data URI."""
    caption: str


def plots(sheet: ParSheet) -> dict[str, Plot]:
    """Those that apply to this game, by name."""
    analysis, drawn = sheet.analysis, {}
    with own_style():
        for name, draw in (("bands", _bands), ("session", _session), ("ruin", _ruin)):
            with suppress(InputError):
                drawn[name] = draw(analysis)
        if (bet := analysis.jackpot) and bet.break_even_meter and not bet.must_hit_return:
            drawn["jackpot"] = _jackpot(bet)
        if curve := sheet.reporter.curve(analysis):
            drawn["curve"] = _curve(curve)
    return drawn


def _axes(x: str, y: str, size: tuple[float, float] = _HALF) -> Axes:
    axes = percent_axes(x, y, size)
    axes.xaxis.set_major_formatter(StrMethodFormatter(_WHOLE))
    return axes


def _finish(axes: Axes, caption: str) -> Plot:
    axes.legend(frameon=False, fontsize=8.5, labelcolor=GREY)
    image = BytesIO()
    assert isinstance(axes.figure, Figure)
    # With no date, the same rules always give the same page.
    blank = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    axes.figure.savefig(image, format="svg", transparent=True, metadata=blank)
    return Plot(f"data:image/svg+xml;base64,{b64encode(image.getvalue()).decode()}", caption)


def _bands(analysis: Analysis) -> Plot:
    found = list(bands(analysis, tuple(round(10 ** (step / 4)) for step in range(8, 25))))
    if not found:
        raise InputError("no bands to draw")
    axes, rounds = _axes("Rounds", "House's win", _WIDE), [band.rounds for band in found]
    for place, level in reversed(list(enumerate(CONFIDENCES))):
        low, high = zip(*(band.bounds[place] for band in found), strict=True)
        colour = ("#8fbcab", "#b9d6ca", "#e0ede7")[place]
        axes.fill_between(rounds, low, high, color=colour, linewidth=0, label=f"{level:.0%}")
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.axhline(analysis.house_edge, color=GREEN, linewidth=1.6, label="House edge")
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(StrMethodFormatter(_WHOLE))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.margins(x=0)
    return _finish(axes, "The house's win closes in on its edge as rounds are played.")


def _session(analysis: Analysis) -> Plot:
    stake, spread = analysis.stake_cents, total(Walk.of_returns(analysis), _SESSION)
    low, high = spread.quantile(0.0005), spread.quantile(0.9995)
    # Bars a whole number of double stakes wide each catch as many points of the lattice.
    width = 2 * stake * max(round((high - low) / (100 * stake)), 1)
    edges = np.arange(low - width, high + 2 * width, width)
    axes = _axes(f"Player's result after {_SESSION:,} rounds, in stakes", "Share of sessions")
    shares = np.diff([spread.at_most(int(edge)) for edge in edges])
    middles = (edges[:-1] + width / 2) / stake
    axes.bar(middles, shares, 0.85 * width / stake, color=GREEN, label="Exact")
    normal = NormalDist(
        -analysis.house_edge * _SESSION, analysis.standard_deviation * _SESSION**0.5
    )
    if normal.stdev:
        curve = [normal.pdf(middle) * width / stake for middle in middles]
        axes.plot(middles, curve, color=GOLD, linewidth=1.6, label="Normal approximation")
    ahead = 1 - spread.at_most(0)
    return _finish(axes, f"After {_SESSION:,} rounds, {ahead:.1%} of players are ahead.")


def _ruin(analysis: Analysis) -> Plot:
    stake, walk = analysis.stake_cents, Walk.of_returns(analysis)
    losses = {rounds: deepest_loss(walk, rounds) for rounds in (100, 500, 2000)}
    spare = np.linspace(0, max(losses[2000].quantile(0.995) / stake, 1), 150)
    axes = _axes("Bankroll beyond what a round needs, in stakes", "Risk of ruin")
    for (rounds, loss), colour in zip(losses.items(), (GOLD, GREEN, RED), strict=True):
        risks = [1 - loss.at_most(round(stakes * stake)) for stakes in spare]
        axes.plot(spare, risks, color=colour, linewidth=1.6, label=f"{rounds:,} rounds")
    return _finish(axes, "The chance that a player cannot finish a session.")


def _jackpot(jackpot: ProgressiveReturns) -> Plot:
    even = float(jackpot.break_even_meter or 0)
    marks = list(_marks(jackpot, even))
    meters = np.array([0, 1.2 * max(meter for _, meter, _ in marks)])
    axes = _axes("Meter", "Return of the jackpot bet")
    axes.plot(meters, jackpot.fixed_return + jackpot.meter_return * meters, color=GREEN)
    for label, meter, colour in marks:
        returned = jackpot.fixed_return + jackpot.meter_return * meter
        axes.plot(meter, returned, "o", color=colour, label=f"{label}, {meter:,.0f}")
    axes.xaxis.set_major_locator(MaxNLocator(5))
    return _finish(axes, "The bet's return grows with the meter.")


def _marks(jackpot: ProgressiveReturns, even: float) -> Iterator[tuple[str, float, str]]:
    yield "Break-even", even, RED
    if jackpot.long_run.average_win is not None:
        yield "Average jackpot", float(jackpot.long_run.average_win), GOLD
    yield "As analysed", float(jackpot.meter), GREY


def _curve(curve: Curve) -> Plot:
    axes = _axes(curve.label, "House edge", _WIDE)
    axes.plot(list(curve.edges), list(curve.edges.values()), ".-", color=GREEN)
    axes.plot(curve.own, curve.edges[curve.own], "o", color=GOLD, label="These rules")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _finish(axes, curve.caption)
