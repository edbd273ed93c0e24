"""``housepoker bankroll``: the spread of a session's result, its cost and the risk of ruin."""

import typer

import housepoker as hp
from housepoker.cli import options
from housepoker.cli.options import call, flag, named_stakes, option
from housepoker.terminal import output


def bankroll(
    context: typer.Context,
    game: str = options.GAME,
    bankroll: str | None = option("AMOUNT", "The balance at the start."),
    rounds: str | None = option("N", "The session's length in rounds."),
    hours: float | None = option("H", "Its length in hours. Default: 4."),
    rounds_per_hour: int | None = option("N", "Default: the game's usual pace."),
    strategy: str | None = options.STRATEGY,
    ante: str | None = options.ANTE,
    banker: bool = options.BANKER,
    side_bets: list[str] | None = options.SIDE_BETS,
    meter: str | None = options.METER,
    house: bool = flag("--house", "Take the house's view: the reserve for a table."),
    seats: int | None = option("N", "Players. Default: 1, or for the house all."),
    risk: str | None = option("RATE", "The risk of ruin to provide for: 0.1%."),
    threads: int | None = options.THREADS,
    as_json: bool = options.JSON,
) -> None:
    """The spread of results after a session, its cost per hour, and the risk of ruin."""
    session = call(hp.bankroll, context, "Counting", side_bets=named_stakes(side_bets))
    if as_json:
        output.print_json(session.to_dict())
        return
    grid = output.table(">Share of sessions", ">Result at most")
    for percentile in session.percentiles:
        grid.add_row(f"{percentile.percent}%", f"{percentile.net:+,}")
    output.console().print(output.facts(session.summary()), "", grid)
