"""A round as one player sees it, live or in a history, built by adding what may be seen."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from housepoker._core import evaluate
from housepoker.families.stud.settle import qualifies
from housepoker.games.names import pai_gow_hand_name, sentence, spoken, stud_hand_name
from housepoker.games.records import Json, dump
from housepoker.games.results import WagerResult
from housepoker.money import display_amount
from housepoker.rules import Rules, StudRules
from housepoker.table.state import Hand, Move, Round
from housepoker.table.visibility import dealer_cards, is_private, shown_to_all, shown_to_owner


@dataclass(frozen=True, slots=True)
class CardsView:
    cards: tuple[str | None, ...]
    """`None` for a card that is face down."""
    name: str | None = None
    """Of a stud hand, or of the best five in a Pai Gow hand that is not yet set."""
    front: tuple[str, ...] | None = None
    back: tuple[str, ...] | None = None
    front_name: str | None = None
    back_name: str | None = None


@dataclass(frozen=True, slots=True)
class HandView:
    seat: int
    box: int
    player_name: str
    currency: str
    yours: bool
    in_play: bool
    """Whether this is the box that its owner is deciding now."""
    stakes_cents: dict[str, int]
    held: CardsView
    dealt: tuple[str, ...] | None
    """Your own cards in the order dealt, before any exchange or setting."""
    exchanged: bool
    decision: str | None
    outcome: str | None
    results: tuple[WagerResult, ...]
    net_cents: int | None
    """The sum of the results that are shown."""


@dataclass(frozen=True, slots=True)
class RoundView:
    number: int
    status: str
    """``in_play``, ``settled`` or ``void``."""
    banker: int | None
    cover_cents: int
    dealer: CardsView
    hands: tuple[HandView, ...]
    moves: tuple[Move, ...]
    offenders: tuple[int, ...]
    announcements: tuple[str, ...]

    def to_json(self) -> Json:
        return dump(self)


def round_view(rules: Rules, round_: Round, player: str | None) -> RoundView:
    dealer = _cards_view(rules, dealer_cards(rules, round_), is_set=True)
    hands = tuple(_hand_view(rules, round_, hand, hand.player == player) for hand in round_.hands)
    own = {hand.box for hand in hands if hand.yours}
    moves = tuple(
        move if move.box in own else Move(move.box, move.decision, (), move.absent)
        for move in round_.moves
    )
    return RoundView(
        round_.number,
        round_.status,
        round_.banker,
        round_.cover_cents,
        dealer,
        hands,
        moves,
        round_.offenders,
        tuple(_announcements(rules, round_, dealer, hands)),
    )


@lru_cache(maxsize=1024)
def _cards_view(rules: Rules, cards: tuple[str | None, ...], *, is_set: bool) -> CardsView:
    seen = tuple(card for card in cards if card is not None)
    if len(seen) < len(cards):
        return CardsView(cards)
    if isinstance(rules, StudRules):
        return CardsView(cards, stud_hand_name(evaluate(seen)))
    if not is_set:
        return CardsView(cards, pai_gow_hand_name(evaluate(seen, rules.ranking)))
    front, back = seen[:2], seen[2:]
    names = (pai_gow_hand_name(evaluate(part, rules.ranking)) for part in (front, back))
    return CardsView(cards, None, front, back, *names)


def _hand_view(rules: Rules, round_: Round, hand: Hand, yours: bool) -> HandView:
    picked_up = yours and shown_to_owner(round_, hand)
    seen = picked_up or shown_to_all(round_, hand)
    cards = hand.cards if seen else (None,) * len(hand.cards)
    results = tuple(result for result in hand.results if yours or not is_private(hand, result))
    return HandView(
        seat=hand.seat,
        box=hand.box,
        player_name=hand.name,
        currency=hand.currency,
        yours=yours,
        in_play=round_.status == "in_play" and round_.hand_in_play(hand.seat) is hand,
        stakes_cents=dict(hand.stakes_cents),
        held=_cards_view(rules, cards, is_set=hand.decision == "set"),
        dealt=hand.dealt if picked_up else None,
        exchanged=hand.discard is not None,
        decision=hand.decision,
        outcome=hand.outcome,
        results=results,
        net_cents=None if round_.status == "in_play" else sum(r.net_cents for r in results),
    )


def _describe(held: CardsView) -> str | None:
    if held.front_name and held.back_name:
        return f"{spoken(held.back_name)} behind, and {spoken(held.front_name)} in front"
    return held.name and spoken(held.name)


def _announcements(
    rules: Rules, round_: Round, dealer: CardsView, hands: tuple[HandView, ...]
) -> list[str]:
    lines = []
    own = [hand for hand in hands if hand.yours]
    if round_.status == "void":
        lines.append("The round is void.")
    else:
        for hand in own:
            if held := _describe(hand.held):
                where = f"on box {hand.box} " if len(own) > 1 else ""
                lines.append(sentence(f"{where}you have {held}"))
        banker = next((h for h in hands if h.seat == round_.banker and not h.yours), None)
        if banker and (held := _describe(banker.held)):
            lines.append(f"The banker has {held}.")
        # The dealer's hand means nothing to a seat that plays against the banker.
        if not (banker and own) and (held := _describe(dealer)):
            fails = isinstance(rules, StudRules) and not qualifies(evaluate(round_.dealer))
            lines.append(f"The dealer has {held}{', and does not qualify' if fails else ''}.")
    if own and round_.status != "in_play":
        net = sum(hand.net_cents or 0 for hand in own)
        amount = display_amount(abs(net))
        lines.append(f"You {'win' if net > 0 else 'lose'} {amount}." if net else "You break even.")
    return lines
