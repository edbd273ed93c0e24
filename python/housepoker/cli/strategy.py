"""``housepoker strategy``: a short list of plain rules for a player."""

from typing import Annotated

import typer

from housepoker.cli.options import Ante, Game, Json, Threads
from housepoker.terminal import output


def strategy(
    game: Game,
    rules: Annotated[
        int | None, typer.Option(metavar="N", help="The most rules. Default: the game's usual.")
    ] = None,
    files: Annotated[
        list[str] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="FILE.toml for --strategy, or FILE.html to print; repeat it for both.",
        ),
    ] = None,
    ante: Ante = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Find a few plain rules to play by, with their exact edge beside best play's."""
    from housepoker.analysis.strategy.run import strategy as find

    with output.progress_bar("Searching") as progress:
        found = find(game, rules, files or (), ante=ante, threads=threads, progress=progress)
    if as_json:
        output.print_json(found.to_dict())
        return
    rows = ([*map(str, row.values())] for row in found.rows())
    grid = output.table(">Rule", "When", "Play", rows=rows)
    output.console().print(output.facts(found.summary()), f"\n{' '.join(found.notes)}\n", grid)
    if found.curve:
        costs = (f"{100 * (edge - found.best_house_edge):.4f}" for edge in found.curve.values())
        curve = output.table(
            "With so many rules",
            *(f">{n}" for n in found.curve),
            rows=[["Points given up" + ", about" * found.curve_estimated, *costs]],
        )
        output.console().print("", curve)
