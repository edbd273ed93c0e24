"""A round as one player sees it, live or in a history, built by adding what may be seen."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from housepoker.games.family import Family
from housepoker.games.layout import GroupView
from housepoker.games.meter import WHOLE
from housepoker.games.names import sentence, spoken
from housepoker.games.records import Json, dump, record
from housepoker.games.results import OPPOSITE, WagerResult
from housepoker.games.round import Hand, Move, Round
from housepoker.games.settlement import showdown_of, verdict_of
from housepoker.money import display_amount
from housepoker.rules.side_bets import MUST_HIT_BY
from housepoker.table.engine.visibility import (
    board_cards,
    dealer_cards,
    is_private,
    shown_to_all,
    shown_to_owner,
)


@record
class CardsView:
    cards: tuple[str | None, ...]
    """`None` for a card that is face down."""
    name: str | None = None
    """Of a hand that is all one group."""
    front: tuple[str, ...] | None = None
    """This and the next three repeat the groups called ``front`` and ``back``, once seen."""
    back: tuple[str, ...] | None = None
    front_name: str | None = None
    back_name: str | None = None
    groups: tuple[GroupView, ...] = ()


@record
class Comparison:
    """How one group of a hand fared against its opponent's."""

    group: str
    against: int | None
    """The banker's seat, or `None` for the dealer."""
    result: str
    """``win``, ``push`` or ``loss``."""
    reason: str


@record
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
    folded: bool = False
    summary: str | None = None
    """What the dealer tells you of your own hand."""
    comparisons: tuple[Comparison, ...] = ()
    deciding: tuple[str, ...] = ()
    """The cards, its own and its opponent's, that decided between hands of one kind."""


@record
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
    board: CardsView | None = None
    street: int = 0
    summary: str | None = None
    """Why your first hand's main bet went as it did."""
    jackpot: str | None = None
    """Who has won what from the jackpot."""
    draws: tuple[int, ...] = ()
    """How many cards each of the `moves` drew."""
    unqualified: bool = False
    """Whether the showdown found that the dealer does not qualify."""

    def to_json(self) -> Json:
        return dump(self)


def round_view(
    family: Family[Any],
    round_: Round,
    player: str | None,
    public: dict[int, HandView] | None = None,
) -> RoundView:
    """`public` keeps, by box, each hand as others see it, for more views of the same moment."""
    layout, public = family.layout, {} if public is None else public
    board = board_cards(layout, round_)
    shared = tuple(filter(None, board))
    dealer = _cards_view(family, dealer_cards(layout, round_), shared, True)
    boxes = {hand.box for hand in round_.hands if hand.player == player}
    seen, own = [], []
    for hand in round_.hands:
        if hand.box in boxes:
            own.append(view := _hand_view(family, round_, hand, shared, len(boxes)))
        elif hand.box in public:
            view = public[hand.box]
        else:
            view = public[hand.box] = _hand_view(family, round_, hand, shared, 0)
        seen.append(view)
    hands = tuple(seen)
    moves = [
        Move(move.box, move.decision, (), move.absent)
        if move.cards and move.box not in boxes
        else move
        for move in round_.moves
    ]
    prizes = _jackpot_prizes(family, hands) if round_.meter_currency else []
    discards = {card for hand in round_.hands if hand.discard for card in hand.discard.split()}
    fails = round_.status == "settled" and not family.qualifies(round_.dealer, round_.board)
    return RoundView(
        round_.number,
        round_.status,
        round_.banker,
        round_.cover_cents,
        dealer,
        hands,
        tuple(moves),
        round_.offenders,
        tuple(_announcements(family, round_, dealer, hands, own, prizes, unqualified=fails)),
        CardsView(board, groups=(GroupView("board", board),)) if board else None,
        round_.street,
        own[0].results[0].reason if own and own[0].results else None,
        " ".join(prizes) or None,
        tuple([len(discards.intersection(move.cards)) for move in round_.moves]),
        fails,
    )


@lru_cache(maxsize=1024)
def _cards_view(
    family: Family[Any], cards: tuple[str | None, ...], board: tuple[str, ...], arranged: bool
) -> CardsView:
    seen = tuple(filter(None, cards))
    if len(seen) < len(cards) or not cards:
        hidden = family.layout.split(cards, arranged=arranged)
        return CardsView(cards, groups=tuple([GroupView(g.group, part) for g, part in hidden]))
    groups = {
        group.group: GroupView(
            group.group, part, *family.name(part, board), family.gloss(part, board)
        )
        for group, part in family.layout.split(seen, arranged=arranged)
    }
    shown = tuple(groups.values())
    if groups.keys() != {"front", "back"}:
        return CardsView(cards, shown[0].name if len(shown) == 1 else None, groups=shown)
    front, back = groups["front"], groups["back"]
    parts = tuple(filter(None, front.cards)), tuple(filter(None, back.cards))
    return CardsView(cards, None, *parts, front.name, back.name, shown)


def _hand_view(
    family: Family[Any], round_: Round, hand: Hand, board: tuple[str, ...], own_boxes: int
) -> HandView:
    """`own_boxes` counts the viewer's boxes if this is one of them, and is 0 if not."""
    yours, shown = own_boxes > 0, shown_to_all(round_, hand)
    picked_up = yours and shown_to_owner(round_, hand)
    cards = hand.cards if picked_up or shown else (None,) * len(hand.cards)
    held = _cards_view(family, cards, board, hand.decision is not None)
    results, summary = hand.results, None
    if not yours:
        results = tuple([r for r in results if not is_private(family.side_wagers, round_, hand, r)])
    elif words := _in_words(family, held):
        summary = sentence(f"{f'on box {hand.box} ' if own_boxes > 1 else ''}you have {words}")
    comparisons, deciding = _compare(family, round_, hand, yours) if shown else ((), ())
    return HandView(
        hand.seat,
        hand.box,
        hand.name,
        hand.currency,
        yours,
        round_.status == "in_play" and round_.hand_in_play(hand.seat) is hand,
        dict(hand.stakes_cents),
        held,
        hand.dealt if picked_up else None,
        hand.discard is not None,
        hand.decision,
        hand.outcome,
        results,
        None if round_.status == "in_play" else sum([r.net_cents for r in results]),
        hand.decision == "fold",
        summary,
        comparisons,
        deciding,
    )


def _compare(
    family: Family[Any], round_: Round, hand: Hand, yours: bool
) -> tuple[tuple[Comparison, ...], tuple[str, ...]]:
    showdown, banks = showdown_of(round_, hand), hand.seat == round_.banker
    if yours:
        banker = next((each.name for each in round_.hands if each.seat == round_.banker), None)
        names = ("the dealer", "your hand") if banks else ("your hand", banker or "the dealer")
        showdown = showdown._replace(names=names)
    verdict = verdict_of(family, showdown)
    # A banker's showdown is told from the dealer's side.
    comparisons = [
        Comparison(group, None, OPPOSITE[result], reason)
        if banks
        else Comparison(group, round_.banker, result, reason)
        for group, result, reason in verdict.comparisons
    ]
    return tuple(comparisons), verdict.deciding


def _jackpot_prizes(family: Family[Any], hands: tuple[HandView, ...]) -> list[str]:
    bet, prizes = family.progressive, []
    assert bet
    for hand in hands:
        for won in (result for result in hand.results if result.wager == bet.name and result.line):
            lucky = won.line == MUST_HIT_BY
            if claim := WHOLE if lucky else bet.claim(won.line):
                prizes.append(
                    f"{'Jackpot!' if claim.share else 'A jackpot prize!'} "
                    f"{'You win' if hand.yours else f'{hand.player_name} wins'} "
                    f"{display_amount(won.stake_cents + won.net_cents)} "
                    f"{'as the meter must hit' if lucky else f'with {bet.spoken(str(won.line))}'}."
                )
    return prizes


def _in_words(family: Family[Any], held: CardsView) -> str:
    parts = []
    for seen, group in zip(held.groups, family.layout.groups, strict=False):
        if seen.name:
            words = f"{spoken(seen.name)} ({seen.gloss})" if seen.gloss else spoken(seen.name)
            parts.append(words if held.name else f"{words} {group.place}")
    return ", and ".join(parts)


def _announcements(
    family: Family[Any],
    round_: Round,
    dealer: CardsView,
    hands: tuple[HandView, ...],
    own: list[HandView],
    prizes: list[str],
    *,
    unqualified: bool,
) -> list[str]:
    if round_.status == "void":
        lines = ["The round is void."]
    else:
        lines = [hand.summary for hand in own if hand.summary]
        banker = next((h for h in hands if h.seat == round_.banker and not h.yours), None)
        if banker and (held := _in_words(family, banker.held)):
            lines.append(f"The banker has {held}.")
        # The dealer's hand means nothing to a seat that plays against the banker.
        if not (banker and own) and (held := _in_words(family, dealer)):
            lines.append(f"The dealer has {held}{', and does not qualify' * unqualified}.")
    lines += prizes
    if own and round_.status != "in_play":
        net = sum(hand.net_cents or 0 for hand in own)
        amount = display_amount(abs(net))
        lines.append(f"You {'win' if net > 0 else 'lose'} {amount}." if net else "You break even.")
    return lines
