"""``housepoker sweep``: the house edge at each of several values of one rule, or two."""

from typing import TYPE_CHECKING, Annotated

import typer

from housepoker.cli.analyze import Meter, SideBet
from housepoker.cli.options import Ante, Banker, Game, Json, Strategy, Threads
from housepoker.cli.simulate import Cluster, Seats, Seed
from housepoker.errors import InputError
from housepoker.terminal import output

if TYPE_CHECKING:
    from rich.table import Table

    from housepoker.analysis.sweep import Sweep, SweepPoint

_COLUMNS = {
    "house_edge": ("House edge", ".4%"),
    "standard_error": ("Standard error", ".4%"),
    "long_run_house_edge": ("In the long run", ".4%"),
    "house_edge_with_envy": ("With envy", ".4%"),
    "return_to_player": ("Return", ".4%"),
    "standard_deviation": ("Deviation", ",.4f"),
}


def sweep(
    game: Game,
    key: Annotated[
        str,
        typer.Argument(
            metavar="KEY",
            help="A rule, such as commission or paytable.flush; BET.LINE, a side bet's price; "
            "or ante.",
        ),
    ],
    values: Annotated[
        list[str],
        typer.Argument(
            metavar="VALUES",
            help="A list, 100,200,500, or START:STOP:STEP, which includes STOP. At most 1,000.",
        ),
    ],
    by: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="KEY VALUES", help="A second rule: every pair of values is tried."),
    ] = None,
    files: Annotated[
        list[str] | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="FILE.png, .svg or .csv. May be repeated."
        ),
    ] = None,
    strategy: Strategy = None,
    ante: Ante = None,
    banker: Banker = False,
    seats: Seats = None,
    side_bet: SideBet = None,
    meter: Meter = None,
    rounds: Annotated[
        str | None, typer.Option(metavar="N", help="Simulate these rounds. Default: count exactly.")
    ] = None,
    seed: Seed = None,
    cluster: Cluster = None,
    threads: Threads = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the table as CSV.")] = False,
    as_json: Json = False,
) -> None:
    """Vary a rule or two, and show the house edge at each value as a table or a plot."""
    from housepoker.analysis.sweep import sweep as vary

    if as_csv and as_json:
        raise InputError("choose --csv or --json; -o FILE.csv writes the table beside either")
    with output.progress_bar("Sweeping") as progress:
        result = vary(
            game,
            key,
            "\n".join(values),
            by=by,
            strategy=strategy,
            ante=ante,
            banker=banker,
            seats=seats,
            side_bet=side_bet,
            meter=meter,
            rounds=rounds,
            seed=seed,
            cluster=cluster,
            threads=threads,
            output=files or (),
            progress=progress,
        )
    if as_json:
        output.print_json(result.to_dict())
    elif as_csv:
        print(result.to_csv(), end="")
    else:
        _show(result, files or [])


def _show(result: "Sweep", files: list[str]) -> None:
    console = output.console()
    console.print(f"The {result.wager} bet by {' and '.join(result.keys)}", style="bold")
    console.print(result.terms)
    if result.by:
        for name in result.figures:
            if name not in ("return_to_player", "standard_deviation"):
                for grid in output.wide_tables(_grid(result, name), console.width):
                    console.print("", grid)
        own = " * marks the game's own values." * any(point.current for point in result.points)
        notes = [f"{result.key} runs down, and {result.by} across.{own}"]
    else:
        notes = []
        console.print("", _list(result))
    if closing := [*notes, *result.notes, *(f"Wrote {file}." for file in files)]:
        console.print("", *closing, sep="\n", soft_wrap=True)


def _figure(point: "SweepPoint", name: str) -> str:
    number = getattr(point, name)
    return "" if number is None else format(number, _COLUMNS[name][1])


def _grid(result: "Sweep", name: str) -> list[list[str]]:
    """One figure for each pair of values, under headings."""
    grid = result.grid()
    rows = [[_COLUMNS[name][0], *(point.by_label or "" for point in grid[0])]]
    rows += [[row[0].label, *("*" * p.current + _figure(p, name) for p in row)] for row in grid]
    return rows


def _list(result: "Sweep") -> "Table":
    figures = result.figures
    table = output.table(">Value", *(f">{_COLUMNS[name][0]}" for name in figures), "")
    # A long name gives way before the figures do.
    table.columns[0].no_wrap = False
    for point in result.points:
        cells = (_figure(point, name) for name in figures)
        table.add_row(point.label, *cells, "now" if point.current else "")
    return table
