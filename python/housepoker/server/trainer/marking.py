"""Going over a player's rounds, once each: for the marks in the history, progress and mistakes.

It is done when a client asks, at that caller's cost, and so never holds up a table.
"""

from time import monotonic
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import select

from housepoker.errors import InputError
from housepoker.ledger import schema
from housepoker.ledger.transaction import Transaction
from housepoker.server.queries import history
from housepoker.server.storage.hosted_table import Player
from housepoker.server.storage.rule_book import RuleBook
from housepoker.server.trainer import mistakes, progress
from housepoker.server.trainer.positions import Position, kind_of
from housepoker.server.trainer.reviews import Decision, Played, decisions_of, played_by

MOST_ROUNDS, SECONDS = 10, 0.15
"""For one request. The first round is reviewed however long it takes."""
_ASKED_FOR = ("hint", "card")

_plays, _rounds, _reviews = schema.plays, schema.rounds, schema.reviews


class Mark(BaseModel):
    table: int
    number: int
    mistakes: int | None = Field(description="`null` until the round has been reviewed.")


class Marks(BaseModel):
    rounds: list[Mark]
    reviewed: int = Field(description="How many of them this request reviewed.")
    next: int | None


class Unreviewed(NamedTuple):
    play_id: int
    at_ms: int
    played: Played
    aids_known: bool


Reviewed = tuple[Unreviewed, list[tuple[Decision, Position]]]


def page(
    tx: Transaction, book: RuleBook, player: Player, before: int | None, limit: int
) -> tuple[dict[int, Mark], int | None, list[Unreviewed]]:
    """The marks of a page of the history, by play; the next page; and the rounds to review now."""
    query = (
        select(
            _plays.c.id, _plays.c.table_id, _plays.c.number, _rounds.c.at_ms, _reviews.c.mistakes
        )
        .join_from(_plays, _rounds, history.SAME_ROUND)
        .outerjoin(_reviews, _reviews.c.play_id == _plays.c.id)
        .where(_plays.c.player_id == player.id)
    )
    rows, following = history.page(tx, query, _plays.c.id, before, limit)
    since = tx.scalar(select(schema.aids_since.c.play_id))
    waiting = [
        Unreviewed(r.id, r.at_ms, played_by(tx, book, player, r.table_id, r.number), r.id > since)
        for r in [row for row in rows if row.mistakes is None][:MOST_ROUNDS]
    ]
    marks = {r.id: Mark(table=r.table_id, number=r.number, mistakes=r.mistakes) for r in rows}
    return marks, following, waiting


def review(waiting: list[Unreviewed]) -> list[Reviewed]:
    """As many as there is time for, each with the decisions that were the player's."""
    done, ends = list[Reviewed](), monotonic() + SECONDS
    for round_ in waiting:
        try:
            settled = round_.played.history.round.status == "settled"
            made = decisions_of(round_.played) if settled else []
        except InputError:  # The position is too large to count.
            made = []
        done.append((round_, [each for each in made if _is_own(each[0])]))
        if monotonic() > ends:
            break
    return done


def _is_own(decision: Decision) -> bool:
    return not decision.absent and not decision.forced and decision.aid in (None, *_ASKED_FOR)


def keep(tx: Transaction, player: Player, done: list[Reviewed]) -> dict[int, int]:
    """Returns the number of mistakes, by play."""
    counts = {round_.play_id: sum(not d.correct for d, _ in made) for round_, made in done}
    for (play_id, at_ms, played, aids_known), made in done:
        if tx.row(select(_reviews).where(_reviews.c.play_id == play_id)):
            continue  # Another request came first.
        tx.write(_reviews.insert().values(play_id=play_id, mistakes=counts[play_id]))
        rules, boxes = played.history.rules, set()
        for decision, position in made:
            if not decision.correct:
                mistakes.add(tx, player.id, rules, position, "tables", at_ms)
            if aids_known and not decision.aid:
                kind, first = kind_of(rules, position.known), decision.box not in boxes
                answer = progress.Answer(kind, decision.correct, decision.cost, first)
                progress.add(tx, progress.Course(player.id, rules.name, "tables"), answer, at_ms)
                boxes.add(decision.box)
    return counts
