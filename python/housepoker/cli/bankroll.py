"""``housepoker bankroll``: the spread of a session's result, its cost and the risk of ruin."""

from typing import Annotated

import typer

from housepoker.cli.options import Ante, Banker, Game, Json, Strategy, Threads
from housepoker.terminal import output


def bankroll(
    game: Game,
    start: Annotated[
        str | None,
        typer.Option("--bankroll", metavar="AMOUNT", help="The balance at the start."),
    ] = None,
    rounds: Annotated[
        str | None, typer.Option(metavar="N", help="The session's length in rounds.")
    ] = None,
    hours: Annotated[
        float | None, typer.Option(metavar="H", help="Its length in hours. Default: 4.")
    ] = None,
    rounds_per_hour: Annotated[
        int | None, typer.Option(metavar="N", help="Default: the game's usual pace.")
    ] = None,
    strategy: Strategy = None,
    ante: Ante = None,
    banker: Banker = False,
    side_bet: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=STAKE]", help="One of the game's side bets. May be repeated."),
    ] = None,
    meter: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="The jackpot meter. Default: its seed.")
    ] = None,
    house: Annotated[
        bool, typer.Option("--house", help="Take the house's view: the reserve for a table.")
    ] = False,
    seats: Annotated[
        int | None, typer.Option(metavar="N", help="Players. Default: 1, or for the house all.")
    ] = None,
    risk: Annotated[
        str | None, typer.Option(metavar="RATE", help="The risk of ruin to provide for: 0.1%.")
    ] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """The spread of results after a session, its cost per hour, and the risk of ruin."""
    from housepoker.analysis.bankroll.session import bankroll as ask

    parts = (bet.partition("=") for bet in side_bet or ())
    with output.progress_bar("Counting") as progress:
        session = ask(
            game,
            strategy,
            bankroll=start,
            rounds=rounds,
            hours=hours,
            rounds_per_hour=rounds_per_hour,
            ante=ante,
            banker=banker,
            side_bets=[(name, stake if sign else None) for name, sign, stake in parts],
            meter=meter,
            seats=seats,
            house=house,
            risk=risk,
            threads=threads,
            progress=progress,
        )
    if as_json:
        output.print_json(session.to_dict())
        return
    grid = output.table(">Share of sessions", ">Result at most")
    for percentile in session.percentiles:
        grid.add_row(f"{percentile.percent}%", f"{percentile.net:+,}")
    output.console().print(output.facts(session.summary()), "", grid)
