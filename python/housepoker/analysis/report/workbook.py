"""The PAR sheet as a workbook."""

from io import BytesIO
from math import sqrt
from statistics import NormalDist

import xlsxwriter

from housepoker.analysis.audit import WayAudit
from housepoker.analysis.exact.analysis import terms
from housepoker.analysis.exact.chart import UPCARDS, StrategyChart
from housepoker.analysis.report import live
from housepoker.analysis.report.cells import (
    COUNT,
    DECIMAL,
    GOLD,
    GREEN,
    MONEY,
    PERCENT,
    Book,
    Cell,
    Content,
    Sheet,
    editable,
)
from housepoker.analysis.report.sheet import BAND_ROUNDS, BANDS_NOTE, CONFIDENCES, ParSheet
from housepoker.money import to_decimal
from housepoker.rules import PaiGowRules, StudRules
from housepoker.rules.sections import span

_BOUND = "0.00%"
_CONFIDENCE = 0.95


def render_workbook(sheet: ParSheet) -> bytes:
    file = BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(file, options) as workbook:
        workbook.set_properties({"title": f"{sheet.rules.title}: PAR sheet"})
        book = Book(workbook)
        summary = Sheet(book, "Summary", (24, 18, 18, 18, 20, 14), sheet.rules.title)
        wagers = _wagers(book, sheet)
        _summary(summary, sheet, wagers)
        _bands(book, sheet, wagers[0])
        _liability(book, sheet)
        if sheet.analysis.chart:
            _strategy(book, sheet.analysis.chart)
        if sheet.audit:
            _audit(book, sheet.audit)
        _rules(book, sheet)
    return file.getvalue()


def _wagers(book: Book, sheet: ParSheet) -> list[live.Live]:
    analysis, rules = sheet.analysis, sheet.rules
    wagers = [live.main_sheet(book, analysis)]
    if isinstance(rules, StudRules):
        if analysis.jackpot and rules.jackpot:
            wagers.append(live.jackpot_sheet(book, analysis.jackpot, rules.jackpot, wagers[0]))
        if analysis.bonus and rules.bonus:
            wagers.append(live.side_bet_sheet(book, analysis.bonus, rules.bonus.paytable))
    if isinstance(rules, PaiGowRules):
        if analysis.fortune and rules.fortune:
            wagers.append(live.side_bet_sheet(book, analysis.fortune, rules.fortune.paytable))
            if analysis.fortune.envy:
                live.add_envy(wagers[-1], analysis.fortune.envy, rules.fortune)
        if analysis.insurance and rules.insurance:
            wagers.append(live.side_bet_sheet(book, analysis.insurance, rules.insurance.paytable))
    return wagers


def _summary(page: Sheet, sheet: ParSheet, wagers: list[live.Live]) -> None:
    page.note(f"PAR sheet. {sheet.rules.description}")
    page.head("Wager", *(f">{label}" for label, _, _ in live.FIGURES))
    for wager in wagers:
        name = "Jackpot, at its meter" if wager.returns is sheet.analysis.jackpot else None
        page.add(name or wager.sheet.name, *(wager.cell(n, style) for _, n, style in live.FIGURES))
    page.heading("As analysed")
    exact = ("House edge, exactly", str(sheet.analysis.house_edge_exact))
    for label, value in (*terms(sheet.analysis.play), exact):
        page.add(label, value, *[None] * 4)
    page.heading("Method")
    for paragraph in sheet.method:
        page.note(paragraph)
    page.note("A spreadsheet shows fifteen digits, so the last of a longer count may read as 0.")
    page.note(sheet.provenance)


def _bands(book: Book, sheet: ParSheet, main: live.Live) -> None:
    page = Sheet(book, "Bands", (20, *[14] * 6, 17), "Confidence bands")
    page.note(f"{BANDS_NOTE} They are for the prices analysed, and do not recalculate.")
    ends = (f">{level:.0%} {end}" for level in CONFIDENCES for end in ("low", "high"))
    page.head(">Rounds", *ends, ">House is behind")
    for band in sheet.bands:
        bounds = (Cell(bound, _BOUND) for pair in band.bounds for bound in pair)
        page.add(Cell(band.rounds, COUNT), *bounds, Cell(band.chance_of_loss, _BOUND))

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


def _liability(book: Book, sheet: ParSheet) -> None:
    page = Sheet(book, "Liability", (18, 14, 48, 16, 16), "Greatest liability")
    page.head("Wager", "Limits", "Outcome", ">Greatest win", ">One in")
    for line in sheet.liabilities:
        numbers = Cell(to_decimal(line.cents), MONEY), Cell(line.one_in, "#,##0.0")
        page.add(line.wager, span(line.limits), line.outcome, *numbers)
    page.row += 1
    for note in sheet.liability_notes:
        page.note(note)


def _strategy(book: Book, chart: StrategyChart) -> None:
    page = Sheet(book, "Strategy", (38, *[4] * len(UPCARDS)), "Strategy chart")
    page.note(f"Each hand against the dealer's upcard. {chart.legend}")
    page.add("Hand", *(Cell(upcard, look="upcard") for upcard in UPCARDS), look="head")
    page.worksheet.freeze_panes(page.row - 1, 1)
    page.worksheet.repeat_rows(page.row - 2)
    page.worksheet.set_portrait()
    for line in chart.lines:
        page.add(line.hand, *(Cell(c.letter, look=c.action) if c else None for c in line.cells))


def _audit(book: Book, audit: WayAudit) -> None:
    page = Sheet(book, "Audit", (46, 14, 12, 14, 12, 26, 26, 10), "House-way audit")
    page.note("What each rule costs a player who follows it, at the prices analysed.")
    for label, value in audit.summary():
        page.add(label, Cell(value))
    numbers = ">Hands", ">Fires", ">Set otherwise", ">Cost"
    page.head("Rule", *numbers, "  Dearest hand, by the way", "Best", ">Loses")
    first, end = page.row, page.row + len(audit.rules)
    for rule in audit.rules:
        example: list[Content] = [
            cell
            for hand in rule.examples
            for cell in (f"  {hand.first}", str(hand.second), Cell(hand.gain, DECIMAL))
        ]
        page.add(
            f"{rule.number}. {rule.name}",
            Cell(rule.hands, COUNT),
            Cell(rule.frequency, PERCENT, f"=B{page.row}/B${end}"),
            Cell(rule.misplayed, COUNT),
            Cell(rule.cost, PERCENT),
            *(example or [None] * 3),
        )
    totals = (
        (sum(rule.hands for rule in audit.rules), COUNT),
        (1, PERCENT),
        (audit.misplayed, COUNT),
        (audit.cost, PERCENT),
    )
    sums = (
        Cell(value, style, f"=SUM({column}{first}:{column}{end - 1})")
        for column, (value, style) in zip("BCDE", totals, strict=True)
    )
    page.add("All", *sums, look="total")
    bars = {"type": "data_bar", "bar_color": "#E2B457", "bar_solid": True}
    page.worksheet.conditional_format(f"E{first}:E{end - 1}", bars)


def _rules(book: Book, sheet: ParSheet) -> None:
    page = Sheet(book, "Rules", (76, 56))
    for section in sheet.sections:
        page.heading(section.title)
        page.note(" ".join(section.sentences))
        for view in section.tables:
            page.head(view.title or view.headings[-2], view.headings[-1])
            for *hand, pays in view.rows:
                page.add(". ".join(hand), pays)
