"""``housepoker report``: a game's PAR sheet, as a web page or a workbook."""

from typing import Annotated

import typer

from housepoker.cli.analyze import Meter, OtherSeats, SideBet
from housepoker.cli.options import Ante, Banker, Game, Json, Strategy, Threads
from housepoker.cli.protection import Error
from housepoker.terminal import output


def report(
    game: Game,
    files: Annotated[
        list[str],
        typer.Option(
            "--output", "-o", metavar="FILE", help="FILE.html or FILE.xlsx; repeat it for both."
        ),
    ],
    strategy: Strategy = None,
    ante: Ante = None,
    banker: Banker = False,
    meter: Meter = None,
    side_bet: SideBet = None,
    other_seats: OtherSeats = None,
    audit: Annotated[bool, typer.Option(help="Audit the house way, if there is one.")] = True,
    protection: Annotated[
        bool, typer.Option("--protection", help="Add what exposed and shared cards are worth.")
    ] = False,
    error: Error = None,
    rounds: Annotated[
        str, typer.Option(metavar="N", help="Simulate these to confirm the counts; 0 for none.")
    ] = "1e7",
    seed: Annotated[
        str, typer.Option(metavar="N", help="Of that simulation, and any sample.")
    ] = "1",
    author: Annotated[str | None, typer.Option(metavar="TEXT", help="Who made the sheet.")] = None,
    client: Annotated[str | None, typer.Option(metavar="TEXT", help="Whom it is for.")] = None,
    date: Annotated[str | None, typer.Option(metavar="TEXT", help="As it is to be shown.")] = None,
    revision: Annotated[str | None, typer.Option(metavar="TEXT", help="Such as 2 or B.")] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Write a PAR sheet: one self-contained web page, or a workbook with live formulas."""
    from housepoker.analysis.report import report as write

    with output.progress_bar("Counting") as progress:
        analysis = write(
            game,
            files,
            strategy,
            ante=ante,
            banker=banker,
            meter=meter,
            side_bet=side_bet,
            other_seats=other_seats,
            audit=audit,
            protection=protection,
            error=error,
            rounds=rounds,
            seed=seed,
            author=author,
            client=client,
            date=date,
            revision=revision,
            threads=threads,
            progress=progress,
        )
    if as_json:
        output.print_json({"files": files} | analysis.to_dict())
        return
    wrote = f"Wrote {' and '.join(files)}: house edge {analysis.house_edge:.4%}."
    output.console().print(wrote, soft_wrap=True)
