"""A sweep as a picture."""

from collections.abc import Sequence
from decimal import Decimal
from io import BytesIO
from math import isfinite
from statistics import NormalDist
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from housepoker.analysis.plotting import GOLD, GREEN, GREY, RED, own_style, percent_axes
from housepoker.analysis.sweep.heat_map import heat_map
from housepoker.analysis.sweep.point import SweepPoint, figures_of

_SECOND_EDGES = {"long_run_house_edge": "In the long run", "house_edge_with_envy": "With envy"}
_MOST_MARKERS = 60


def render(figure: Figure, kind: str) -> bytes:
    image = BytesIO()
    with own_style():
        # With no date, the same sweep always gives the same file.
        metadata = {"Date": None} if kind == "svg" else None
        figure.savefig(image, format=kind, dpi=160, metadata=metadata)
    return image.getvalue()


def draw(
    grid: Sequence[Sequence[SweepPoint]], title: str, key: str, by: str | None, wager: str
) -> Figure:
    edge = f"House edge of the {wager} bet"
    with own_style():
        axes = percent_axes(by, key, (7.6, 5.2)) if by else percent_axes(key, edge, (7.2, 4.4))
        axes.set_title(fill(title, 80), loc="left", fontsize=10.5)
        figure = axes.figure
        assert isinstance(figure, Figure)
        if by:
            heat_map(figure, axes, grid, wager)
        else:
            _plot(axes, [point for (point,) in grid])
            figure.legend(
                loc="outside lower center", ncols=5, frameon=False, fontsize=9, labelcolor=GREY
            )
    return figure


def _plot(axes: Axes, swept: Sequence[SweepPoint]) -> None:
    figures = figures_of(swept)
    numbered = sorted(filter(_is_number, swept), key=lambda point: float(point.value or 0))
    on_a_scale = len(numbered) > 1
    points = numbered if on_a_scale else list(swept)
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
    first = "At one meter" if "long_run_house_edge" in figures else "House edge"
    axes.plot(places, edges, style, color=GREEN, markersize=4.5, label=first)
    for name, label in _SECOND_EDGES.items():
        if name in figures:
            second = [getattr(point, name) for point in points]
            axes.plot(places, second, style, color=RED, markersize=4.5, label=label)
    errors = [NormalDist().inv_cdf(0.975) * (point.standard_error or 0) for point in points]
    if "standard_error" in figures and all(map(isfinite, errors)):
        low, high = ([e + s * r for e, r in zip(edges, errors, strict=True)] for s in (-1, 1))
        spread, width = (axes.fill_between, 0) if on_a_scale else (axes.vlines, 8)
        spread(places, low, high, color="#cfe3da", linewidth=width, zorder=1, label="95% interval")

    for place, point in zip(places, points, strict=True):
        if point.current:
            ring = (place, point.house_edge, "o")
            axes.plot(*ring, color=GOLD, mfc="none", markersize=11, mew=1.6, label="These rules")
            break
    # A rule that is off has no place on the scale, so its edge is a level.
    if off := next((p for p in swept if on_a_scale and not _is_number(p)), None):
        label = off.label.capitalize() + " (these rules)" * off.current
        axes.axhline(off.house_edge, color=GOLD, linestyle="--", linewidth=1.2, label=label)
        for second in filter(None, (getattr(off, name) for name in _SECOND_EDGES)):
            axes.axhline(second, color=RED, linestyle="--", linewidth=1.2)
    bottom, top = axes.get_ylim()
    if bottom < 0 < top:
        axes.axhline(0, color=GREY, linewidth=0.8)


def _is_number(point: SweepPoint) -> bool:
    return isinstance(point.value, int | float | Decimal) and not isinstance(point.value, bool)


def _scale(axes: Axes, points: list[SweepPoint]) -> None:
    # A price that is not whole is a float too, but is labelled as odds.
    if all(isinstance(point.value, float) and ":" not in point.label for point in points):
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        return
    whole = all(float(point.value or 0).is_integer() for point in points)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=whole, steps=[1, 2, 2.5, 5, 10]))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.12g}"))
