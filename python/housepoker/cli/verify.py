"""`housepoker verify`: check an exported round, or a history of rounds, offline."""

import json
import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import typer

from housepoker.cli.options import JSON, argument, option
from housepoker.errors import InputError
from housepoker.terminal.output import print_json, printable

_SHOWN_PROBLEMS = 20


def verify(
    file: str = argument(
        "FILE", "An exported round, or a history that play wrote; - is standard input."
    ),
    commitment: str | None = option("HASH", "The hash that you saw before you bet."),
    client_seed: str | None = option("SEED", "The seed that you gave."),
    as_json: bool = JSON,
) -> None:
    """Check that a round's cards came from its seeds, and its payouts from its cards.

    Exit status 1 if they did not.
    """
    from housepoker.money import format_amount
    from housepoker.server import fairness
    from housepoker.table import HistoryError

    if commitment is not None:
        commitment = commitment.strip().lower()
        if not re.fullmatch("[0-9a-f]{64}", commitment):
            raise InputError("--commitment is 64 hexadecimal digits")
    data = _read(file, fairness.MAX_EXPORT_BYTES)
    if _is_history(data):
        if commitment or client_seed:
            raise InputError("a history of `play` has no commitment or client seed to compare")
        _verify_history(data, as_json=as_json)
        return
    export = fairness.read_export(data)
    try:
        history = fairness.verify(export)
        if commitment is not None and commitment != export.commitment:
            raise HistoryError("the round's commitment is not the one that you saw")
        seeds = [given.seed for given in export.client_seeds]
        if client_seed is not None and client_seed.strip() not in seeds:
            raise HistoryError("your seed is not among the round's client seeds")
    except HistoryError as error:
        if as_json:
            print_json({"valid": False, "problem": str(error)})
        else:
            print(f"NOT VERIFIED: {printable(str(error))}")
        raise typer.Exit(1) from None

    round_ = history.round
    report: dict[str, Any] = {
        "valid": True,
        "game": export.game,
        "table": export.table,
        "round": round_.number,
        "commitment": export.commitment,
        "client_seeds": [{"seat": given.seat, "seed": given.seed} for given in export.client_seeds],
        "dealer": round_.dealer,
        "board": round_.board,
        "hands": [
            {
                "seat": hand.seat,
                "box": hand.box,
                "name": hand.name,
                "dealt": hand.dealt,
                "net": format_amount(sum(result.net_cents for result in hand.results)),
                "currency": hand.currency,
            }
            for hand in round_.hands
        ],
    }
    if as_json:
        print_json(report)
    else:
        _show(report, compared=commitment is not None and client_seed is not None)


def _read(file: str, limit: int) -> bytes:
    """Only a history of many rounds may be longer than the limit."""
    try:
        path = Path(file).expanduser()
        with nullcontext(sys.stdin.buffer) if file == "-" else path.open("rb") as stream:
            start = stream.read(limit + 1)
            return start + stream.read() if _is_history(start) else start
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None


def _show(report: dict[str, Any], *, compared: bool) -> None:
    seeds = ", ".join(f"seat {given['seat']}: {given['seed']}" for given in report["client_seeds"])
    print(
        f"Verified: {printable(report['game'])}, table {report['table']}, round {report['round']}."
    )
    print("The server seed matches the commitment, the seeds deal these cards, and they pay this.")
    print(f"\nCommitment    {report['commitment']}")
    print(f"Client seeds  {seeds or 'none, so the server alone chose the cards'}")
    print(f"Dealer        {' '.join(report['dealer'])}")
    if report["board"]:
        print(f"Board         {' '.join(report['board'])}")
    for hand in report["hands"]:
        whose = printable(f"{hand['net']:>9} {hand['currency']}  {hand['name']}")
        print(f"Box {hand['box']}         {' '.join(hand['dealt'])}  {whose}")
    if not compared:
        print("\nIt was fair if that is the commitment that you saw, and your seed is there.")


def _is_history(start: bytes) -> bool:
    from housepoker.table.storage.history import FORMAT

    return re.match(rf'\s*{{\s*"format"\s*:\s*"{FORMAT}"', _text(start)) is not None


def _verify_history(data: bytes, *, as_json: bool) -> None:
    """Replay every line. One that fails does not hide the rounds after it."""
    from housepoker.table import HistoryError, RoundHistory

    rounds, problems = 0, []
    for number, line in enumerate(re.split("\r\n?|\n", _text(data)), 1):
        try:
            if line.strip():
                RoundHistory.from_json(line)
                rounds += 1
        except HistoryError as error:
            problems.append(f"line {number}: {error}")
    counted = f"{rounds:,} round{'s' * (rounds != 1)}"
    if as_json:
        first = {"problem": problems[0]} if problems else {}
        print_json({"valid": not problems, "rounds": rounds, **first, "problems": problems})
    elif problems:
        print(f"NOT VERIFIED: {len(problems):,} of {len(problems) + rounds:,} lines failed.")
        for problem in problems[:_SHOWN_PROBLEMS]:
            print(printable(problem))
    else:
        print(f"Verified: {counted}. Each matches its checksum, and replays to the same money.")
    if problems:
        raise typer.Exit(1)


def _text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")
