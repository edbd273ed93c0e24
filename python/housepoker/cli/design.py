"""``housepoker design``: pay tables for a target edge."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from housepoker.cli.options import Ante, Game, Json, Strategy, Threads
from housepoker.terminal import output

if TYPE_CHECKING:
    from housepoker.analysis.design import Design

_FIGURES = {
    "house_edge": ("House edge", ".4%"),
    "house_edge_with_envy": ("With envy", ".4%"),
    "hit_rate": ("Hit rate", ".2%"),
    "standard_deviation": ("Deviation", ",.2f"),
    "changes": ("Prices changed", "d"),
}


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def design(
    game: Game,
    edge: Annotated[str, _option("RATE", "The house edge to aim at, such as 6%.")],
    wager: Annotated[
        str | None, _option("NAME", "A side bet, main, or the key of another pay table.")
    ] = None,
    pin: Annotated[
        list[str] | None,
        _option("LINE[=PRICE]", "Hold a line at this price, or its present one. May be repeated."),
    ] = None,
    minimum: Annotated[
        list[str] | None, _option("LINE=PRICE", "The least that a line pays. May be repeated.")
    ] = None,
    maximum: Annotated[
        list[str] | None, _option("LINE=PRICE", "The most that a line pays. May be repeated.")
    ] = None,
    top_prize: Annotated[str | None, _option("PRICE", "The most that any line pays.")] = None,
    min_hit_rate: Annotated[str | None, _option("RATE", "The least share of wins.")] = None,
    max_hit_rate: Annotated[str | None, _option("RATE", "The greatest share of wins.")] = None,
    min_deviation: Annotated[
        str | None, _option("STAKES", "The least volatility: a round's standard deviation.")
    ] = None,
    max_deviation: Annotated[str | None, _option("STAKES", "The greatest volatility.")] = None,
    tables: Annotated[int, typer.Option(metavar="N", help="How many to find, up to 20.")] = 5,
    side_bet: Annotated[
        str | None, _option("AMOUNT", "The side bet's stake. Default: as in analyze.")
    ] = None,
    ante: Ante = None,
    strategy: Strategy = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Find pay tables with the house edge that you want, ready to paste into a rule file."""
    from housepoker.analysis.design import design as find

    with output.progress_bar("Designing") as progress:
        result = find(
            game,
            wager,
            edge,
            pin=pin,
            minimum=minimum,
            maximum=maximum,
            top_prize=top_prize,
            min_hit_rate=min_hit_rate,
            max_hit_rate=max_hit_rate,
            min_deviation=min_deviation,
            max_deviation=max_deviation,
            tables=tables,
            side_bet=side_bet,
            ante=ante,
            strategy=strategy,
            threads=threads,
            progress=progress,
        )
    if as_json:
        output.print_json(result.to_dict())
    else:
        _show(result)


def _show(result: "Design") -> None:
    console, tables = output.console(), result.tables
    console.print(f"Pay tables for {result.wager} at {result.target_edge:.2%}", style="bold")
    console.print(result.terms)
    rows = [["Pays, to 1", *(f"Table {number}" for number in range(1, len(tables) + 1))]]
    for line in tables[0].pays:
        prices = (table.pays[line] for table in tables)
        rows.append([line, *(f"{p:,}" if isinstance(p, int) else p for p in prices)])
    rows.append([""] * len(rows[0]))
    for name, (label, style) in _FIGURES.items():
        if getattr(tables[0], name) is not None:
            rows.append([label, *(format(getattr(table, name), style) for table in tables)])
    for grid in output.wide_tables(rows, console.width):
        console.print("", grid)
    if result.notes:
        console.print("", *result.notes, sep="\n", soft_wrap=True)
    for number, table in enumerate(tables, 1):
        heading = f"# Table {number}: house edge {table.house_edge:.4%}"
        console.print(f"\n{heading}\n{table.toml}", end="", soft_wrap=True)
