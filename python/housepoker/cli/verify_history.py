"""`housepoker verify` on the file that `play --history` writes."""

import json
import re

import typer

from housepoker.terminal.output import print_json

_SHOWN_PROBLEMS = 20


def is_history(start: bytes) -> bool:
    from housepoker.table.storage.history import FORMAT

    return re.match(rf'\s*{{\s*"format"\s*:\s*"{FORMAT}"', _text(start)) is not None


def verify_history(data: bytes, *, as_json: bool) -> None:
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
            print(problem if problem.isprintable() else json.dumps(problem))
    else:
        print(f"Verified: {counted}. Each matches its checksum, and replays to the same money.")
    if problems:
        raise typer.Exit(1)


def _text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")
