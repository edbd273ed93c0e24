"""``housepoker design``: pay tables for a target edge."""

import typer

import housepoker as hp
from housepoker.cli import options
from housepoker.cli.options import call, option
from housepoker.terminal import output

_FIGURES = {
    "house_edge": ("House edge", ".4%"),
    "house_edge_with_envy": ("With envy", ".4%"),
    "hit_rate": ("Hit rate", ".2%"),
    "standard_deviation": ("Deviation", ",.2f"),
    "changes": ("Prices changed", "d"),
}


def design(
    context: typer.Context,
    game: str = options.GAME,
    edge: str = option("RATE", "The house edge to aim at, such as 6%.", ...),
    wager: str | None = option("NAME", "A side bet, main, or the key of another pay table."),
    pin: list[str] | None = option(
        "LINE[=PRICE]", "Hold a line at this price, or its present one. May be repeated."
    ),
    minimum: list[str] | None = option(
        "LINE=PRICE", "The least that a line pays. May be repeated."
    ),
    maximum: list[str] | None = option("LINE=PRICE", "The most that a line pays. May be repeated."),
    top_prize: str | None = option("PRICE", "The most that any line pays."),
    min_hit_rate: str | None = option("RATE", "The least share of wins."),
    max_hit_rate: str | None = option("RATE", "The greatest share of wins."),
    min_deviation: str | None = option(
        "STAKES", "The least volatility: a round's standard deviation."
    ),
    max_deviation: str | None = option("STAKES", "The greatest volatility."),
    tables: int = option("N", "How many to find, up to 20.", 5),
    side_bet: str | None = option("AMOUNT", "The side bet's stake. Default: as in analyze."),
    ante: str | None = options.ANTE,
    strategy: str | None = options.STRATEGY,
    threads: int | None = options.THREADS,
    as_json: bool = options.JSON,
) -> None:
    """Find pay tables with the house edge that you want, ready to paste into a rule file."""
    result = call(hp.design, context, "Designing")
    if as_json:
        output.print_json(result.to_dict())
    else:
        _show(result)


def _show(result: "hp.Design") -> None:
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
    output.print_wide(rows)
    output.print_notes(result.notes, soft_wrap=True)
    for number, table in enumerate(tables, 1):
        heading = f"# Table {number}: house edge {table.house_edge:.4%}"
        console.print(f"\n{heading}\n{table.toml}", end="", soft_wrap=True)
