"""A sweep as a picture."""

from __future__ import annotations

from decimal import Decimal
from io import BytesIO
from math import isfinite
from textwrap import fill
from typing import TYPE_CHECKING

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from housepoker.analysis.simulation.result import Z_95

if TYPE_CHECKING:
    from housepoker.analysis.sweep.result import Sweep, SweepPoint

_GREEN, _GOLD, _RED, _GREY = "#0f5c45", "#b9852b", "#a8372f", "#66716c"
_SECOND_EDGES = {"long_run_house_edge": "In the long run", "house_edge_with_envy": "With envy"}
_MOST_MARKERS = 60


def render(sweep: Sweep, kind: str) -> bytes:
    image = BytesIO()
    # With no date and a fixed salt, the same sweep always gives the same file.
    with rc_context({"svg.hashsalt": "housepoker"}):
        metadata = {"Date": None} if kind == "svg" else None
        draw(sweep).savefig(image, format=kind, dpi=160, metadata=metadata)
    return image.getvalue()


def draw(sweep: Sweep) -> Figure:
    figure = Figure(figsize=(7.2, 4.4), layout="constrained")
    axes = _axes(figure, sweep)
    numbered = sorted(filter(_is_number, sweep.points), key=lambda point: float(point.value or 0))
    on_a_scale = len(numbered) > 1
    points = numbered if on_a_scale else list(sweep.points)
    places = [float(p.value or 0) if on_a_scale else n for n, p in enumerate(points)]
    if on_a_scale:
        _scale(axes, points)
    else:
        labels = [fill(point.label, 24) for point in points]
        axes.set_xticks(places, labels, parse_math=False, rotation=45 * (len(points) > 6))
        axes.set_xlim(-0.5, len(points) - 0.5)

    marker = "o" if len(points) <= _MOST_MARKERS or not on_a_scale else ""
    style = ("-" if on_a_scale else "") + marker
    edges = [point.house_edge for point in points]
    first = "At one meter" if "long_run_house_edge" in sweep.figures else "House edge"
    axes.plot(places, edges, style, color=_GREEN, markersize=4.5, label=first)
    for name, label in _SECOND_EDGES.items():
        if name in sweep.figures:
            second = [getattr(point, name) for point in points]
            axes.plot(places, second, style, color=_RED, markersize=4.5, label=label)
    errors = [Z_95 * (point.standard_error or 0) for point in points]
    if sweep.rounds and all(map(isfinite, errors)):
        low, high = ([e + s * r for e, r in zip(edges, errors, strict=True)] for s in (-1, 1))
        spread = axes.fill_between if on_a_scale else axes.vlines
        spread(
            places,
            low,
            high,
            color="#cfe3da",
            linewidth=0 if on_a_scale else 8,
            zorder=1,
            label="95% interval",
        )

    for place, point in zip(places, points, strict=True):
        if point.current:
            ring = (place, point.house_edge, "o")
            axes.plot(*ring, color=_GOLD, mfc="none", markersize=11, mew=1.6, label="These rules")
            break
    # A rule that is off has no place on the scale, so its edge is a level.
    if off := next((p for p in sweep.points if on_a_scale and not _is_number(p)), None):
        label = off.label.capitalize() + " (these rules)" * off.current
        axes.axhline(off.house_edge, color=_GOLD, linestyle="--", linewidth=1.2, label=label)
        for second in filter(None, (getattr(off, name) for name in _SECOND_EDGES)):
            axes.axhline(second, color=_RED, linestyle="--", linewidth=1.2)
    bottom, top = axes.get_ylim()
    if bottom < 0 < top:
        axes.axhline(0, color=_GREY, linewidth=0.8)
    figure.legend(loc="outside lower center", ncols=5, frameon=False, fontsize=9, labelcolor=_GREY)
    return figure


def _is_number(point: SweepPoint) -> bool:
    return isinstance(point.value, int | float | Decimal) and not isinstance(point.value, bool)


def _axes(figure: Figure, sweep: Sweep) -> Axes:
    axes = figure.add_subplot()
    # Names come from users' files, where a dollar sign is not mathematics.
    axes.set_title(fill(sweep.terms, 80), loc="left", fontsize=10.5, parse_math=False)
    axes.set_xlabel(sweep.key, color=_GREY, parse_math=False)
    axes.set_ylabel(f"House edge of the {sweep.wager} bet", color=_GREY)
    axes.tick_params(colors=_GREY, labelsize=9, length=0)
    axes.grid(color="#e6e8e3", linewidth=0.8)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes


def _scale(axes: Axes, points: list[SweepPoint]) -> None:
    if isinstance(points[0].value, float):
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        return
    whole = all(float(point.value or 0).is_integer() for point in points)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=whole, steps=[1, 2, 2.5, 5, 10]))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.12g}"))
