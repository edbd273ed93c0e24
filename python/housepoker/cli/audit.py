"""`housepoker audit`: prove that a casino's books agree with its rounds."""

from contextlib import closing
from dataclasses import asdict

import typer

from housepoker.cli import options
from housepoker.extras import needs_extra
from housepoker.terminal import output


def audit(db: str = options.DB, as_json: bool = options.JSON) -> None:
    """Replay every round, and check postings, balances and meters. Exit status 1 if they differ."""
    with needs_extra("server", "housepoker audit"):
        from housepoker.ledger.database import Database
        from housepoker.server.auditor import audit as run_audit

    with closing(Database(db)) as database, output.progress_bar("Replaying") as progress:
        result = run_audit(database, progress)
    if as_json:
        output.print_json(asdict(result))
    else:
        print(
            f"Replayed {result.rounds:,} rounds ({result.rounds_in_play:,} more are in play). "
            f"Added up {result.entries:,} entries, in {result.accounts:,} accounts "
            f"and {result.jackpots} jackpots."
        )
        for problem in result.problems:
            print(f"  {output.printable(problem)}")
        if result.clean:
            print("The audit is clean: rounds, postings, balances and meters agree.")
        else:
            print(f"The audit FAILED. Problems: {result.problem_count:,}.")
    if not result.clean:
        raise typer.Exit(1)
