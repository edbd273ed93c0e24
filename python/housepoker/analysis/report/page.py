"""The PAR sheet as one web page, which runs no script and loads nothing."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from housepoker.analysis.exact.returns import stakes
from housepoker.analysis.report.plots import plots
from housepoker.analysis.report.sheet import (
    BAND_ROUNDS,
    BANDS_NOTE,
    CONFIDENCES,
    DENOMINATORS,
    ParSheet,
)

_SHORT_LABEL = 16
"""A chart whose hands are named in no more characters than this fits three abreast."""


def render_page(sheet: ParSheet) -> bytes:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"as": _formatted, "stakes": stakes}
    analysis = sheet.analysis
    lines = analysis.chart.lines if analysis.chart else ()
    columns = 3 if all(len(line.hand) <= _SHORT_LABEL for line in lines) else 2
    height = max(-(-len(lines) // columns), 8)
    page = environment.get_template("page.html").render(
        sheet=sheet,
        analysis=analysis,
        terms=analysis.play.terms()[1:],
        plots=plots(sheet),
        chart=[lines[start : start + height] for start in range(0, len(lines), height)],
        chart_columns=columns,
        confidences=CONFIDENCES,
        denominators=DENOMINATORS,
        band_rounds=BAND_ROUNDS,
        bands_note=BANDS_NOTE,
    )
    return page.encode()


def _formatted(number: float, style: str) -> str:
    return format(number, style).replace("-", "−")
