"""``housepoker sweep``: the house edge at each of several values of one rule, or two."""

import typer

import housepoker as hp
from housepoker.cli import options
from housepoker.cli.options import argument, call, flag, option, output_option
from housepoker.errors import InputError
from housepoker.terminal.output import (
    console,
    print_json,
    print_notes,
    print_wide,
    table,
)

_COLUMNS = {
    "house_edge": ("House edge", ".4%"),
    "standard_error": ("Standard error", ".4%"),
    "long_run_house_edge": ("In the long run", ".4%"),
    "house_edge_with_envy": ("With envy", ".4%"),
    "return_to_player": ("Return", ".4%"),
    "standard_deviation": ("Deviation", ",.4f"),
}


def sweep(
    context: typer.Context,
    game: str = options.GAME,
    key: str = argument(
        "KEY",
        "A rule, such as commission or paytable.flush; BET.LINE, a side bet's price; or ante.",
    ),
    values: list[str] = argument(
        "VALUES", "A list, 100,200,500, or START:STOP:STEP, which includes STOP. At most 1,000."
    ),
    by: tuple[str, str] | None = option(
        "KEY VALUES", "A second rule: every pair of values is tried."
    ),
    output: list[str] | None = output_option("FILE.png, .svg or .csv. May be repeated."),
    strategy: str | None = options.STRATEGY,
    ante: str | None = options.ANTE,
    banker: bool = options.BANKER,
    seats: int | None = options.SEATS,
    side_bet: str | None = options.SIDE_BET,
    meter: str | None = options.METER,
    rounds: str | None = option("N", "Simulate these rounds. Default: count exactly."),
    seed: str | None = options.SEED,
    cluster: str | None = options.CLUSTER,
    threads: int | None = options.THREADS,
    as_csv: bool = flag("--csv", "Print the table as CSV."),
    as_json: bool = options.JSON,
) -> None:
    """Vary a rule or two, and show the house edge at each value as a table or a plot."""
    if as_csv and as_json:
        raise InputError("choose --csv or --json; -o FILE.csv writes the table beside either")
    result = call(hp.sweep, context, "Sweeping", values="\n".join(values), output=output or ())
    if as_json:
        print_json(result.to_dict())
    elif as_csv:
        print(result.to_csv(), end="")
    else:
        console().print(f"The {result.wager} bet by {' and '.join(result.keys)}", style="bold")
        console().print(result.terms)
        notes = [*result.notes, *(f"Wrote {file}." for file in output or ())]
        if result.by:
            _show_grids(result)
            own = " * marks the game's own values." * any(point.current for point in result.points)
            notes.insert(0, f"{result.key} runs down, and {result.by} across.{own}")
        else:
            _show_list(result)
        print_notes(notes, soft_wrap=True)


def _figure(point: "hp.SweepPoint", name: str) -> str:
    number = getattr(point, name)
    return "" if number is None else format(number, _COLUMNS[name][1])


def _show_grids(result: "hp.Sweep") -> None:
    """For each kind of edge, its figure at each pair of values."""
    grid = result.grid()
    for name in result.figures:
        if name in ("return_to_player", "standard_deviation"):
            continue
        rows = [[_COLUMNS[name][0], *(point.by_label or "" for point in grid[0])]]
        rows += [[row[0].label, *("*" * p.current + _figure(p, name) for p in row)] for row in grid]
        print_wide(rows)


def _show_list(result: "hp.Sweep") -> None:
    figures = result.figures
    grid = table(">Value", *(f">{_COLUMNS[name][0]}" for name in figures), "")
    # A long name gives way before the figures do.
    grid.columns[0].no_wrap = False
    for point in result.points:
        cells = (_figure(point, name) for name in figures)
        grid.add_row(point.label, *cells, "now" if point.current else "")
    console().print("", grid)
