"""The page's plots, as SVG. They hold no text from a rule file."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from io import BytesIO
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter, StrMethodFormatter

from housepoker.analysis.bankroll import walk_of
from housepoker.analysis.exact.analysis import Analysis
from housepoker.analysis.exact.main_bet import price_pai_gow
from housepoker.analysis.exact.returns import figures
from housepoker.analysis.jackpot import JackpotBet
from housepoker.analysis.report.sheet import CONFIDENCES, bands
from housepoker.analysis.ruin import deepest_loss
from housepoker.analysis.walk import total
from housepoker.errors import InputError
from housepoker.rules import PaiGowRules

GREEN, GOLD, RED, GREY = "#0f5c45", "#b9852b", "#a8372f", "#66716c"
_HALF, _WIDE = (5.2, 3.2), (10.4, 2.8)
_SESSION = 1_000
_WHOLE = "{x:,.0f}"


class Plot(NamedTuple):
    source: str
    """A data URI."""
    caption: str


def plots(analysis: Analysis) -> dict[str, Plot]:
    """Those that apply to this game, by name."""
    drawn = {}
    for name, draw in (("bands", _bands), ("session", _session), ("ruin", _ruin)):
        with suppress(InputError):
            drawn[name] = draw(analysis)
    if analysis.jackpot and analysis.jackpot.break_even_meter:
        drawn["jackpot"] = _jackpot(analysis.jackpot)
    if isinstance(analysis.play.rules, PaiGowRules):
        drawn["commission"] = _commission(analysis, analysis.play.rules)
    return drawn


def _axes(x: str, y: str, size: tuple[float, float] = _HALF) -> Axes:
    axes = Figure(figsize=size, layout="constrained").add_subplot()
    axes.set_xlabel(x, color=GREY, fontsize=9)
    axes.set_ylabel(y, color=GREY, fontsize=9)
    axes.tick_params(colors=GREY, labelsize=8.5, length=0)
    axes.grid(color="#e6e8e3", linewidth=0.8)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    axes.xaxis.set_major_formatter(StrMethodFormatter(_WHOLE))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes


def _finish(axes: Axes, caption: str) -> Plot:
    axes.legend(frameon=False, fontsize=8.5, labelcolor=GREY)
    image = BytesIO()
    assert isinstance(axes.figure, Figure)
    # With no date and a fixed salt, the same rules always give the same page.
    with rc_context({"svg.hashsalt": "housepoker", "svg.fonttype": "path"}):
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
    stake, spread = analysis.stake_cents, total(walk_of(analysis), _SESSION)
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
    stake, walk = analysis.stake_cents, walk_of(analysis)
    losses = {rounds: deepest_loss(walk, rounds) for rounds in (100, 500, 2000)}
    spare = np.linspace(0, max(losses[2000].quantile(0.995) / stake, 1), 150)
    axes = _axes("Bankroll beyond what a round needs, in stakes", "Risk of ruin")
    for (rounds, loss), colour in zip(losses.items(), (GOLD, GREEN, RED), strict=True):
        risks = [1 - loss.at_most(round(stakes * stake)) for stakes in spare]
        axes.plot(spare, risks, color=colour, linewidth=1.6, label=f"{rounds:,} rounds")
    return _finish(axes, "The chance that a player cannot finish a session.")


def _jackpot(jackpot: JackpotBet) -> Plot:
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


def _marks(jackpot: JackpotBet, even: float) -> Iterator[tuple[str, float, str]]:
    yield "Break-even", even, RED
    if jackpot.long_run.average_win is not None:
        yield "Average jackpot", float(jackpot.long_run.average_win), GOLD
    yield "As analysed", float(jackpot.meter), GREY


def _commission(analysis: Analysis, rules: PaiGowRules) -> Plot:
    wins, pushes, losses = analysis.outcomes.values()
    rates = sorted({rules.commission, *(Fraction(percent, 100) for percent in range(11))})
    edges = []
    for rate in rates:
        play = replace(analysis.play, rules=replace(rules, commission=rate))
        lines = price_pai_gow(play, (wins, pushes, losses))
        edges.append(figures(lines, play.ante_cents)["house_edge"])
    axes = _axes("Commission", "House edge", _WIDE)
    axes.plot([float(rate) for rate in rates], edges, ".-", color=GREEN)
    axes.plot(float(rules.commission), analysis.house_edge, "o", color=GOLD, label="These rules")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _finish(axes, "The edge at other commissions, with every hand set as it is here.")
