"""``housepoker report``: a game's PAR sheet, as a web page or a workbook."""

import typer

import housepoker as hp
from housepoker.cli import options
from housepoker.cli.options import call, flag, option, output_option
from housepoker.terminal.output import console, print_json


def report(
    context: typer.Context,
    game: str = options.GAME,
    output: list[str] = output_option("FILE.html or FILE.xlsx; repeat it for both.", ...),
    strategy: str | None = options.STRATEGY,
    ante: str | None = options.ANTE,
    banker: bool = options.BANKER,
    meter: str | None = options.METER,
    side_bet: str | None = options.SIDE_BET,
    other_seats: int | None = options.OTHER_SEATS,
    audit: bool = typer.Option(True, help="Audit the house way, if there is one."),
    protection: bool = flag("--protection", "Add what exposed and shared cards are worth."),
    error: str | None = options.ERROR,
    rounds: str = option("N", "Simulate these to confirm the counts; 0 for none.", "1e7"),
    seed: str = option("N", "Of that simulation, and any sample.", "1"),
    author: str | None = option("TEXT", "Who made the sheet."),
    client: str | None = option("TEXT", "Whom it is for."),
    date: str | None = option("TEXT", "As it is to be shown."),
    revision: str | None = option("TEXT", "Such as 2 or B."),
    threads: int | None = options.THREADS,
    as_json: bool = options.JSON,
) -> None:
    """Write a PAR sheet: one self-contained web page, or a workbook with live formulas."""
    analysis = call(hp.report, context, "Counting")
    if as_json:
        print_json({"files": output} | analysis.to_dict())
        return
    wrote = f"Wrote {' and '.join(output)}: house edge {analysis.house_edge:.4%}."
    console().print(wrote, soft_wrap=True)
