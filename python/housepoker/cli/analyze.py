"""``housepoker analyze``: the exact return of a game and its side bets."""

from typing import TYPE_CHECKING

import typer

import housepoker as hp
from housepoker.cli import options
from housepoker.cli.options import call, flag, option
from housepoker.errors import InputError
from housepoker.terminal import output

if TYPE_CHECKING:
    from housepoker.analysis.exact.chart import StrategyChart
    from housepoker.analysis.exact.returns import Returns
    from housepoker.analysis.exact.side_bets import SideBetReturns

_STYLES = {"stop": "dim", "go": "green", "other": "yellow"}


def analyze(
    context: typer.Context,
    game: str = options.GAME,
    wager: str | None = option("NAME", "Count this side bet alone, or the ante."),
    strategy: str | None = options.STRATEGY,
    ante: str | None = options.ANTE,
    banker: bool = options.BANKER,
    meter: str | None = options.METER,
    side_bet: str | None = options.SIDE_BET,
    other_seats: int | None = options.OTHER_SEATS,
    exposed: int | None = options.EXPOSED,
    exposed_board: int | None = options.EXPOSED_BOARD,
    shared: int | None = options.SHARED,
    box: int | None = option("N", "The edge on this box, played with the earlier ones seen."),
    error: str | None = options.ERROR,
    seed: str | None = option("N", "Of a sampled edge. Default: 1."),
    chart: bool = flag("--chart", "Add the strategy chart."),
    threads: int | None = options.THREADS,
    as_json: bool = options.JSON,
) -> None:
    """Count every deal: the exact edge and return table of a game and its side bets."""
    from housepoker.analysis.exact.counting import counter_of
    from housepoker.analysis.protection.leak import refuse_with_leak
    from housepoker.analysis.scenario import read_scenario

    rules = hp.load_rules(game)
    if (exposed, exposed_board, shared, box) != (None, None, None, None):
        refuse_with_leak(chart=chart or None)
    if chart and not counter_of(read_scenario(rules, strategy)).has_chart:
        raise InputError(
            f"{rules.name} has no strategy chart{' for this strategy' * bool(strategy)}"
        )
    result = call(hp.analyze, context, "Counting", game=rules)
    if chart and not isinstance(result, hp.Analysis):
        raise InputError("a side bet has no strategy chart; leave out --wager or --chart")
    drawn = result.chart if chart else None
    if as_json:
        extra = {"chart": drawn.rows(), "chart_house_edge": drawn.house_edge} if drawn else {}
        output.print_json(result.to_dict() | extra)
        return
    if isinstance(result, hp.Analysis):
        _show(result)
    elif isinstance(result, hp.Protection):
        _show_protection(result)
    else:
        _show_side_bet(result)
    if drawn:
        _show_chart(drawn)


def _show(result: "hp.Analysis") -> None:
    console = output.console()
    _show_returns(result, "Combinations")
    output.print_notes(result.notes)
    for bet in result.side_bets:
        console.print()
        _show_side_bet(bet)
    if result.jackpot:
        console.print(
            f"\nOf all money wagered, the ante alone returns {result.return_to_player:.2%}; with "
            f"the jackpot bet beside it, {result.jackpot.long_run.combined_return:.2%} in the "
            "long run."
        )


def _show_side_bet(bet: "SideBetReturns") -> None:
    output.console().print(bet.title, style="bold")
    _show_returns(bet, "Rounds" if bet.house_edge_exact is None else "Combinations")
    output.print_notes(bet.notes)


def _show_returns(returns: "Returns", counted: str) -> None:
    from housepoker.analysis.exact.returns import stakes

    grid = output.table("Outcome", ">Net", f">{counted}", ">Probability", ">Return")
    for line in returns.return_table:
        numbers = f"{line.combinations:,}", f"{line.probability:.8f}", f"{line.contribution:+.6f}"
        grid.add_row(line.label, stakes(line.pays), *numbers)
    totals = f"{returns.combinations:,}", f"{1:.8f}", f"{-returns.house_edge:+.6f}"
    grid.add_row("All", "", *totals, style="bold")
    output.console().print(output.facts(returns.summary()), "", grid)


def _show_protection(result: "hp.Protection") -> None:
    grid = output.table("Play", ">Honest", ">With this knowledge", ">Change")
    for share in result.moves:
        change = f"{100 * (share.informed - share.honest):+.2f}"
        name = share.move[:1].upper() + share.move[1:]
        grid.add_row(name, f"{share.honest:.2%}", f"{share.informed:.2%}", change)
    output.console().print(output.facts(result.summary()), "", grid, "")
    output.console().print(*result.notes, sep="\n")


def _show_chart(chart: "StrategyChart") -> None:
    from rich.text import Text

    grid = output.table(f"Hand, against {chart.against}", " ".join(chart.columns))
    for line in chart.lines:
        cells = (Text(c.letter, _STYLES[c.tone]) if c else Text(" ") for c in line.cells)
        grid.add_row(line.hand, Text(" ").join(cells))
    output.console().print("", grid, "", chart.legend, sep="\n")
