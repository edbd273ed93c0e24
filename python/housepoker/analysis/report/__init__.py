"""A game's PAR sheet, as one self-contained web page or as a workbook with live formulas."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

from housepoker.analysis.audit import audit_house_way, stage
from housepoker.analysis.exact.analysis import Analysis, analyze, checked_work
from housepoker.analysis.files import File, writable, write_whole
from housepoker.analysis.play import Game, Play, StrategyName
from housepoker.analysis.report.sheet import ParSheet, par_sheet
from housepoker.analysis.result import Progress
from housepoker.errors import InputError
from housepoker.extras import needs_extra
from housepoker.money import Amount
from housepoker.rules import PaiGowRules

__all__ = ["report"]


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
    files = cast("Sequence[File]", output if isinstance(output, list | tuple) else [output])
    if not files:
        raise InputError("name a file to write the report to")
    # Counting can take a while, so whatever would stop the writing is found out first.
    writers = {writable(file, "the report"): _renderer(Path(file)) for file in files}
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
        write_whole(path, render(sheet))
    return analysis


def _renderer(path: Path) -> Callable[[ParSheet], bytes]:
    with needs_extra("report", "A report"):
        if path.suffix.lower() in (".html", ".htm"):
            from housepoker.analysis.report.page import render_page

            return render_page
        if path.suffix.lower() == ".xlsx":
            from housepoker.analysis.report.workbook import render_workbook

            return render_workbook
    raise InputError(f"cannot tell what to write to {path}: end its name with .html or .xlsx")
