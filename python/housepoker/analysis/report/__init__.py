"""A game's PAR sheet, as one self-contained web page or as a workbook with live formulas."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

from housepoker.analysis.exact.analysis import Analysis, analyze
from housepoker.analysis.files import File, writable, write_whole
from housepoker.analysis.report.reporter import Reporter
from housepoker.analysis.report.sheet import ParSheet
from housepoker.analysis.result import Progress, stage
from housepoker.analysis.scenario import Game, StrategyName, read_scenario
from housepoker.checks import check_progress, thread_count
from housepoker.errors import InputError
from housepoker.extras import needs_extra
from housepoker.money import Amount
from housepoker.rules.registry import load_part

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

    The other arguments are those of `analyze`. Where there is a house way, the sheet audits the
    player's, or in optimal play the dealer's, unless `audit` is false.
    """
    files = cast("Sequence[File]", output if isinstance(output, list | tuple) else [output])
    if not files:
        raise InputError("name a file to write the report to")
    # Counting can take a while, so whatever would stop the writing is found out first.
    writers = {writable(file, "the report"): _renderer(Path(file)) for file in files}
    scenario, workers = read_scenario(game, strategy, ante, banker), thread_count(threads)
    check_progress(progress)
    reporter: Reporter[Any] = load_part(scenario.rules.family, "report")(scenario)
    audited = audit and reporter.has_audit
    analysis = analyze(
        scenario.rules,
        strategy,
        ante=ante,
        banker=banker,
        meter=meter,
        side_bet=side_bet,
        other_seats=other_seats,
        threads=workers,
        progress=stage(progress, 0, 2 if audited else 1),
    )
    topic = reporter.audit(workers, stage(progress, 1, 2)) if audited else None
    sheet = ParSheet(analysis, reporter, topic)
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
