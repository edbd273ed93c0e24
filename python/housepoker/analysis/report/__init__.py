"""A game's PAR sheet, as one self-contained web page or as a workbook with live formulas."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from housepoker.analysis.audit import audit_house_way, stage
from housepoker.analysis.exact.analysis import Analysis, analyze, checked_work
from housepoker.analysis.play import Game, Play, StrategyName
from housepoker.analysis.report.sheet import ParSheet, par_sheet
from housepoker.analysis.result import Progress
from housepoker.errors import InputError, InputTypeError
from housepoker.extras import needs_extra
from housepoker.money import Amount
from housepoker.rules import PaiGowRules

__all__ = ["report"]

File: TypeAlias = str | PathLike[str]


def report(
    game: Game,
    output: File | Sequence[File],
    strategy: StrategyName = None,
    *,
    ante: Amount | None = None,
    banker: bool = False,
    meter: Amount | None = None,
    side_bet: Amount | None = None,
    other_seats: int | None = None,
    audit: bool = True,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Write a PAR sheet to each ``.html`` or ``.xlsx`` file named, and return its analysis.

    The other arguments are those of `analyze`. For Pai Gow the sheet audits the player's house
    way, or in optimal play the dealer's, unless `audit` is false.
    """
    files = output if isinstance(output, list | tuple) else [output]
    if not files:
        raise InputError("name a file to write the report to")
    # Counting can take a while, so whatever would stop the writing is found out first.
    writers = {path: _renderer(path) for path in map(_checked_path, files)}
    play, workers = Play.resolve(game, strategy, ante, banker), checked_work(threads, progress)
    audited = play.rules if audit and isinstance(play.rules, PaiGowRules) else None
    analysis = analyze(
        play.rules,
        strategy,
        ante=ante,
        banker=banker,
        meter=meter,
        side_bet=side_bet,
        other_seats=other_seats,
        threads=workers,
        progress=stage(progress, 0, 2 if audited else 1),
    )
    way_audit = None
    if audited:
        way_audit = audit_house_way(
            play.way,
            audited,
            dealer=audited.house_way,
            ante=ante,
            banker=banker,
            examples=1,
            threads=workers,
            progress=stage(progress, 1, 2),
        )
    sheet = par_sheet(analysis, way_audit)
    for path, render in writers.items():
        _replace(path, render(sheet))
    return analysis


def _checked_path(file: object) -> Path:
    if not isinstance(file, str | PathLike):
        raise InputTypeError(f"a report's file is a path, not {type(file).__name__}")
    try:
        path = Path(file).expanduser()
        if path.is_dir():
            raise InputError(f"{path} is a folder; name a file in it, such as report.html")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        path.resolve()
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot write {str(file)[:200]!r}: {reason}") from None
    return path


def _renderer(path: Path) -> Callable[[ParSheet], bytes]:
    with needs_extra("report", "A report"):
        if path.suffix.lower() in (".html", ".htm"):
            from housepoker.analysis.report.page import render_page

            return render_page
        if path.suffix.lower() == ".xlsx":
            from housepoker.analysis.report.workbook import render_workbook

            return render_workbook
    raise InputError(f"cannot tell what to write to {path}: end its name with .html or .xlsx")


def _replace(path: Path, content: bytes) -> None:
    """Write the file whole or not at all, so that a failure leaves an earlier report intact."""
    target = path.resolve()
    draft = target.with_name(f".housepoker-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(content)
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
