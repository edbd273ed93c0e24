"""What each choice of a finished round cost, given what the player knew at the time."""

from math import inf
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from housepoker.analysis.advice import advisor_of
from housepoker.ledger.transaction import Transaction
from housepoker.rules.registry import has_part
from housepoker.server.queries import history
from housepoker.server.storage import aids
from housepoker.server.storage.hosted_table import Player
from housepoker.server.storage.rule_book import RuleBook
from housepoker.server.trainer.hints import Hint, hint_of
from housepoker.server.trainer.positions import NEGLIGIBLE, Position, key, options_of, position_of
from housepoker.table import RoundHistory
from housepoker.table.engine.choices import choice


class Decision(BaseModel):
    box: int
    chosen: dict[str, Any]
    chosen_label: str
    best: dict[str, Any]
    best_label: str
    cost: float = Field(description="The expected value given up, as a fraction of the stake.")
    cost_cents: float
    absent: bool = Field(description="Whether the house chose for the player.")
    forced: bool = Field(description="Whether it was the only move that the player could pay for.")
    foul: bool
    correct: bool = Field(description="Whether it was best, or worse by too little to learn.")
    aid: str | None = Field(description="`hint`, `card`, or a move that let the house choose.")
    hint: Hint = Field(description="What a hint would have said.")


class Review(BaseModel):
    decisions: list[Decision]


class Played(NamedTuple):
    """A round, and what else the database knows of one player's part in it."""

    history: RoundHistory
    player: str
    left_cents: int | None = None
    """The player's balance after their last move; without it, any will do."""
    aided: aids.Aids | None = None


def played_by(tx: Transaction, book: RuleBook, player: Player, table: int, number: int) -> Played:
    return Played(
        history.own_history(tx, book, player, table, number),
        str(player.id),
        history.balance_once_staked(tx, player, table, number),
        aids.in_round(tx, aids.Place(player.id, table, number)),
    )


def decisions_of(played: Played) -> list[tuple[Decision, Position]]:
    rules, aided = played.history.rules, played.aided or {}
    made = played.history.decisions(played.player) if has_part(rules.family, "advice") else []
    funds, found = inf if played.left_cents is None else played.left_cents, []
    # Backwards, since each move had the money that it and the later ones then spent.
    for known, action, move, moves in reversed(made):
        taken = key(action.to_json())
        every = {key(each.action.to_json()): each for each in moves}
        funds += every[taken].cents
        legal = {
            k: each
            for k, each in every.items()
            if k == taken or each.cents + each.reserve_cents <= funds
        }
        foul = legal[taken].foul
        options = advisor_of(rules).review(known, action) if foul else options_of(rules, known)
        valued = {k: each for each in options if (k := key(each.decision.to_json())) in legal}
        best = max(valued, key=lambda k: (not legal[k].foul, valued[k].ev_exact, k == taken))
        cost = valued[best].ev_exact - valued[taken].ev_exact
        position = position_of(rules, known, (choice(o.action, o.label) for o in legal.values()))
        decision = Decision(
            box=move.box,
            chosen=legal[taken].action.to_json(),
            chosen_label=valued[taken].label,
            best=legal[best].action.to_json(),
            best_label=valued[best].label,
            cost=float(cost),
            cost_cents=float(cost * known.stake_cents),
            absent=move.absent,
            forced=len(valued) == 1,
            foul=foul,
            correct=cost < NEGLIGIBLE and not foul,
            aid=aided.get((move.box, None)) or aided.get((move.box, len(known.earlier))),
            hint=hint_of(rules, position),
        )
        found.append((decision, position))
    return found[::-1]


def review_of(played: Played) -> Review:
    return Review(decisions=[decision for decision, _ in decisions_of(played)])
