"""`housepoker simulate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from housepoker.cli import INTERRUPTED
from housepoker.cli.options import Ante, Banker, Game, Json, Strategy, Threads
from housepoker.cli.protection import Exposed, ExposedBoard, Shared
from housepoker.terminal import output

if TYPE_CHECKING:
    from housepoker.analysis.simulation import Simulation

Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on a Dask scheduler's workers: tcp://HOST:PORT."),
]
Seed = Annotated[str | None, typer.Option(metavar="N", help="Default: one is drawn, and printed.")]
Seats = Annotated[
    int | None,
    typer.Option(metavar="N", help="The seats taken. A player bank then rotates."),
]


def simulate(
    game: Game,
    rounds: Annotated[
        str | None,
        typer.Option(metavar="N", help="Up to 1e15. Default: the checkpoint's, or usually 1e8."),
    ] = None,
    seed: Seed = None,
    threads: Threads = None,
    strategy: Strategy = None,
    ante: Ante = None,
    banker: Banker = False,
    boxes: Annotated[int, typer.Option(metavar="N", help="The boxes played.")] = 1,
    seats: Seats = None,
    side_bet: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=STAKE]", help="One of the game's side bets. May be repeated."),
    ] = None,
    meter: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="The jackpot at first. Default: its seed.")
    ] = None,
    exposed: Exposed = None,
    exposed_board: ExposedBoard = None,
    shared: Shared = None,
    simd: Annotated[
        str | None,
        typer.Option(metavar="SET", help="scalar, ssse3, avx2, avx512 or neon. Default: the best."),
    ] = None,
    cluster: Cluster = None,
    checkpoint: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Save the run here as it goes, and go on from here."),
    ] = None,
    json: Json = False,
) -> None:
    """Play random rounds, and report the house edge with its error.

    Ctrl-C stops the run and prints what is done.
    """
    from housepoker.analysis import simulation

    parts = (bet.partition("=") for bet in side_bet or ())
    bets = [(name, stake if given else None) for name, given, stake in parts]
    try:
        with output.progress_bars(("Solving", ""), ("Simulating", "rounds")) as (solving, progress):
            result = simulation.simulate(
                game,
                rounds,
                seed,
                threads=threads,
                strategy=strategy,
                ante=ante,
                banker=banker,
                boxes=boxes,
                seats=seats,
                side_bets=bets,
                meter=meter,
                exposed=exposed,
                exposed_board=exposed_board,
                shared=shared,
                simd=simd,
                cluster=cluster,
                checkpoint=checkpoint,
                progress=progress,
                solving=solving,
            )
    except simulation.SimulationInterrupted as stop:
        result = stop.result
    except simulation.ClusterError as error:
        if error.result:
            _print_result(error.result, json, checkpoint)
        raise
    _print_result(result, json, checkpoint)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


def _print_result(result: "Simulation", json: bool, checkpoint: str | None) -> None:
    if json:
        output.print_json(result.to_dict())
        return
    console = output.console()
    terms = [result.game, result.strategy, f"stake {result.ante}"]
    terms += ["banking"] * result.banker + [f"{result.boxes} boxes"] * (result.boxes > 1)
    terms += [f"seat 1 of {result.seats}"] * (result.seats > 1)
    console.print(", ".join(terms), style="bold")
    if result.interrupted:
        console.print("Stopped early; these are the rounds that were done.", style="yellow")
        if checkpoint:
            console.print("The same command goes on from the checkpoint.", style="yellow")
    rate = result.rounds / max(result.seconds, 1e-9)
    pace = f"{rate / 1e6:,.1f} million" if rate >= 1e6 else f"{rate:,.0f}"
    time = ("Time", f"{result.seconds:.2f} s, {pace} rounds a second")
    facts = [fact for fact in result.summary() if fact[0] != "Note"]
    console.print(output.facts([*facts, time]))

    outcomes = output.table("Outcome", ">Count", ">Frequency")
    for row in (row for row in result.rows() if row["count"]):
        name = row["outcome"].replace("_", " ")
        outcomes.add_row(name, f"{row['count']:,}", f"{row['frequency']:.6f}")
    console.print("", outcomes)
    if len(result.wagers) > 1:
        wagers = output.table("Wager", ">Stake", ">House edge", ">Standard error", ">Net")
        for wager in result.wagers:
            figures = (f"{wager.house_edge:.4%}", f"{wager.standard_error:.4%}", f"{wager.net:+,}")
            wagers.add_row(wager.name, str(wager.stake), *figures)
        console.print("", wagers)
    if result.notes:
        console.print("", *result.notes, sep="\n")
