"""Playing the cards. The family lists the moves; the table takes the money and deals on."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from housepoker.errors import CardError
from housepoker.games.actions import Decision
from housepoker.games.family import Family
from housepoker.games.moves import LegalMove, Turn
from housepoker.games.round import Hand, Move, Round
from housepoker.money import display_amount
from housepoker.rules.sections import listed
from housepoker.table.engine.choices import Offer, affordable, choice
from housepoker.table.engine.context import Context, Step
from housepoker.table.engine.showdown import pay_round
from housepoker.table.engine.state import Seat
from housepoker.table.engine.visibility import board_cards
from housepoker.table.errors import ActionError, DeckError, FundsError, TurnError
from housepoker.table.events import BoardShown, CardsSeen, Decided


def turn_of(
    family: Family[Any], round_: Round, hand: Hand, picked: tuple[str, ...] | None = None
) -> Turn:
    stakes = hand.stakes_cents
    return Turn(
        hand.box,
        hand.cards,
        stakes.get("ante") or stakes["bank"],
        round_.decisions(hand),
        round_.street,
        round_.board[: family.layout.streets[round_.street]],
        picked,
        len(hand.discard.split()) if hand.discard else 0,
    )


def find_move(family: Family[Any], round_: Round, hand: Hand, action: Decision) -> LegalMove:
    """The legal move that this action asks for, or the reason why there is none."""
    if getattr(action, "box", None) not in (None, hand.box):
        raise TurnError(f"box {hand.box} is the one in play")
    for card in action.picked:
        if card not in hand.cards:
            raise CardError(f"{card} is not in the hand {' '.join(hand.cards)}")
    turn = turn_of(family, round_, hand, action.picked)
    for move in family.moves(turn):
        if type(move.action) is type(action) and _same_but_for_box(move.action, action):
            return move
    if refusal := family.refusal(turn, action):
        raise refusal
    left = {each.decision: each.action.type for each in family.moves(turn._replace(picked=None))}
    when = "like that" if action.type in left.values() else "now"
    raise TurnError(f"this hand cannot {action.type} {when}: {listed(left)}")


def recorded_move(
    family: Family[Any], round_: Round, hand: Hand, decision: str, cards: tuple[str, ...]
) -> LegalMove:
    """The legal move that a history would record so."""
    if len({*cards} & {*hand.cards}) == len(cards):
        for move in family.moves(turn_of(family, round_, hand, cards)):
            if (move.decision, move.cards) == (decision, cards):
                return move
    raise TurnError(f"box {hand.box} has no such move as {' '.join((decision, *cards))[:60]!r}")


def play_move(family: Family[Any], round_: Round, hand: Hand, move: LegalMove) -> None:
    """What the move does to the hand. It moves no money."""
    if move.wager:
        cents = hand.stakes_cents.get(move.wager, 0) + move.cents
        hand.stakes_cents = {**hand.stakes_cents, move.wager: cents}
        if move.cents < 0 and not cents:
            del hand.stakes_cents[move.wager]
    if move.draws:
        drawn = dict(zip(move.cards, _stock(round_), strict=False))
        hand.cards = tuple(drawn.get(card, card) for card in hand.cards)
        hand.discard = " ".join([*(hand.discard or "").split(), *move.cards])
    hand.cards = family.arrange(hand.cards, move)
    if move.final:
        hand.decision = move.decision


def next_street(family: Family[Any], round_: Round) -> bool:
    """Once every hand is decided: go on to the next street, if a hand has one to play."""
    if round_.street + 1 == len(family.layout.streets):
        return False
    live = [hand for hand in round_.hands if not family.is_finished(round_.decisions(hand))]
    for hand in live:
        hand.decision = None
    round_.street += bool(live)
    return bool(live)


def offers(context: Context, seat: Seat, round_: Round) -> list[Offer]:
    hand = round_.hand_in_play(seat.number)
    if hand is None:
        return []
    family = context.family
    stock = family.layout.draws and min(family.layout.draws, len(_stock(round_)))
    return affordable(_offers(family, turn_of(family, round_, hand), stock), seat.balance_cents)


def plan(context: Context, seat: Seat, action: Decision) -> Step:
    family, round_ = context.family, context.state.in_play
    if type(action) not in family.actions:
        raise ActionError(f"{action.type!r} is no action of {context.rules.title}")
    if round_ is None:
        raise TurnError("no cards are in play: bet and deal first")
    hand = round_.hand_in_play(seat.number)
    if hand is None:
        raise TurnError("you have no hand left to play in this round")
    if action.type not in context.terms.commands:
        raise ActionError(f"{context.rules.title} has no {action.type}")
    move = find_move(family, round_, hand, action)
    if (needed := move.cents + move.reserve_cents) > seat.balance_cents:
        purpose = f"the {move.wager}{' and the raise after it' * bool(move.reserve_cents)}"
        raise FundsError(
            f"{display_amount(needed)} is needed for {purpose}, "
            f"and you have {display_amount(seat.balance_cents)}"
        )
    if move.draws and move.draws > len(_stock(round_)):
        raise DeckError("the stacked deck has no card left to draw")
    return lambda: _play(context, round_, seat, hand, move)


def _same_but_for_box(one: Any, other: Any) -> bool:
    keys = one.__dataclass_fields__.keys() - {"box", "type"}
    return not keys or all(getattr(one, key) == getattr(other, key) for key in keys)


@lru_cache(maxsize=1024)
def _offers(family: Family[Any], turn: Turn, stock: int) -> list[Offer]:
    found: list[Offer] = []
    for action, _, _, wager, cents, reserve_cents, draws, _, label, _ in family.moves(turn):
        if draws <= stock:
            offered = choice(action, label, cents if wager and cents >= 0 else None)
            found.append((action, offered, cents + reserve_cents))
    return found


def _stock(round_: Round) -> tuple[str, ...]:
    """The cards that are left to draw."""
    used = len(round_.dealer) + len(round_.board)
    for hand in round_.hands:
        used += len(hand.dealt) + (len(hand.discard.split()) if hand.discard else 0)
    return round_.deck[used:]


def _play(context: Context, round_: Round, seat: Seat, hand: Hand, move: LegalMove) -> None:
    family, events = context.family, context.events
    if move.wager:
        context.stake(seat, move.cents, move.wager)
    play_move(family, round_, hand, move)
    round_.moves += (Move(hand.box, move.decision, move.cards, context.absent),)
    events.append(Decided(hand.seat, hand.box, move.decision))
    if following := round_.hand_in_play(hand.seat):
        events.append(CardsSeen(hand.seat, following.box, following.cards))
    elif None not in [other.decision for other in round_.hands]:
        if next_street(family, round_):
            events.append(BoardShown(board_cards(family.layout, round_)))
        else:
            pay_round(context, round_)
