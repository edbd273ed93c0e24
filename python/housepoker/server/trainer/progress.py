"""A player's unaided answers, summed over time and by kind of hand."""

from typing import Any, NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import Row, func, select

from housepoker.ledger import schema
from housepoker.ledger.transaction import Statement, Transaction

MOST_ANSWERS = 20_000
MOST_PERIODS, LEAST_PERIOD = 30, 10
_MILLION = 1_000_000

_table = schema.answers
_ADD = Statement.insert(_table)


class Course(NamedTuple):
    """Whose answers, on what, and from where."""

    player_id: int
    subject: str
    source: str


class Answer(NamedTuple):
    kind: str
    correct: bool
    cost: float = 0
    """As a fraction of the stake."""
    first: bool = True
    """Of its hand's answers."""


class Tally(BaseModel):
    decisions: int
    correct: int
    cost_per_hundred: float = Field(description="Stakes given up, on average, in 100 hands.")


class Period(Tally):
    until_ms: int


class Kind(Tally):
    kind: str


class Progress(BaseModel):
    total: Tally
    periods: list[Period] = Field(description="Equal runs of decisions, oldest first.")
    kinds: list[Kind] = Field(description="Those that have cost most come first.")


def add(tx: Transaction, course: Course, answer: Answer, at_ms: int) -> None:
    cost = min(round(answer.cost * _MILLION), 2**47)  # The sum of MOST_ANSWERS must fit 63 bits.
    row = {"kind": answer.kind, "correct": int(answer.correct), "hands": int(answer.first)}
    tx.defer(_ADD, course._asdict() | row | {"cost": cost, "at_ms": at_ms})


def of(tx: Transaction, course: Course, last: int = MOST_ANSWERS) -> Progress:
    """Of the `last` so many answers."""
    own = select(_table).where(*(_table.c[k] == value for k, value in course._asdict().items()))
    recent = own.order_by(_table.c.at_ms.desc(), _table.c.id.desc()).limit(last).subquery()

    def sums(rows: Any) -> list[Any]:
        added = [func.sum(rows.c[name]).label(name) for name in ("correct", "cost", "hands")]
        return [func.count().label("decisions"), *added]

    (total,) = tx.rows(select(*sums(recent)))
    kinds = tx.rows(select(recent.c.kind, *sums(recent)).group_by(recent.c.kind))
    runs = max(1, min(MOST_PERIODS, total.decisions // LEAST_PERIOD))
    run = func.ntile(runs).over(order_by=(recent.c.at_ms, recent.c.id)).label("run")
    timed = select(recent, run).subquery()
    by_run = select(func.max(timed.c.at_ms).label("until_ms"), *sums(timed)).group_by(timed.c.run)
    return Progress(
        total=Tally(**_figures(total, total.hands)),
        periods=[
            Period(until_ms=row.until_ms, **_figures(row, row.hands))
            for row in tx.rows(by_run.order_by(timed.c.run))
        ],
        # A hand meets each kind once at most, so here decisions are hands.
        kinds=[
            Kind(kind=row.kind, **_figures(row, row.decisions))
            for row in sorted(kinds, key=lambda row: (-row.cost, -row.decisions, row.kind))
        ],
    )


def _figures(row: Row[Any], hands: int | None) -> dict[str, Any]:
    # PostgreSQL sums to a decimal, and the sum of no rows is null.
    cost = 100 * int(row.cost or 0) / _MILLION / int(hands or 1)
    return {"decisions": row.decisions, "correct": int(row.correct or 0), "cost_per_hundred": cost}
