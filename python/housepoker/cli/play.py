"""``housepoker play``: a table in the terminal."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from housepoker.cli.options import GAME, flag, option
from housepoker.extras import needs_extra


def play(
    game: str = GAME,
    balance: str | None = option(
        "AMOUNT", "Play money. Default: 1000, or 100 minimum bets if that is more."
    ),
    limits: str | None = option("MIN-MAX", "Such as 5-500. Default: the game's first limits."),
    seed: int | None = option("N", "Deal the same cards every time."),
    bots: int | None = option("N", "Other players. Default: 2 if players bank, else none."),
    history: Path | None = option("FILE", "Add each round to this JSON Lines file."),
    cash_history: Path | None = option("FILE", "Add each change of the balance to this CSV file."),
    turbo: bool = flag("--turbo", "Deal without animation."),
    plain: bool = flag("--plain", "Type commands, one a line, as when input is piped."),
) -> None:
    """Play at a table in the terminal, or from piped commands."""
    from housepoker.terminal.history_files import Records
    from housepoker.terminal.plain.player import LinePlayer
    from housepoker.terminal.session import open_session

    session = open_session(game, balance=balance, limits=limits, seed=seed, bots=bots)
    on_screen = not plain and _has_screen()
    if on_screen:
        with needs_extra("tui", "The full-screen table (--plain plays without it)"):
            from housepoker.terminal.screen.app import TableApp
    session.records = Records(history, cash_history)
    player = LinePlayer(session)
    try:
        with _signals_as_exits(session.interrupt):
            if on_screen:
                app = TableApp(session, turbo=turbo)
                app.run()
                if app.return_code:
                    raise typer.Exit(app.return_code)
            else:
                player.play(sys.stdin)
    finally:
        player.leave()
    if lost := session.records.lost_lines:
        typer.echo(f"housepoker: error: lines of history that were not written: {lost:,}", err=True)
        raise typer.Exit(1)


@contextmanager
def _signals_as_exits(interrupt: Callable[[BaseException], None]) -> Iterator[None]:
    """So that Ctrl+C, a closed window or a `kill` still finishes the round and records it."""

    def stop(number: int, _: object) -> None:
        interrupt(KeyboardInterrupt() if number == signal.SIGINT else SystemExit(128 + number))

    names = ("SIGINT", "SIGTERM", "SIGHUP")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = [signal.signal(number, stop) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)


def _has_screen() -> bool:
    streams = (sys.stdin, sys.stdout)
    return all(stream and stream.isatty() for stream in streams) and os.getenv("TERM") != "dumb"
