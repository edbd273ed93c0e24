"""The PAR sheet as a workbook."""

from collections.abc import Iterable
from io import BytesIO
from math import sqrt
from statistics import NormalDist
from string import ascii_uppercase
from typing import Any

import xlsxwriter

from housepoker.analysis.exact.chart import StrategyChart
from housepoker.analysis.report.cells import (
    COUNT,
    DECIMAL,
    GOLD,
    GREEN,
    OUTDATED,
    PERCENT,
    Book,
    Cell,
    Content,
    Sheet,
    editable,
)
from housepoker.analysis.report.reporter import Column, Topic
from housepoker.analysis.report.sheet import (
    BAND_ROUNDS,
    BANDS_NOTE,
    CONFIDENCES,
    DENOMINATORS,
    Band,
    ParSheet,
)
from housepoker.analysis.report.wager_sheets import FIGURES, Live, wager_sheets
from housepoker.cards import format_cards

_BOUND = "0.00%"
_CONFIDENCE = 0.95
_BAND_WIDTHS = (20, *[14] * 6, 17)


def render_workbook(sheet: ParSheet) -> bytes:
    file = BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(file, options) as workbook:
        author = dict(sheet.particulars).get("Author", "")
        workbook.set_properties({"title": f"{sheet.rules.title}: PAR sheet", "author": author})
        book = Book(workbook)
        summary = Sheet(book, "Summary", (24, 18, 18, 18, 20, 14, 18, 18, 18), sheet.rules.title)
        wagers = list(wager_sheets(book, sheet))
        main = list(wagers[0].sheet.unchanged.values())
        _summary(summary, sheet, wagers, main)
        inputs = [test for each in wagers for test in each.sheet.unchanged.values()]
        _topic(book, sheet.changes, [])
        _topic(book, sheet.stakes, inputs)
        _bands(book, sheet, wagers[0])
        if wagers[1:]:
            _side_bands(book, sheet, wagers)
        _topic(book, sheet.liability, inputs)
        _topic(book, sheet.protection, main)
        _topic(book, sheet.confirmation, inputs)
        if sheet.analysis.chart:
            _strategy(book, sheet.analysis.chart, main)
        _topic(book, sheet.audit, main)
        _rules(book, sheet)
    return file.getvalue()


def _summary(page: Sheet, sheet: ParSheet, wagers: list[Live], main: list[str]) -> None:
    page.note(f"PAR sheet. {sheet.rules.description}")
    for label, value in sheet.particulars:
        page.add(label, value, *[None] * 7)
    indexes = (f">Volatility index, {level:.0%}" for level in CONFIDENCES)
    page.head("Wager", *(f">{label}" for label, _, _ in FIGURES), *indexes)
    for wager, row in zip(wagers, sheet.volatility.rows, strict=True):
        name = wager.sheet.name + ", at its meter" * (wager.returns is sheet.analysis.jackpot)
        name += ", simulated" * (wager.returns.house_edge_exact is None)
        deviation = f"E{page.row}"
        formula = f"=IF(ISNUMBER({deviation}),NORMSINV({{}})*{deviation},{deviation})"
        volatility = (
            Cell(index, DECIMAL, formula.format((1 + level) / 2))
            for level, index in zip(CONFIDENCES, row[3:], strict=True)
        )
        page.add(name, *(wager.cell(n, style) for _, n, style in FIGURES), *volatility)
    page.note(" ".join(f"{label}: {DENOMINATORS[n].lower()}." for label, n, _ in FIGURES))
    page.note(
        f"A side bet's figures are per its own stake, and before envy. {sheet.volatility.notes[0]}"
    )
    page.heading("As analysed")
    for label, value in sheet.analysis.play.terms():
        page.add(label, value, *[None] * 7)
    with page.only_while(main):
        page.add("House edge, exactly", Cell(str(sheet.analysis.house_edge_exact), look="plain"))
    for label, text in sheet.conditions:
        page.note(f"{label}. {text}")
    for note in sheet.analysis.notes:
        page.note(note)
    page.heading("Method, as analysed")
    for paragraph in sheet.method:
        page.note(paragraph)
    page.note(f"A figure that no formula can follow reads '{OUTDATED}' once its inputs change.")
    page.note("A spreadsheet shows fifteen digits, so the last of a longer count may read as 0.")
    page.note(sheet.provenance)


def _band_table(page: Sheet, bands: Iterable[Band], wager: Live) -> None:
    ends = (f">{level:.0%} {end}" for level in CONFIDENCES for end in ("low", "high"))
    page.head(">Rounds", *ends, ">House is behind")
    with page.only_while(wager.sheet.unchanged.values()):
        for band in bands:
            bounds = (Cell(bound, _BOUND) for pair in band.bounds for bound in pair)
            page.add(
                Cell(band.rounds, COUNT, look="label"), *bounds, Cell(band.chance_of_loss, _BOUND)
            )


def _side_bands(book: Book, sheet: ParSheet, wagers: list[Live]) -> None:
    page = Sheet(book, "Side bands", _BAND_WIDTHS, "Confidence bands of the side bets")
    page.note(BANDS_NOTE)
    for (title, bands), wager in zip(sheet.bands[1:], wagers[1:], strict=True):
        page.heading(title)
        _band_table(page, bands, wager)


def _bands(book: Book, sheet: ParSheet, main: Live) -> None:
    page = Sheet(book, "Bands", _BAND_WIDTHS, "Confidence bands of the main bet")
    page.note(BANDS_NOTE)
    _band_table(page, sheet.bands[0][1], main)
    page.heading("By the normal approximation, live")
    level = page.fact("Confidence", editable(_CONFIDENCE, "0.0%"))
    edge = page.fact("House edge", main.cell("house_edge", PERCENT))
    deviation = page.fact("Standard deviation", main.cell("standard_deviation", DECIMAL))
    width = NormalDist().inv_cdf((1 + _CONFIDENCE) / 2) * main.returns.standard_deviation
    formula = f"=NORMSINV((1+{level})/2)*{deviation}"
    index = page.fact("Volatility index", Cell(width, DECIMAL, formula))
    page.head(">Rounds", ">Low", ">House edge", ">High")
    first, mean = page.row - 1, main.returns.house_edge
    for rounds in BAND_ROUNDS:
        margin, formula = width / sqrt(rounds), f"{index}/SQRT(A{page.row})"
        page.add(
            editable(rounds, COUNT),
            Cell(mean - margin, _BOUND, f"={edge}-{formula}"),
            Cell(mean, _BOUND, f"={edge}"),
            Cell(mean + margin, _BOUND, f"={edge}+{formula}"),
        )
    _plot_bands(page, first, page.row - 2)


def _plot_bands(page: Sheet, first: int, last: int) -> None:
    plot = page.book.workbook.add_chart({"type": "line"})
    for column, colour in ((3, GOLD), (2, GREEN), (1, GOLD)):
        plot.add_series(
            {
                "name": [page.name, first - 1, column],
                "categories": [page.name, first, 0, last, 0],
                "values": [page.name, first, column, last, column],
                "line": {"color": colour, "width": 2},
            }
        )
    faint = {"visible": True, "line": {"color": "#E1E4DE"}}
    plot.set_title({"none": True})
    plot.set_x_axis({"name": "Rounds", "label_position": "low", "position_axis": "on_tick"})
    plot.set_y_axis({"name": "House's win", "num_format": "0%", "major_gridlines": faint})
    plot.set_chartarea({"border": {"none": True}})
    plot.set_size({"width": 860, "height": 300})
    page.worksheet.insert_chart(page.row, 0, plot)
    page.worksheet.fit_to_pages(1, 1)


def _strategy(book: Book, chart: StrategyChart, inputs: list[str]) -> None:
    page = Sheet(book, "Strategy", (52, *[4] * len(chart.columns)), "Strategy chart")
    with page.only_while(inputs):
        page.note(f"Each hand against {chart.against}. {chart.legend}")
    page.add("Hand", *(Cell(column, look="column") for column in chart.columns), look="head")
    page.worksheet.freeze_panes(page.row - 1, 1)
    page.worksheet.repeat_rows(page.row - 2)
    page.worksheet.set_portrait()
    for line in chart.lines:
        page.add(line.hand, *(Cell(c.letter, look=c.tone) if c else None for c in line.cells))


def _topic(book: Book, topic: Topic | None, inputs: list[str]) -> None:
    if topic is None:
        return
    columns = topic.columns
    rows = [[_cell(*pair) for pair in zip(columns, row, strict=True)] for row in topic.rows]
    texts = ([text for row in rows if isinstance(text := row[n], str)] for n in range(len(columns)))
    widths = [min(max([14, *map(len, column)]) + 3, 80) for column in texts]
    page = Sheet(book, topic.name, widths, topic.title)
    with page.only_while(inputs):
        for note in topic.notes:
            page.note(note)
        for label, value in topic.facts:
            page.add(label, Cell(value, look="plain") if value[0].isdigit() else value)
        if not rows:
            return
        page.head(*(">" * bool(column.style) + column.heading for column in columns))
        first, last = page.row, [page.add(*row) for row in rows][-1]
        totals: list[Content] = []
        for number, column in enumerate(columns):
            cells = f"{ascii_uppercase[number]}{first}:{ascii_uppercase[number]}{last}"
            total = sum(row[number] for row in topic.rows) if column.summed else None
            totals.append(None if total is None else Cell(total, _style(column), f"=SUM({cells})"))
            if column.bars:
                bars = {"type": "data_bar", "bar_color": "#E2B457", "bar_solid": True}
                page.worksheet.conditional_format(cells, bars)
        if any(totals):
            page.add("All", *totals[1:], look="total")


def _cell(column: Column, value: Any) -> Content:
    if column.style:
        return Cell(value, _style(column))
    return f"  {' / '.join(map(format_cards, value))}" if isinstance(value, tuple) else value


def _style(column: Column) -> str:
    """A spreadsheet's spelling of a Python format."""
    style = column.style or ""
    places = int(style.partition(".")[2][:-1] or 0)
    return "#,##0" + f".{'0' * places}" * bool(places) + "%" * style.endswith("%")


def _rules(book: Book, sheet: ParSheet) -> None:
    page = Sheet(book, "Rules", (76, 56), "Rules, as analysed")
    for section in sheet.sections:
        page.heading(section.title)
        page.note(" ".join(section.sentences))
        for view in section.tables:
            page.head(view.title or view.headings[-2], view.headings[-1])
            for *hand, pays in view.rows:
                page.add(". ".join(hand), pays)
