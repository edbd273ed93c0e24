"""The coach: a hint for the hand in play, and what each choice of a finished round cost.

Both start from what the seat was shown, never from the table's state, so neither can tell of a
hidden card.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from housepoker import PaiGowOption, StudOption
from housepoker.analysis.advice import advise, advise_seat
from housepoker.games.round import Move
from housepoker.money import to_decimal
from housepoker.rules import PaiGowRules, Rules
from housepoker.server.api.dependencies import CurrentPlayer, PathId, SeatedView, TheCasino
from housepoker.table import Action, Exchange, Fold, Raise, RoundView, SetHand, View
from housepoker.table.views import HandView, knowledge

router = APIRouter(prefix="/api/coach", tags=["Coach"])

_Option = PaiGowOption | StudOption


class Valued(BaseModel):
    action: dict[str, Any] = Field(description="Ready to send.")
    ev: float = Field(description="The expected net of the main bet, as a fraction of its stake.")
    ev_cents: float
    house_way: bool


class Hint(BaseModel):
    options: list[Valued] = Field(description="Every legal choice, best first.")


class Decision(BaseModel):
    box: int
    chosen: dict[str, Any]
    best: dict[str, Any]
    cost: float = Field(description="The expected value given up, as a fraction of the stake.")
    cost_cents: float
    absent: bool = Field(description="Whether the house chose for the player.")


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
    return await run_in_threadpool(review_of, *await casino.seen_round(player, table_id, number))


def hint_for(rules: Rules, view: View) -> Hint:
    known = knowledge(view)
    stake_cents = known.stake_cents
    assert view.hand
    affordable = {choice.action["type"] for choice in view.choices}
    options = [
        Valued(
            action=action.to_json(),
            ev=option.ev,
            ev_cents=float(option.ev_exact * stake_cents),
            house_way=isinstance(option, PaiGowOption) and option.house_way,
        )
        for option in advise_seat(rules, known).options
        if (action := _action(option, view.hand.box)).type in affordable
    ]
    return Hint(options=options)


def review_of(rules: Rules, round_: RoundView) -> Review:
    return Review(decisions=list(_decisions(rules, round_)))


def _decisions(rules: Rules, round_: RoundView) -> Iterator[Decision]:
    # A finished round shows more than the seat knew then, so its knowledge is built up again.
    if isinstance(rules, PaiGowRules):
        face_up = round_.dealer.cards if rules.dealer_face_up else ()
    else:
        face_up = round_.dealer.cards[-1:]
    seen: set[str] = set()
    for hand in round_.hands:
        if not hand.dealt:
            continue
        banker = hand.seat == round_.banker
        stake_cents = hand.stakes_cents["bank" if banker else "ante"]
        cards, discard = hand.dealt, None
        for move in (move for move in round_.moves if move.box == hand.box):
            advice = advise(
                rules,
                cards,
                seen=sorted(seen),
                dealer=[card for card in face_up if card],
                discarded=discard,
                banker=banker,
                ante=to_decimal(stake_cents),
            )
            yield _judge(hand, move, advice.options, stake_cents)
            if move.decision == "exchange":
                cards, discard = tuple(card for card in hand.held.cards if card), move.cards[0]
        seen.update(hand.dealt, cards)


def _judge(hand: HandView, move: Move, options: tuple[_Option, ...], stake_cents: int) -> Decision:
    chosen = next(option for option in options if _is_move(option, move))
    cost: Fraction = options[0].ev_exact - chosen.ev_exact
    return Decision(
        box=hand.box,
        chosen=_action(chosen, hand.box).to_json(),
        best=_action(options[0] if cost else chosen, hand.box).to_json(),
        cost=float(cost),
        cost_cents=float(cost * stake_cents),
        absent=move.absent,
    )


def _is_move(option: _Option, move: Move) -> bool:
    if isinstance(option, PaiGowOption):
        return set(map(str, option.front)) == set(move.cards)
    return option.action == move.decision and (not move.cards or str(option.discard) in move.cards)


def _action(option: _Option, box: int) -> Action:
    if isinstance(option, PaiGowOption):
        return SetHand(tuple(map(str, option.front)))
    if option.action == "exchange":
        return Exchange(str(option.discard), box)
    return Raise(box) if option.action == "raise" else Fold(box)
