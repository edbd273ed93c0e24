"""`housepoker simulate`."""

import typer

import housepoker as hp
from housepoker.cli import INTERRUPTED, options
from housepoker.cli.options import call, named_stakes, option
from housepoker.terminal import output


def simulate(
    context: typer.Context,
    game: str = options.GAME,
    rounds: str | None = option("N", "Up to 1e15. Default: the checkpoint's, or usually 1e8."),
    seed: str | None = options.SEED,
    threads: int | None = options.THREADS,
    strategy: str | None = options.STRATEGY,
    ante: str | None = options.ANTE,
    banker: bool = options.BANKER,
    boxes: int = option("N", "The boxes played.", 1),
    seats: int | None = options.SEATS,
    side_bets: list[str] | None = options.SIDE_BETS,
    meter: str | None = option("AMOUNT", "The jackpot at first. Default: its seed."),
    exposed: int | None = options.EXPOSED,
    exposed_board: int | None = options.EXPOSED_BOARD,
    shared: int | None = options.SHARED,
    simd: str | None = option("SET", "scalar, ssse3, avx2, avx512 or neon. Default: the best."),
    cluster: str | None = options.CLUSTER,
    checkpoint: str | None = option("FILE", "Save the run here as it goes, and go on from here."),
    as_json: bool = options.JSON,
) -> None:
    """Play random rounds, and report the house edge with its error.

    Ctrl-C stops the run and prints what is done.
    """
    run, bets = hp.simulate, named_stakes(side_bets)
    try:
        with output.progress_bars(("Solving", ""), ("Simulating", "rounds")) as (solving, progress):
            result = call(run, context, side_bets=bets, progress=progress, solving=solving)
    except hp.SimulationInterrupted as stop:
        result = stop.result
    except hp.ClusterError as error:
        if error.result:
            _print_result(error.result, as_json, checkpoint)
        raise
    _print_result(result, as_json, checkpoint)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


def _print_result(result: "hp.Simulation", as_json: bool, checkpoint: str | None) -> None:
    if as_json:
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
    output.print_notes(result.notes)
