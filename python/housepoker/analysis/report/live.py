"""The workbook's sheets that recalculate: one for each wager.

Their formulas restate the payouts so that a reader can change a price. Each cell's cached value
comes from the analysis, and the tests hold the two together.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from housepoker.analysis.exact.analysis import Analysis
from housepoker.analysis.exact.returns import Priced, Returns
from housepoker.analysis.jackpot import JackpotBet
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
    editable,
)
from housepoker.analysis.side_bets import LOSS, Envy, SideBet
from housepoker.families.stud.payouts import RAISE_ANTES, stud_antes
from housepoker.money import to_decimal
from housepoker.rules import Fortune, Jackpot, PaiGowRules, StudRules
from housepoker.rules.sections import line_name

_WIDTHS = (44, 24, 14, 14, 14, 17, 14)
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
    for line, priced, net in zip(returns.return_table, returns.priced, nets, strict=True):
        row = sheet.row
        chances[line.outcome] = f"$C${row}"
        sheet.add(
            line.label,
            Cell(line.combinations, COUNT),
            Cell(line.probability, CHANCE, f"=B{row}/B${last + 1}"),
            Cell(line.net, MONEY, f"={net}"),
            Cell(line.pays, DECIMAL, f"=D{row}/{stake}"),
            Cell(priced.wagered_cents / returns.stake_cents, MONEY),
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


def _prices(sheet: Sheet, heading: str, prices: Mapping[str, float], style: str) -> dict[str, str]:
    if prices:
        sheet.head("Hand", f">{heading}")
    return {line: sheet.fact(line_name(line), editable(n, style)) for line, n in prices.items()}


def _amount(cents: int | None) -> Cell:
    return editable(None if cents is None else to_decimal(cents), MONEY)


def main_sheet(book: Book, analysis: Analysis) -> Live:
    sheet, rules = Sheet(book, "Main bet", _WIDTHS), analysis.play.rules
    sheet.note(f"{_INPUTS}the strategy analysed; at other prices, best play may differ.")
    if isinstance(rules, StudRules):
        stake = sheet.fact("Ante", _amount(analysis.stake_cents))
        nets = _stud_nets(sheet, rules, stake, analysis.priced)
    else:
        stake = sheet.fact("Stake", _amount(analysis.stake_cents))
        nets = _pai_gow_nets(sheet, rules, stake, analysis.priced)
    return _return_table(sheet, analysis, stake, nets)


def _stud_nets(sheet: Sheet, rules: StudRules, ante: str, lines: Sequence[Priced]) -> list[str]:
    cap = sheet.fact("Greatest payout (empty for none)", _amount(rules.max_payout_cents))
    prices = _prices(sheet, "Raise pays, to 1", rules.paytable, COUNT)
    nets = []
    for line in lines:
        price = prices.get(line.outcome.removeprefix("win_"))
        antes = f"(1+{RAISE_ANTES}*{price})" if price else stud_antes(rules, line.outcome)
        fee = f"-{rules.exchange.fee_antes}*{ante}" if rules.exchange and line.exchanged else ""
        # MIN passes over an empty cell.
        nets.append(f"MIN({antes}*{ante},{cap}){fee}")
    return nets


def _pai_gow_nets(
    sheet: Sheet, rules: PaiGowRules, stake: str, lines: Sequence[Priced]
) -> list[str]:
    rate = sheet.fact("Commission", editable(float(rules.commission), "0.00%"))
    step = sheet.fact(
        "Rounded up to (empty: down to the cent)", _amount(rules.commission_step_cents)
    )
    # The inner ROUND keeps binary fractions from tipping an exact amount over a boundary.
    down = f"ROUNDDOWN(ROUND({stake}*{rate},9),2)"
    up = f"MIN(ROUNDUP(ROUND({stake}*{rate}/{step},9),0)*{step},{stake})"
    nets = {"win": f"{stake}-IF({step}>0,{up},{down})", "push": "0", "loss": f"-{stake}"}
    return [nets[line.outcome] for line in lines]


def side_bet_sheet(book: Book, bet: SideBet, paytable: Mapping[str, int]) -> Live:
    sheet = Sheet(book, bet.name.capitalize(), _WIDTHS, f"{bet.name.capitalize()} bet")
    sheet.note(f"{_INPUTS}these prices, where a hand fits several lines and the dearest counts.")
    stake = sheet.fact("Stake", _amount(bet.stake_cents))
    prices = _prices(sheet, "Pays, to 1", paytable, COUNT)
    nets = [f"{prices.get(line.outcome, -1)}*{stake}" for line in bet.priced]
    return _return_table(sheet, bet, stake, nets)


def add_envy(live: Live, envy: Envy, fortune: Fortune) -> None:
    sheet, stake = live.sheet, live.stake
    sheet.heading("Envy")
    seats = sheet.fact("Other seats", editable(envy.other_seats, COUNT))
    least = sheet.fact("Least stake that earns it", _amount(fortune.envy_threshold_cents))
    sheet.head("Another seat holds", ">Combinations", ">Probability", ">Prize")
    first = sheet.row
    for line in envy.lines:
        chance = Cell(line.probability, CHANCE, f"=B{sheet.row}/{live.returns.combinations}")
        sheet.add(line.label, Cell(line.combinations, COUNT), chance, editable(line.prize, MONEY))
    prizes = f"SUMPRODUCT(C{first}:C{sheet.row - 1},D{first}:D{sheet.row - 1})"
    sheet.row += 1
    formula = f"=IF({stake}>={least},{prizes}/{stake},0)"
    each = sheet.fact("Return for each other seat", Cell(envy.return_per_seat, PERCENT, formula))
    formula = f"={live.figures['house_edge']}-{seats}*{each}"
    sheet.fact("House edge with envy", Cell(envy.house_edge, PERCENT, formula))


def jackpot_sheet(book: Book, bet: JackpotBet, jackpot: Jackpot, main: Live) -> Live:
    sheet = Sheet(book, "Jackpot", _WIDTHS, "Jackpot bet")
    sheet.note(f"{_INPUTS}the strategy analysed, and the top-ups those of these rules.")
    stake = sheet.fact("Bet", _amount(jackpot.bet_cents))
    meter = sheet.fact("Meter", editable(bet.meter, MONEY))
    seed = sheet.fact("Seed", _amount(jackpot.seed_cents))
    rate = sheet.fact("Contribution", editable(float(jackpot.contribution), "0.00%"))
    portions = {line: float(share) for line, share in jackpot.meter_shares.items()}
    shares = _prices(sheet, "Share of the meter", portions, "0.00%")
    fixed = _prices(sheet, "Times the bet", jackpot.fixed_prizes, COUNT)
    prizes = {line: f"ROUNDDOWN(ROUND({share}*{meter},9),2)" for line, share in shares.items()}
    prizes |= {line: f"{times}*{stake}" for line, times in fixed.items()} | {LOSS: "0"}
    live = _return_table(sheet, bet, stake, [f"{prizes[n.outcome]}-{stake}" for n in bet.priced])

    def weighed(cells: dict[str, str], test: str = "") -> str:
        used = (
            f"{live.chances[n]}*({cell}{test})" for n, cell in cells.items() if n in live.chances
        )
        return f"({'+'.join(used) or 0})"

    def fact(label: str, value: float | None, style: str, formula: str) -> str:
        return sheet.fact(label, Cell("none" if value is None else value, style, f"={formula}"))

    run, drain, whole = bet.long_run, weighed(shares), weighed(shares, "=1")
    sheet.heading("The meter")
    base = fact("Fixed prizes return", bet.fixed_return, PERCENT, weighed(fixed))
    even = None if bet.break_even_meter is None else float(bet.break_even_meter)
    formula = f'IF({drain}>0,ROUND(MAX(1-{base},0)*{stake}/{drain},2),"none")'
    fact("Break-even meter", even, MONEY, formula)
    fact("Cycle, in bets", run.cycle, COUNT, f'IF({whole}>0,1/{whole},"none")')
    restarts = fact("Cost of restarts", run.restart_cost, PERCENT, f"{whole}*{seed}/{stake}")
    top_ups = sheet.fact("Cost of top-ups (numerical; not live)", Cell(run.top_up_cost, PERCENT))
    fact("Cost of seeding", run.seeding_cost, PERCENT, f"{restarts}+{top_ups}")
    inflow = f"{rate}+{restarts}+{top_ups}" + ("" if jackpot.prizes_from_meter else f"+{base}")
    paid = fact("Long-run return", run.return_to_player, PERCENT, f"IF({drain}>0,{inflow},{base})")
    average = None if run.average_win is None else float(run.average_win)
    formula = f'IF({whole}>0,ROUND(({paid}-{base})*{stake}/{drain},2),"none")'
    fact("Average jackpot", average, MONEY, formula)
    edge, wager = (main.sheet.outside(main.figures[n]) for n in ("house_edge", "average_wager"))
    ante = main.sheet.outside(main.stake)
    formula = f"1-({edge}*{ante}+(1-{paid})*{stake})/({wager}*{ante}+{stake})"
    fact("Long-run return of ante and jackpot together", run.combined_return, PERCENT, formula)
    return live
