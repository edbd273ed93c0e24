"""A sweep of two rules as a picture."""

from collections.abc import Sequence
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize, TwoSlopeNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from housepoker.analysis.plotting import GOLD, GREEN, GREY, RED
from housepoker.analysis.sweep.point import SweepPoint

_PAPER = "#f7f6f0"
_MOST_WRITTEN = (18, 12)
"""The rows and columns up to which each cell has room for its figure."""
_MOST_TICKS = 14


def heat_map(figure: Figure, axes: Axes, grid: Sequence[Sequence[SweepPoint]], wager: str) -> None:
    """Laid out as the table is: the first rule's values run down, and the second's across."""
    edges = np.array([[point.house_edge for point in row] for row in grid])
    colours, scale = _colours(edges.min(), edges.max())
    axes.grid(visible=False)
    image = axes.imshow(edges, colours, scale, aspect="auto", interpolation="nearest")
    across = [point.by_label or "" for point in grid[0]]
    for axis, labels in ((axes.xaxis, across), (axes.yaxis, [row[0].label for row in grid])):
        step = -(-len(labels) // _MOST_TICKS)
        axis.set_ticks(range(0, len(labels), step), [fill(t, 16) for t in labels[::step]])
    if sum(map(len, across[:_MOST_TICKS])) > 70:
        axes.tick_params(axis="x", rotation=45)

    written = all(np.less_equal(edges.shape, _MOST_WRITTEN))
    # As many places as tell the cells apart.
    digits = 2 if np.ptp(edges) > 0.002 or len(across) > 9 else 4
    for (row, column), edge in np.ndenumerate(edges):
        if written:
            ink = "white" if sum(colours(scale(edge))[:3]) < 1.55 else "#1d2421"
            text = f"{edge:.{digits}%}".replace("-", "−")
            size = 8.5 if len(across) < 9 else 7
            axes.text(column, row, text, ha="center", va="center", color=ink, fontsize=size)
        if grid[row][column].current:
            corner = column - 0.5, row - 0.5
            own = Rectangle(corner, 1, 1, fill=False, ec=GOLD, lw=2.2, clip_on=False)
            axes.add_patch(own)
            figure.legend([own], ["These rules"], loc="outside lower center", frameon=False)

    bar = figure.colorbar(image, format=PercentFormatter(1), fraction=0.04, pad=0.02)
    at_meter = ", at one meter" * (grid[0][0].long_run_house_edge is not None)
    no_envy = ", before envy" * (grid[0][0].house_edge_with_envy is not None)
    bar.set_label(f"House edge of the {wager} bet{at_meter}{no_envy}", color=GREY, fontsize=9)
    bar.ax.set_yscale("linear")
    bar.ax.yaxis.set_major_formatter(PercentFormatter(1))
    bar.ax.tick_params(colors=GREY, labelsize=8.5, length=0)
    bar.ax.spines[:].set_visible(False)


def _colours(low: float, high: float) -> tuple[LinearSegmentedColormap, Normalize]:
    """Green where the house is ahead, and red where the player is."""
    if low < 0 < high:
        most = max(-low, high)
        both = LinearSegmentedColormap.from_list("edge", [RED, _PAPER, GREEN])
        stops = both(0.5 + np.array([low, 0, high]) / most / 2)
        return LinearSegmentedColormap.from_list("edge", stops), TwoSlopeNorm(0, low, high)
    ends = [RED, _PAPER] if low < 0 else [_PAPER, GREEN]
    margin = 0.0005 * (low == high)
    return LinearSegmentedColormap.from_list("edge", ends), Normalize(low - margin, high + margin)
