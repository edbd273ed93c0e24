"""The coach: a hint for the hand in play, and what each choice of a finished round cost.

Both start from what the seat was shown, never from the table's state, so neither can tell of a
hidden card.
"""

from collections.abc import Hashable
from math import inf
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from housepoker.analysis.advice import advise_seat, advisor_of
from housepoker.games.records import Json
from housepoker.ledger.transaction import Transaction
from housepoker.rules import Rules
from housepoker.rules.registry import has_part
from housepoker.server.api.dependencies import CurrentPlayer, PathId, SeatedView, TheCasino
from housepoker.server.queries import history
from housepoker.table import RoundHistory, View
from housepoker.table.views import knowledge

router = APIRouter(prefix="/api/coach", tags=["Coach"])


class Valued(BaseModel):
    action: dict[str, Any] = Field(description="Ready to send.")
    label: str
    ev: float = Field(description="The expected net of the main bet, as a fraction of its stake.")
    ev_cents: float
    house_way: bool


class Hint(BaseModel):
    options: list[Valued] = Field(description="Every legal choice, best first.")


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


class Review(BaseModel):
    decisions: list[Decision]


@router.get("/tables/{table_id}/hint")
def hint(seated: SeatedView) -> Hint:
    """The exact value of each legal choice with the hand that you must now play."""
    return hint_for(seated.rules, seated.view)


@router.get("/rounds/{table_id}/{number}")
async def review(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, number: PathId
) -> Review:
    """What each of your choices in a finished round cost, given what you knew when you made it."""

    def find(tx: Transaction) -> tuple[RoundHistory, int | None]:
        played = history.own_history(tx, casino.rule_book, player, table_id, number)
        return played, history.balance_once_staked(tx, player, table_id, number)

    played, left_cents = await casino.read(find)
    return await run_in_threadpool(review_of, played, str(player.id), left_cents)


def hint_for(rules: Rules, view: View) -> Hint:
    known = knowledge(view)
    offered = {_key(choice.action): choice.action for choice in view.choices}
    options = [
        Valued(
            action=action,
            label=option.label,
            ev=option.ev,
            ev_cents=float(option.ev_exact * known.stake_cents),
            house_way=option.house_way,
        )
        for option in advise_seat(rules, known).options
        if (action := offered.get(_key(option.decision.to_json())))
    ]
    return Hint(options=options)


def review_of(played: RoundHistory, player: str, left_cents: int | None = None) -> Review:
    """`left_cents` is the player's balance after their last move; without it, any will do."""
    made = played.decisions(player) if has_part(played.rules.family, "advice") else []
    funds, decisions = inf if left_cents is None else left_cents, []
    # Backwards, since each move had the money that it and the later ones then spent.
    for known, action, move, moves in reversed(made):
        legal, taken = {_key(each.action.to_json()): each for each in moves}, _key(action.to_json())
        funds += legal[taken].cents
        valued = {
            key: option
            for option in advisor_of(played.rules).review(known, action)
            if (each := legal.get(key := _key(option.decision.to_json())))
            and (key == taken or each.cents + each.reserve_cents <= funds)
        }
        best = max(
            valued, key=lambda key: (not legal[key].foul, valued[key].ev_exact, key == taken)
        )
        cost = valued[best].ev_exact - valued[taken].ev_exact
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
            foul=legal[taken].foul,
        )
        decisions.append(decision)
    return Review(decisions=decisions[::-1])


def _key(action: Json) -> Hashable:
    """Equal for two spellings of one move: with its box or without, its cards in any order."""
    parts = {key: value for key, value in action.items() if key != "box"}
    return frozenset((k, frozenset(v) if isinstance(v, list) else v) for k, v in parts.items())
