"""The workbook's sheets that recalculate: one for each wager.

Their formulas restate the payouts so that a reader can change a price. Each cell's cached value
comes from the analysis, and the tests hold the two together.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from housepoker.analysis.exact.line_counts import LineCounts
from housepoker.analysis.exact.progressive import ProgressiveReturns
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.exact.side_bets import Envy, SideBetReturns
from housepoker.analysis.report.cells import (
    CHANCE,
    COUNT,
    DECIMAL,
    MONEY,
    PERCENT,
    RETURN,
    Book,
    Cell,
    Sheet,
    won,
)
from housepoker.analysis.report.sheet import ParSheet
from housepoker.games.side_bets import SideBet, best_line
from housepoker.money import to_decimal
from housepoker.rules.schema import JACKPOT
from housepoker.rules.side_bets import LOSS

_WIDTHS = (44, 24, 14, 14, 14, 17, 14)
_LONGEST_NAME = 31
_OTHER_SHEETS = (
    *("Summary", "Main bet", "Changes", "Stakes", "Bands", "Side bands", "Liability"),
    *("Protection", "Simulation", "Strategy", "Audit", "Rules", "History"),
)
_INPUTS = "Change a shaded cell and the figures follow. The counts stay those of "
FIGURES = (
    ("House edge", "house_edge", PERCENT),
    ("Element of risk", "element_of_risk", PERCENT),
    ("Return to player", "return_to_player", PERCENT),
    ("Standard deviation", "standard_deviation", DECIMAL),
    ("Hit rate", "hit_rate", PERCENT),
)


class Live(NamedTuple):
    """A wager's sheet, and where other formulas find its figures."""

    sheet: Sheet
    returns: Returns
    stake: str
    figures: dict[str, str]
    chances: dict[str, str]

    def cell(self, figure: str, style: str) -> Cell:
        address = self.sheet.outside(self.figures[figure])
        return Cell(getattr(self.returns, figure), style, f"={address}")


def _return_table(sheet: Sheet, returns: Returns, stake: str, nets: Sequence[str]) -> Live:
    """`nets` are the formulas, in money, of the lines of the return table."""
    amounts = ">Net", ">Net, stakes", ">Stakes wagered"
    sheet.head("Outcome", ">Combinations", ">Probability", *amounts, ">Return")
    sheet.worksheet.fit_to_pages(1, 1)
    first, last = sheet.row, sheet.row + len(nets) - 1
    chances = {}
    for line, net in zip(returns.return_table, nets, strict=True):
        row = sheet.row
        chances[line.outcome] = f"$C${row}"
        sheet.add(
            line.label,
            Cell(line.combinations, COUNT),
            Cell(line.probability, CHANCE, f"=B{row}/B${last + 1}"),
            Cell(line.net, MONEY, f"={net}"),
            Cell(line.pays, DECIMAL, f"=D{row}/{stake}"),
            Cell(float(100 * line.wagered / returns.stake_cents), MONEY),
            Cell(line.contribution, RETURN, f"=C{row}*E{row}"),
        )
    b, c, e, f, g = (f"{column}{first}:{column}{last}" for column in "BCEFG")
    end = sheet.add(
        "All",
        Cell(returns.combinations, COUNT, f"=SUM({b})"),
        Cell(1, CHANCE, f"=SUM({c})"),
        None,
        None,
        Cell(returns.average_wager, DECIMAL, f"=SUMPRODUCT({c},{f})"),
        Cell(-returns.house_edge, RETURN, f"=SUM({g})"),
        look="total",
    )
    sheet.row += 1
    formulas = (
        f"=-G{end}",
        f"=-G{end}/F{end}",
        f"=1+G{end}/F{end}",
        f"=SQRT(SUMPRODUCT({c},({e}-G{end})^2))",
        f'=SUMIF({e},">0",{c})',
    )
    figures = {
        name: sheet.fact(label, Cell(getattr(returns, name), style, formula))
        for (label, name, style), formula in zip(FIGURES, formulas, strict=True)
    }
    return Live(sheet, returns, stake, figures | {"average_wager": f"$F${end}"}, chances)


def wager_sheets(book: Book, par: ParSheet) -> Iterator[Live]:
    """The main bet's first."""
    analysis, sheet = par.analysis, Sheet(book, "Main bet", _WIDTHS)
    sheet.note(f"{_INPUTS}the strategy analysed; at other prices, best play may differ.")
    main = _return_table(sheet, analysis, *par.reporter.formulas(sheet, analysis.return_table))
    yield main
    taken = {*map(str.casefold, _OTHER_SHEETS)}
    for number, returns in enumerate(analysis.side_bets, 1):
        # A worksheet's name cannot hold every character that a title can.
        name = " ".join(re.sub(r"[\[\]:*?/\\'=]", " ", returns.bet.title).split())
        name = "Jackpot" if returns.name == JACKPOT else name
        if len(name) > _LONGEST_NAME or name.casefold() in taken or not name:
            name = f"{name[: _LONGEST_NAME - 6]} ({number})".strip()
        taken.add(name.casefold())
        yield _side_bet_sheet(Sheet(book, name, _WIDTHS, returns.title), returns, main)


def _same_lines_pay(
    counts: LineCounts, best: Callable[[frozenset[str]], str | None], worth: Mapping[str, str]
) -> list[str]:
    """Tests that a hand which fits several lines is still counted under the one that pays most."""
    tests = {
        f"{worth[paid]}>={worth[other]}"
        for held in counts.sets
        if (paid := best(held))
        for other in (worth.keys() & held) - {paid}
    }
    return sorted(tests)


def _add_envy(live: Live, envy: Envy, bet: SideBet, counts: LineCounts) -> None:
    sheet, stake = live.sheet, live.stake
    sheet.heading("Envy")
    seats = sheet.input("Other seats", envy.other_seats, COUNT)
    least = sheet.amount("Least stake that earns it", bet.envy_threshold_cents)
    amounts = {line: float(to_decimal(cents)) for line, cents in bet.envy_cents.items()}
    prizes = sheet.prices("Envy pays", amounts, MONEY, bet.label)
    worth = {line: sheet.outside(prize) for line, prize in prizes.items()}
    with sheet.only_while(_same_lines_pay(counts, partial(best_line, bet.envy_cents), worth)):
        sheet.head("Another seat holds", ">Combinations", ">Probability")
        terms = []
        for line in envy.lines:
            chance = Cell(line.probability, CHANCE, f"=B{sheet.row}/{live.returns.combinations}")
            row = sheet.add(line.label, Cell(line.combinations, COUNT), chance)
            terms.append(f"C{row}*{prizes[line.outcome]}")
        sheet.row += 1
        formula = f"=IF({stake}>={least},({'+'.join(terms)})/{stake},0)"
        each = sheet.fact(
            "Return for each other seat", Cell(envy.return_per_seat, PERCENT, formula)
        )
        formula = f"={live.figures['house_edge']}-{seats}*{each}"
        sheet.fact("House edge with envy", Cell(envy.house_edge, PERCENT, formula))


def _side_bet_sheet(sheet: Sheet, returns: SideBetReturns, main: Live) -> Live:
    bet = returns.bet
    sheet.note(f"{_INPUTS}these prices: a hand that fits several lines counts for the highest.")
    for note in returns.notes:
        sheet.note(note)
    stake, meter = sheet.amount("Stake", returns.stake_cents), ""
    if (rules := bet.rules.meter) and isinstance(returns, ProgressiveReturns):
        meter = sheet.input("Meter", returns.meter, MONEY)
        sheet.amount("Seed", rules.seed_cents)
        sheet.input("Contribution", float(rules.contribution), "0.00%")
    lines = bet.lines.items()
    portions = {name: float(line.share) for name, line in lines if line.share}
    sums = {name: line.prize_cents / 100 for name, line in lines if line.prize_cents is not None}
    shares = sheet.prices("Share of the meter", portions, "0.00%", bet.label)
    fixed = sheet.prices("Fixed prize", sums, MONEY, bet.label)
    odds = sheet.odds("Pays, to 1", bet.paytable, bet.label)
    handed = fixed | {line: f"({won(stake, price)}+{stake})" for line, price in odds.items()}
    prizes = {line: f"ROUNDDOWN(ROUND({share}*{meter},9),2)" for line, share in shares.items()}
    prizes |= handed | {LOSS: "0"}
    worth = {line: f"{sheet.outside(share)}*1E+99" for line, share in shares.items()}
    worth |= {line: f"{sheet.outside(cell)}/{sheet.outside(stake)}" for line, cell in fixed.items()}
    worth |= {line: f"{sheet.outside(price)}+1" for line, price in odds.items()}
    best = partial(bet.best, stake_cents=returns.stake_cents)
    with sheet.only_while(_same_lines_pay(returns.counts, best, worth)):
        nets = [f"{prizes[line.outcome]}-{stake}" for line in returns.return_table]
        live = _return_table(sheet, returns, stake, nets)
        if isinstance(returns, ProgressiveReturns):
            _add_meter(live, returns, shares, handed, main, meter)
        if returns.envy:
            _add_envy(live, returns.envy, bet, returns.counts)
    return live


def _add_meter(
    live: Live,
    bet: ProgressiveReturns,
    shares: dict[str, str],
    handed: dict[str, str],
    main: Live,
    meter: str,
) -> None:
    sheet, stake, run = live.sheet, live.stake, bet.long_run

    def weighed(cells: dict[str, str]) -> str:
        used = (f"{live.chances[n]}*{cell}" for n, cell in cells.items() if n in live.chances)
        return f"({'+'.join(used) or 0})"

    def fact(label: str, value: float | Decimal | None, style: str, formula: str = "") -> str:
        cell = Cell("none" if value is None else value, style, f"={formula}" if formula else None)
        return sheet.fact(label, cell)

    sheet.heading("The meter")
    drain = weighed(shares)
    base = fact("Fixed prizes return", bet.fixed_return, PERCENT, f"{weighed(handed)}/{stake}")
    formula = f'IF({drain}>0,ROUND(MAX(1-{base},0)*{stake}/{drain},2),"none")'
    if not bet.ceiling:
        fact("Break-even meter", bet.break_even_meter, MONEY, formula)
    # The long run does not depend on where the meter stands.
    with sheet.only_while(test for cell, test in sheet.unchanged.items() if cell != meter):
        if bet.ceiling:
            fact("Break-even meter", bet.break_even_meter, MONEY)
        fact("Cycle, in bets", run.cycle, COUNT)
        fact("Cost of restarts", run.restart_cost, PERCENT)
        fact("Cost of top-ups (numerical)", run.top_up_cost, PERCENT)
        fact("Cost of seeding", run.seeding_cost, PERCENT)
        paid = fact("Long-run return", run.return_to_player, PERCENT)
        fact("Average jackpot", run.average_win, MONEY)
        for each in run.percentiles:
            fact(f"Meter, {each.percent}th percentile", each.meter, COUNT)
        fact("Bets with the advantage", run.advantage_share, PERCENT)
        edge, wager = (main.sheet.outside(main.figures[n]) for n in ("house_edge", "average_wager"))
        ante = main.sheet.outside(main.stake)
        formula = f"1-({edge}*{ante}+(1-{paid})*{stake})/({wager}*{ante}+{stake})"
        fact("Long-run return of ante and jackpot together", run.combined_return, PERCENT, formula)
        for warning in bet.warnings:
            sheet.note(warning)
