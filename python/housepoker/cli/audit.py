"""`housepoker audit`: prove that a casino's books agree with its rounds."""

from dataclasses import asdict

import typer

from housepoker.cli import options
from housepoker.cli.serve import DEFAULT_DATABASE, Db
from housepoker.extras import needs_extra
from housepoker.terminal import output


def audit(db: Db = DEFAULT_DATABASE, as_json: options.Json = False) -> None:
    """Replay every round, and check postings, balances and meters. Exit status 1 if they differ."""
    with needs_extra("server", "housepoker audit"):
        from housepoker.ledger.database import Database
        from housepoker.server.auditor import audit as run_audit

    database = Database(db)
    try:
        with output.progress_bar("Replaying") as progress:
            result = run_audit(database, progress)
    finally:
        database.close()
    if as_json:
        output.print_json(asdict(result))
    else:
        print(
            f"Replayed {result.rounds:,} rounds ({result.rounds_in_play:,} more are in play). "
            f"Added up {result.entries:,} entries, in {result.accounts:,} accounts "
            f"and {result.jackpots} jackpots."
        )
        for problem in result.problems:
            print(f"  {''.join(letter if letter.isprintable() else '?' for letter in problem)}")
        if result.clean:
            print("The audit is clean: rounds, postings, balances and meters agree.")
        else:
            print(f"The audit FAILED. Problems: {result.problem_count:,}.")
    if not result.clean:
        raise typer.Exit(1)
