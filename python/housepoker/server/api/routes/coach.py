"""The coach: a hint for the hand in play, and what each choice of a finished round cost.

Both start from what the seat was shown, never from the table's state, so neither can tell of a
hidden card.
"""

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool

from housepoker.ledger.transaction import Transaction
from housepoker.server.api.dependencies import CurrentPlayer, PathId, SeatedView, TheCasino
from housepoker.server.casino import Casino
from housepoker.server.storage import aids
from housepoker.server.storage.hosted_table import Player
from housepoker.server.trainer.hints import Hint, StrategyCard, card_of, hint_for
from housepoker.server.trainer.reviews import Review, played_by, review_of
from housepoker.table import View
from housepoker.table.views import knowledge

router = APIRouter(prefix="/api/coach", tags=["Coach"])


@router.get("/tables/{table_id}/hint")
async def hint(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, seated: SeatedView
) -> Hint:
    """The exact value of each legal choice with the hand that you must now play."""
    given = await run_in_threadpool(hint_for, seated.rules, seated.view)
    await _note_aid(casino, player, table_id, seated.view, "hint")
    return given


@router.get("/tables/{table_id}/card")
async def table_card(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, seated: SeatedView
) -> StrategyCard:
    """The strategy card for the rules in force. With a hand to play, it counts as a hint."""
    card = await run_in_threadpool(card_of, seated.rules)
    await _note_aid(casino, player, table_id, seated.view, "card")
    return card


@router.get("/rounds/{table_id}/{number}")
async def review(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, number: PathId
) -> Review:
    """What each of your choices in a finished round cost, given what you knew when you made it."""
    played = await casino.read(lambda tx: played_by(tx, casino.rule_book, player, table_id, number))
    return await run_in_threadpool(review_of, played)


async def _note_aid(casino: Casino, player: Player, table_id: int, view: View, aid: str) -> None:
    if not view.round or not view.hand:
        return
    place = aids.Place(player.id, table_id, view.round.number)
    decision = view.hand.box, len(knowledge(view).earlier)

    def note(tx: Transaction) -> None:
        if decision not in aids.in_round(tx, place):
            aids.note(tx, place, *decision, aid)

    await casino.change(lambda store: note(store.tx))
