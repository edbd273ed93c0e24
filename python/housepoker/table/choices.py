"""A seat's legal actions, with labels. Trying each one is most of a view's cost, so it is cached.

`plain_choices` is the definition; `choices` must always equal it.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any, NoReturn

from housepoker._core import Setting
from housepoker.cards import parse_cards
from housepoker.families.pai_gow.settle import set_cards
from housepoker.families.stud.payouts import RAISE_ANTES, exchange_fee
from housepoker.games.names import line_name, pai_gow_hand_name
from housepoker.games.records import Json
from housepoker.money import display_amount
from housepoker.rules import PaiGowRules, Rules, StudRules
from housepoker.table import actions as do
from housepoker.table.betting import progressive_refusal
from housepoker.table.context import Context, wager_limits
from housepoker.table.dealing import bank_terms
from housepoker.table.engine import legal_actions
from housepoker.table.state import Seat

_MAX_SITUATIONS = 10_000


@dataclass(frozen=True, slots=True)
class Choice:
    """A legal action. A client sends `action` back as it is."""

    action: Json
    label: str
    cost_cents: int | None = None
    """Of a raise or an exchange, or the cover of a bank."""


class _Shared(dict[str, Any]):
    """JSON that many views hold at once. Its copies are ordinary dictionaries."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a choice is shared between views: change a copy, dict(choice.action)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type[Json], tuple[Json]]:
        return dict, (dict(self),)


_between_rounds: dict[Hashable, tuple[Choice, ...]] = {}


def plain_choices(context: Context, seat: Seat) -> tuple[Choice, ...]:
    return tuple([_choice(context, seat, action) for action in legal_actions(context, seat)])


def choices(context: Context, seat: Seat) -> tuple[Choice, ...]:
    if round_ := context.state.in_play:
        hand = round_.hand_in_play(seat.number)
        if hand and not seat.leaving and isinstance(context.rules, PaiGowRules):
            return _settings(context.rules, hand.cards)
    elif seat is not context.candidate:
        situation = _situation(context, seat)
        if (found := _between_rounds.get(situation)) is None:
            if len(_between_rounds) >= _MAX_SITUATIONS:
                _between_rounds.clear()
            found = _between_rounds[situation] = plain_choices(context, seat)
        return found
    return plain_choices(context, seat)


def _situation(context: Context, seat: Seat) -> Hashable:
    """All that the betting controls look at."""
    rules, state = context.rules, context.state
    if seat.status == "ready":
        stakes: Hashable = bool(seat.stakes)
    else:
        stakes = seat.stakes, seat.last_stakes, seat.undo[-1:]
    others = state.seats.values() if context.shared_boxes else ()
    return (
        *(rules, state.tier, state.offer == "open", seat.number, seat.status, stakes),
        min(seat.balance_cents, _ample_cents(rules, state.tier)),
        progressive_refusal(context, seat) is None,
        frozenset([stake.box for other in others if other is not seat for stake in other.stakes]),
    )


@lru_cache(maxsize=64)
def _ample_cents(rules: Rules, tier: int) -> int:
    """A balance that pays for any bet within the limits, so that more makes no difference."""
    limits = wager_limits(rules, tier)
    cents = sum(wager.maximum_cents for wager in limits.values())
    if not isinstance(rules, StudRules):
        return cents
    ante = limits["ante"].maximum_cents
    later = exchange_fee(rules, ante) + RAISE_ANTES * ante if rules.exchange else 0
    return cents * rules.boxes + later


@lru_cache(maxsize=256)
def _settings(rules: PaiGowRules, cards: tuple[str, ...]) -> tuple[Choice, ...]:
    held, ranking = parse_cards(cards), rules.ranking
    found = [_simple(do.SetHouseWay())]
    for one, two in combinations(range(len(held)), 2):
        back = (*held[:one], *held[one + 1 : two], *held[two + 1 :])
        setting = Setting((held[one], held[two]), back, ranking)
        if not setting.foul:
            action = _Shared(type=do.SetHand.type, front=[cards[one], cards[two]])
            found.append(Choice(action, _setting_label(setting)))
    return (*found, _simple(do.Leave()))


def _setting_label(setting: Setting) -> str:
    front, back = pai_gow_hand_name(setting.front_value), pai_gow_hand_name(setting.back_value)
    return f"Front: {front}. Back: {back}."


@lru_cache(maxsize=4096)
def _simple(action: do.Action, cost_cents: int | None = None) -> Choice:
    label = line_name(action.type).capitalize()
    if isinstance(action, do.Placement):
        label = f"{label} {display_amount(action.cents, trim=True)}"
    elif isinstance(action, do.Exchange):
        label = f"{label} {action.card}"
    return Choice(_Shared(action.to_json()), label, cost_cents)


def _choice(context: Context, seat: Seat, action: do.Action) -> Choice:
    rules, round_ = context.rules, context.state.in_play
    hand = round_ and round_.hand_in_play(seat.number)
    match action:
        case do.AcceptBank():
            return _simple(action, bank_terms(context, seat)[1])
        case do.Raise() if hand:
            return _simple(action, RAISE_ANTES * hand.stakes_cents["ante"])
        case do.Exchange() if hand and isinstance(rules, StudRules):
            return _simple(action, exchange_fee(rules, hand.stakes_cents["ante"]))
        case do.SetHand() if hand and isinstance(rules, PaiGowRules):
            setting = set_cards(rules, hand.cards, action.front)
            return Choice(action.to_json(), _setting_label(setting))
    return _simple(action)
