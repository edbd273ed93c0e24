"""``housepoker strategy``: a short list of plain rules for a player."""

import typer

import housepoker as hp
from housepoker.cli import options
from housepoker.cli.options import call, option, output_option
from housepoker.terminal.output import console, facts, print_json, table


def strategy(
    context: typer.Context,
    game: str = options.GAME,
    rules: int | None = option("N", "The most rules. Default: the game's usual."),
    output: list[str] | None = output_option(
        "FILE.toml for --strategy, or FILE.html to print; repeat it for both."
    ),
    ante: str | None = options.ANTE,
    threads: int | None = options.THREADS,
    as_json: bool = options.JSON,
) -> None:
    """Find a few plain rules to play by, with their exact edge beside best play's."""
    found = call(hp.strategy, context, "Searching", output=output or ())
    if as_json:
        print_json(found.to_dict())
        return
    rows = ([*map(str, row.values())] for row in found.rows())
    grid = table(">Rule", "When", "Play", rows=rows)
    console().print(facts(found.summary()), f"\n{' '.join(found.notes)}\n", grid)
    if found.curve:
        costs = (f"{100 * (edge - found.best_house_edge):.4f}" for edge in found.curve.values())
        curve = table(
            "With so many rules",
            *(f">{n}" for n in found.curve),
            rows=[["Points given up" + ", about" * found.curve_estimated, *costs]],
        )
        console().print("", curve)
