"""The files that a session adds its rounds and its cash history to."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from housepoker.errors import InputError
from housepoker.money import format_amount
from housepoker.table import RoundHistory
from housepoker.table.storage.history import FORMAT

CASH_HEADER = "round,reason,wager,amount,balance"
_SAMPLE_BYTES = 65_536


class CashEntry(NamedTuple):
    """One change of the balance."""

    round: int
    reason: str
    wager: str
    cents: int
    balance_cents: int


class Records:
    """Each line is on disk as soon as it is known, so a killed process loses no finished round."""

    def __init__(self, rounds: Path | None = None, cash: Path | None = None) -> None:
        if rounds and cash and rounds.resolve() == cash.resolve():
            raise InputError("--history and --cash-history need a file each")
        self._rounds, self._cash = rounds, cash
        self._failure: str | None = None
        self.lost_lines = 0
        if rounds:
            _prepare(rounds, "game history", mark=f'"{FORMAT}"', header="")
        if cash:
            _prepare(cash, "cash history", mark=CASH_HEADER, header=f"{CASH_HEADER}\n")

    def add_round(self, history: RoundHistory) -> None:
        if self._rounds:
            self._add(self._rounds, json.dumps(history.to_json()))

    def add_cash(self, entry: CashEntry) -> None:
        if self._cash:
            amounts = f"{format_amount(entry.cents)},{format_amount(entry.balance_cents)}"
            self._add(self._cash, f"{entry.round},{entry.reason},{entry.wager},{amounts}")

    def take_failure(self) -> str | None:
        """Why a line could not be written, if that has not been told yet. Play goes on."""
        failure, self._failure = self._failure, None
        return failure

    def _add(self, path: Path, line: str) -> None:
        try:
            _append(path, f"{line}\n")
        except OSError as error:
            self._failure = _cannot_write(path, error)
            self.lost_lines += 1


def _append(path: Path, text: str) -> None:
    """All of the text or, on a full disk, none of it."""
    file = path.open("ab")
    size = file.tell()
    try:
        with file:
            file.write(text.encode())
    except OSError:
        if path.stat().st_size > size:
            os.truncate(path, size)
        raise


def _prepare(path: Path, what: str, *, mark: str, header: str) -> None:
    """Make the file ready for more lines, unless it holds something else."""
    try:
        with path.open("a+b") as file:
            missing = header
            if size := file.tell():
                file.seek(0)
                if mark.encode() not in file.readline(_SAMPLE_BYTES):
                    raise InputError(f"{str(path)!r} holds something other than a {what}")
                file.seek(size - 1)
                missing = "\n" * (file.read(1) != b"\n")
        _append(path, missing)
    except OSError as error:
        raise InputError(_cannot_write(path, error)) from None


def _cannot_write(path: Path, error: OSError) -> str:
    return f"cannot write to {str(path)!r}: {error.strerror or error}"
