"""The look that all plots share."""

from contextlib import AbstractContextManager

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

GREEN, GOLD, RED, GREY = "#0f5c45", "#b9852b", "#a8372f", "#66716c"


def own_style() -> AbstractContextManager[None]:
    """Draw and save inside this, so that no matplotlibrc breaks a plot or changes its bytes."""
    # Names come from users' files, where a dollar sign is not mathematics.
    return style.context(["default", {"svg.hashsalt": "housepoker", "text.parse_math": False}])


def percent_axes(x: str, y: str, size: tuple[float, float]) -> Axes:
    """A new figure's axes, with percentages up the side."""
    axes = Figure(figsize=size, layout="constrained").add_subplot()
    axes.set_xlabel(x, color=GREY, fontsize=9)
    axes.set_ylabel(y, color=GREY, fontsize=9)
    axes.tick_params(colors=GREY, labelsize=8.5, length=0)
    axes.grid(color="#e6e8e3", linewidth=0.8)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes
