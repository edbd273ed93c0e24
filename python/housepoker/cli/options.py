"""The arguments and options that commands share, and passing them on to Python's functions."""

from collections.abc import Callable
from typing import Any, TypeVar

import typer

from housepoker.terminal.output import progress_bar

T = TypeVar("T")

_FOR_PRINTING = ("as_json", "as_csv", "chart")


def argument(metavar: str, help: str | None = None, default: object = ...) -> Any:
    return typer.Argument(default, metavar=metavar, help=help)


def option(metavar: str, help: str, default: object = None, *names: str) -> Any:
    """A default of ``...`` makes it required. Without `names`, it is called after its parameter."""
    return typer.Option(default, *names, metavar=metavar, help=help, show_default=default != "")


def flag(name: str, help: str) -> Any:
    return typer.Option(False, name, help=help)


def output_option(help: str, default: object = None) -> Any:
    return option("FILE", help, default, "--output", "-o")


def call(function: Callable[..., T], context: typer.Context, task: str = "", **changes: Any) -> T:
    """Pass on the command's arguments by their names. A `task` labels a progress bar."""
    given = {name: value for name, value in context.params.items() if name not in _FOR_PRINTING}
    if not task:
        return function(**given | changes)
    with progress_bar(task) as progress:
        return function(**given | changes, progress=progress)


def named_stakes(bets: list[str] | None) -> list[tuple[str, str | None]]:
    """Each ``NAME=STAKE`` or ``NAME``, as the functions take it."""
    parts = (bet.partition("=") for bet in bets or ())
    return [(name, stake if equals else None) for name, equals, stake in parts]


GAME = argument("GAME", "A preset's name, or the path of a rule file.")
JSON = flag("--json", "Print one JSON document and nothing else.")
BANKER = flag("--banker", "Pai Gow: bank, and so win the copies.")
ANTE = option("AMOUNT", "The ante or main stake. Default: the table minimum.")
THREADS = option("N", "Default: every core.")
STRATEGY = option(
    "NAME",
    "Pai Gow: house-way (the default, unless the dealer's cards are face up), optimal, or a house "
    "way's name or file. Stud: optimal (the default), basic, ace-king-jack-8-3, pair-or-better, "
    "always-raise or optimal-in-turn, which counts the cards of earlier boxes. "
    "Other games: optimal (the default) or basic. Or a file that `strategy` wrote.",
)

METER = option("AMOUNT", "The jackpot meter. Default: its seed.")
SIDE_BET = option("AMOUNT", "The stake on side bets; envy depends on it.")
SIDE_BETS = option(
    "NAME[=STAKE]", "One of the game's side bets. May be repeated.", None, "--side-bet"
)
OTHER_SEATS = option("N", "The other players, for envy. Default: a full table.")

EXPOSED = option("N", "The player sees N of the dealer's hidden cards.")
EXPOSED_BOARD = option("N", "The player sees the board's last N cards at once.")
SHARED = option("N", "The player knows the cards of N other hands.")
ERROR = option("RATE", "The standard error of a sampled edge. Default: 0.05%.")

SEED = option("N", "Default: one is drawn, and printed.")
SEATS = option("N", "The seats taken. A player bank then rotates.")
CLUSTER = option("ADDRESS", "Play on a Dask scheduler's workers: tcp://HOST:PORT.")

DB = typer.Option(
    "housepoker.db",
    metavar="URL",
    envvar="HOUSEPOKER_DB",
    help="An SQLite file's path, or postgresql://USER@HOST/NAME.",
)
