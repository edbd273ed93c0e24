"""A game's PAR sheet, as one self-contained web page or as a workbook with live formulas."""

import datetime
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from housepoker.analysis.exact.analysis import Analysis, analyze
from housepoker.analysis.files import File, each_file, writable, write_whole
from housepoker.analysis.protection.run import read_error
from housepoker.analysis.protection.threats import threats
from housepoker.analysis.report.changes import changes
from housepoker.analysis.report.confirmation import confirmation
from housepoker.analysis.report.protection import protection_topic
from housepoker.analysis.report.reporter import Reporter
from housepoker.analysis.report.sheet import ParSheet
from housepoker.analysis.result import Progress, stage
from housepoker.analysis.scenario import Game, StrategyName, read_scenario
from housepoker.analysis.simulation.dealing import read_seed
from housepoker.analysis.simulation.tally import MAX_ROUNDS
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.extras import needs_extra
from housepoker.money import Amount
from housepoker.rules.loading import parent_of
from housepoker.rules.registry import has_part, load_part
from housepoker.rules.values import read_text

__all__ = ["report"]

_LONGEST_PARTICULAR = 200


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
    protection: bool = False,
    error: float | str | None = None,
    rounds: int | float | str = 10**7,
    seed: int | str = 1,
    author: str | None = None,
    client: str | None = None,
    date: str | datetime.date | None = None,
    revision: str | int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Write a PAR sheet to each ``.html`` or ``.xlsx`` file named, and return its analysis.

    The other arguments are those of `analyze`. Where there is a house way, the sheet audits the
    player's, or in optimal play the dealer's, unless `audit` is false. A simulation of `rounds`
    confirms the counts; 0 leaves it out. `author`, `client`, `date` and `revision` head the sheet.
    `protection` adds the game's `threats`, sampled where need be to a standard `error`.
    """
    if not (files := each_file(output)):
        raise InputError("name a file to write the report to")
    # Counting can take a while, so whatever would stop the writing is found out first.
    writers = {writable(file, "the report"): _renderer(Path(file)) for file in files}
    scenario, workers = read_scenario(game, strategy, ante, banker), thread_count(threads)
    check_progress(progress)
    reporter: Reporter[Any] = load_part(scenario.rules.family, "report")(scenario)
    particulars = _particulars(Author=author, Client=client, Date=date, Revision=revision)
    played, seeded = whole_number(rounds, "rounds", 0, MAX_ROUNDS), read_seed(seed)
    parent, audited = parent_of(game), audit and reporter.has_audit
    confirmed = played > 0 and has_part(scenario.rules.family, "simulation")
    if error is not None and not protection:
        raise InputError("--error has no use without --protection")
    read_error(error)
    stages = (stage(progress, n, 1 + audited + confirmed + bool(protection)) for n in range(4))
    analysis = analyze(
        scenario.rules,
        strategy,
        ante=ante,
        banker=banker,
        meter=meter,
        side_bet=side_bet,
        other_seats=other_seats,
        threads=workers,
        progress=next(stages),
    )
    topic = reporter.audit(workers, next(stages)) if audited else None
    checked = None
    if confirmed:
        checked = confirmation(analysis, reporter.main_wager, played, seeded, workers, next(stages))
    exposure = None
    if protection:
        found = threats(
            scenario.rules,
            ante=ante,
            banker=banker,
            error=error,
            seed=seeded,
            threads=workers,
            progress=next(stages),
        )
        exposure = protection_topic(found)
    changed = changes(parent, scenario.rules) if parent else None
    sheet = ParSheet(analysis, reporter, topic, particulars, checked, changed, exposure)
    for path, render in writers.items():
        write_whole(path, render(sheet))
    return analysis


def _particulars(**given: object) -> tuple[tuple[str, str], ...]:
    found = []
    for label, value in given.items():
        text = str(value) if isinstance(value, datetime.date | int) else value
        try:
            found.append((label, "" if text is None else read_text(text, _LONGEST_PARTICULAR)))
        except ValueError as error:
            raise InputError(f"the {label.lower()} {error}") from None
    return tuple(pair for pair in found if pair[1])


def _renderer(path: Path) -> Callable[[ParSheet], bytes]:
    with needs_extra("report", "A report"):
        if path.suffix.lower() in (".html", ".htm"):
            from housepoker.analysis.report.page import render_page

            return render_page
        if path.suffix.lower() == ".xlsx":
            from housepoker.analysis.report.workbook import render_workbook

            return render_workbook
    raise InputError(f"cannot tell what to write to {path}: end its name with .html or .xlsx")
