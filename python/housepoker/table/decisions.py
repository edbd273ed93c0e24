"""Playing the cards: fold, raise, exchange, and setting a Pai Gow hand."""

from __future__ import annotations

from housepoker.errors import CardError
from housepoker.families.pai_gow.settle import set_legally
from housepoker.families.stud.payouts import RAISE_ANTES, exchange_fee
from housepoker.money import display_amount
from housepoker.rules import PaiGowRules, StudRules
from housepoker.table import actions as do
from housepoker.table.context import Context, Step
from housepoker.table.errors import ActionError, DeckError, FundsError, TurnError
from housepoker.table.events import CardsSeen, Decided
from housepoker.table.showdown import settle_round
from housepoker.table.state import Decision, Hand, Move, Round, Seat

DECISIONS = (do.Fold, do.Raise, do.Exchange, do.SetHand, do.SetHouseWay)


def plan_decision(context: Context, seat: Seat, action: do.Action) -> Step:
    rules, round_ = context.rules, context.state.in_play
    if isinstance(action, do.SetHand | do.SetHouseWay) != isinstance(rules, PaiGowRules):
        raise ActionError(f"{action.type!r} is no action of {rules.title}")
    if round_ is None:
        raise TurnError("no cards are in play: bet and deal first")
    hand = round_.hand_in_play(seat.number)
    if hand is None:
        raise TurnError("you have no hand left to play in this round")

    if isinstance(rules, PaiGowRules):
        if isinstance(action, do.SetHand):
            setting = set_legally(rules, hand.cards, action.front)
        else:
            setting = rules.way.set(hand.cards)
            # By way of the front alone, so that a replay orders the cards just the same.
            setting = set_legally(rules, hand.cards, setting.front)
        cards = tuple(map(str, setting.front + setting.back))
        return lambda: _decide(context, round_, hand, "set", cards)

    assert isinstance(action, do.Fold | do.Raise | do.Exchange)
    if action.box is not None and action.box != hand.box:
        raise TurnError(f"box {hand.box} is the one in play")
    if isinstance(action, do.Exchange):
        return _plan_exchange(context, rules, round_, seat, hand, action.card)
    if isinstance(action, do.Fold):
        return lambda: _decide(context, round_, hand, "fold", hand.cards)
    cost = RAISE_ANTES * hand.stakes_cents["ante"]
    _check_funds(seat, cost, "the raise")

    def step() -> None:
        _add_stake(context, seat, hand, "raise", cost)
        _decide(context, round_, hand, "raise", hand.cards)

    return step


def _plan_exchange(
    context: Context, rules: StudRules, round_: Round, seat: Seat, hand: Hand, card: str
) -> Step:
    if rules.exchange is None:
        raise ActionError(f"{rules.title} has no exchange")
    if hand.discard is not None:
        raise TurnError("this box has had its one exchange: raise or fold")
    if card not in hand.cards:
        raise CardError(f"{card} is not in the hand {' '.join(hand.cards)}")
    ante = hand.stakes_cents["ante"]
    fee = exchange_fee(rules, ante)
    _check_funds(seat, fee + RAISE_ANTES * ante, "the exchange and the raise after it")
    top = 5 * (len(round_.hands) + 1) + sum(other.discard is not None for other in round_.hands)
    if top >= len(round_.deck):
        raise DeckError("the stacked deck has no card left to draw")

    def step() -> None:
        _add_stake(context, seat, hand, "exchange", fee)
        hand.cards = tuple(round_.deck[top] if held == card else held for held in hand.cards)
        hand.discard = card
        round_.moves += (Move(hand.box, "exchange", (card,), context.absent),)
        context.events.append(Decided(seat.number, hand.box, "exchange"))
        context.events.append(CardsSeen(seat.number, hand.box, hand.cards))

    return step


def _check_funds(seat: Seat, cents: int, purpose: str) -> None:
    if seat.balance_cents < cents:
        raise FundsError(
            f"{display_amount(cents)} is needed for {purpose}, "
            f"and you have {display_amount(seat.balance_cents)}"
        )


def _add_stake(context: Context, seat: Seat, hand: Hand, wager: str, cents: int) -> None:
    context.stake(seat, cents, wager)
    hand.stakes_cents = {**hand.stakes_cents, wager: cents}


def _decide(
    context: Context, round_: Round, hand: Hand, decision: Decision, cards: tuple[str, ...]
) -> None:
    hand.decision, hand.cards = decision, cards
    front = cards[:2] if decision == "set" else ()
    round_.moves += (Move(hand.box, decision, front, context.absent),)
    context.events.append(Decided(hand.seat, hand.box, decision))
    if following := round_.hand_in_play(hand.seat):
        context.events.append(CardsSeen(hand.seat, following.box, following.cards))
    elif all(other.decision for other in round_.hands):
        settle_round(context, round_)
