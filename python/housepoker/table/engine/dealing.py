"""The deal."""

from __future__ import annotations

from typing import NamedTuple

from housepoker.games.layout import Layout
from housepoker.games.round import Hand, Round
from housepoker.table.engine.betting import place, progressive_refusal, without_progressive
from housepoker.table.engine.context import Context
from housepoker.table.engine.state import Seat
from housepoker.table.engine.visibility import board_cards, dealer_cards
from housepoker.table.events import BoardShown, CardsSeen, Dealt

_Cards = tuple[str, ...]


class Bank(NamedTuple):
    seat: Seat
    stake_cents: int
    """Against the dealer."""
    cover_cents: int
    """That stake, and every other seat's ante."""


def deal(context: Context, bank: Bank | None = None) -> None:
    state, layout = context.state, context.family.layout
    state.notices = ()
    boxes: dict[int, tuple[Seat, dict[str, int]]] = {}
    if bank:
        seat, stake, cover = bank
        boxes[seat.number] = seat, {"bank": stake}
        context.move(cover, ("wallet", seat), ("cover", seat), "cover", "bank", seat.currency)
    for seat in state.seats.values():
        if seat.status == "ready":
            _return_closed_progressive(context, seat)
            for each in seat.stakes:
                boxes.setdefault(each.box, (seat, {}))[1][each.wager] = each.cents
            seat.last_stakes, seat.stakes, seat.undo = seat.stakes, (), ()

    count = len(boxes)
    needed = layout.hand_cards * count + layout.dealer_cards + layout.board_cards
    drawn, seed = context.deck.draw(
        state.round_number, layout.deck_size, needed, layout.draws * count
    )
    deck = tuple(drawn)
    held, dealer, board = _share_out(layout, deck[:needed], count)
    hands = []
    for cards, (box, (seat, stakes)) in zip(held, sorted(boxes.items()), strict=True):
        hand = Hand(seat.number, box, seat.player, seat.name, seat.currency, stakes, cards, cards)
        if context.meter and context.terms.progressive in stakes:
            hand.rate = context.meter.rate(seat.currency)
        hands.append(hand)
    dealer = context.family.arrange_dealer(dealer)
    round_ = Round(state.round_number, seed, deck, dealer, hands, board=board)
    if bank:
        round_.banker, round_.cover_cents = bank.seat.number, bank.cover_cents
    state.round, state.offer = round_, "closed"

    shown = dealer_cards(layout, round_)
    context.events.append(Dealt(round_.number, tuple(sorted(boxes)), shown, round_.banker))
    if board:
        context.events.append(BoardShown(board_cards(layout, round_)))
    for hand in hands:
        if round_.hand_in_play(hand.seat) is hand:
            context.events.append(CardsSeen(hand.seat, hand.box, hand.cards))


def _share_out(layout: Layout, cards: _Cards, boxes: int) -> tuple[list[_Cards], _Cards, _Cards]:
    """One card at a time to each box and then the dealer, until each has enough; then the board."""
    around = boxes + 1
    even = min(layout.hand_cards, layout.dealer_cards) * around
    rest = even + max(layout.hand_cards - layout.dealer_cards, 0) * boxes
    board = len(cards) - layout.board_cards
    hands = [cards[box:even:around] + cards[even + box : rest : boxes] for box in range(boxes)]
    return hands, cards[boxes:even:around] + cards[rest:board], cards[board:]


def _return_closed_progressive(context: Context, seat: Seat) -> None:
    """The jackpot may have closed since the bet was placed."""
    if refusal := progressive_refusal(context, seat):
        kept = without_progressive(context.terms, seat.stakes)
        if kept != seat.stakes:
            place(context, seat, kept)
            context.notify(f"{seat.name}'s progressive bet is returned: {refusal}.")
