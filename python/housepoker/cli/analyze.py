"""``housepoker analyze``: the exact return of a game and its side bets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from housepoker.cli.options import Ante, Banker, Game, Json, Strategy, Threads
from housepoker.cli.protection import Error, Exposed, ExposedBoard, Shared, show_protection
from housepoker.terminal import output

if TYPE_CHECKING:
    from rich.table import Table

    from housepoker.analysis.exact.analysis import Analysis
    from housepoker.analysis.exact.chart import StrategyChart
    from housepoker.analysis.exact.returns import Returns
    from housepoker.analysis.exact.side_bets import SideBetReturns

Meter = Annotated[
    str | None, typer.Option(metavar="AMOUNT", help="The jackpot meter. Default: its seed.")
]
SideBet = Annotated[
    str | None,
    typer.Option(metavar="AMOUNT", help="The stake on side bets; envy depends on it."),
]
OtherSeats = Annotated[
    int | None,
    typer.Option(metavar="N", help="The other players, for envy. Default: a full table."),
]

_STYLES = {"stop": "dim", "go": "green", "other": "yellow"}


def analyze(
    game: Game,
    wager: Annotated[
        str | None, typer.Option(metavar="NAME", help="Count this side bet alone, or the ante.")
    ] = None,
    strategy: Strategy = None,
    ante: Ante = None,
    banker: Banker = False,
    meter: Meter = None,
    side_bet: SideBet = None,
    other_seats: OtherSeats = None,
    exposed: Exposed = None,
    exposed_board: ExposedBoard = None,
    shared: Shared = None,
    box: Annotated[
        int | None,
        typer.Option(metavar="N", help="The edge on this box, played with the earlier ones seen."),
    ] = None,
    error: Error = None,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="Of a sampled edge. Default: 1.")
    ] = None,
    chart: Annotated[bool, typer.Option("--chart", help="Add the strategy chart.")] = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Count every deal: the exact edge and return table of a game and its side bets."""
    from housepoker.analysis.exact.analysis import Analysis
    from housepoker.analysis.exact.analysis import analyze as count
    from housepoker.analysis.exact.counting import counter_of
    from housepoker.analysis.protection.leak import refuse_with_leak
    from housepoker.analysis.protection.result import Protection
    from housepoker.analysis.scenario import read_scenario
    from housepoker.errors import InputError
    from housepoker.rules import load_rules

    rules = load_rules(game)
    if (exposed, exposed_board, shared, box) != (None, None, None, None):
        refuse_with_leak(chart=chart or None)
    if chart and not counter_of(read_scenario(rules, strategy)).has_chart:
        raise InputError(
            f"{rules.name} has no strategy chart{' for this strategy' * bool(strategy)}"
        )
    with output.progress_bar("Counting") as progress:
        result = count(
            rules,
            strategy,
            wager=wager,
            ante=ante,
            banker=banker,
            meter=meter,
            side_bet=side_bet,
            other_seats=other_seats,
            exposed=exposed,
            exposed_board=exposed_board,
            shared=shared,
            box=box,
            error=error,
            seed=seed,
            threads=threads,
            progress=progress,
        )
    if chart and not isinstance(result, Analysis):
        raise InputError("a side bet has no strategy chart; leave out --wager or --chart")
    drawn = result.chart if chart and isinstance(result, Analysis) else None
    if as_json:
        extra = {"chart": drawn.rows(), "chart_house_edge": drawn.house_edge} if drawn else {}
        output.print_json(result.to_dict() | extra)
        return
    if isinstance(result, Analysis):
        _show(result)
    elif isinstance(result, Protection):
        show_protection(result)
    else:
        _show_side_bet(result)
    if drawn:
        output.console().print("", _chart(drawn), "", drawn.legend, sep="\n")


def _show(result: Analysis) -> None:
    console = output.console()
    console.print(output.facts(result.summary()), "", _return_table(result))
    if result.notes:
        console.print("", *result.notes, sep="\n")
    for bet in result.side_bets:
        console.print()
        _show_side_bet(bet)
    if result.jackpot:
        console.print(
            f"\nOf all money wagered, the ante alone returns {result.return_to_player:.2%}; with "
            f"the jackpot bet beside it, {result.jackpot.long_run.combined_return:.2%} in the "
            "long run."
        )


def _show_side_bet(bet: SideBetReturns) -> None:
    console = output.console()
    counted = "Rounds" if bet.house_edge_exact is None else "Combinations"
    console.print(bet.title, style="bold")
    console.print(output.facts(bet.summary()), "", _return_table(bet, counted))
    if bet.notes:
        console.print("", *bet.notes, sep="\n")


def _return_table(returns: Returns, counted: str = "Combinations") -> Table:
    from housepoker.analysis.exact.returns import stakes

    grid = output.table("Outcome", ">Net", f">{counted}", ">Probability", ">Return")
    for line in returns.return_table:
        numbers = f"{line.combinations:,}", f"{line.probability:.8f}", f"{line.contribution:+.6f}"
        grid.add_row(line.label, stakes(line.pays), *numbers)
    totals = f"{returns.combinations:,}", f"{1:.8f}", f"{-returns.house_edge:+.6f}"
    grid.add_row("All", "", *totals, style="bold")
    return grid


def _chart(chart: StrategyChart) -> Table:
    from rich.text import Text

    grid = output.table(f"Hand, against {chart.against}", " ".join(chart.columns))
    for line in chart.lines:
        cells = (Text(c.letter, _STYLES[c.tone]) if c else Text(" ") for c in line.cells)
        grid.add_row(line.hand, Text(" ").join(cells))
    return grid
