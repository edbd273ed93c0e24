"""A finished round with the rules it was played under, as versioned JSON."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from housepoker.errors import HousePokerError
from housepoker.games.actions import Action, Decision
from housepoker.games.family import family_of
from housepoker.games.knowledge import Knowledge
from housepoker.games.meter import MICROCENTS
from housepoker.games.moves import LegalMove
from housepoker.games.records import Json, dump, record
from housepoker.games.round import Hand, Move, Round
from housepoker.rules import Rules, rules_from_dict
from housepoker.table import actions as do
from housepoker.table.arguments import check_currencies
from housepoker.table.codec import Document, digest, load, pop_header, read_object
from housepoker.table.decks import Deck, HostDeck, StackedDeck
from housepoker.table.engine.context import Context
from housepoker.table.engine.decisions import recorded_move, turn_of
from housepoker.table.engine.showdown import void_round
from housepoker.table.engine.state import Seat, Stake, State
from housepoker.table.engine.turns import advance, plan
from housepoker.table.errors import HistoryError
from housepoker.table.meter import DEFAULT_CURRENCY, Meter, read_currency
from housepoker.table.views import RoundView, round_view
from housepoker.table.views.knowledge import knowledge_in

FORMAT = "housepoker-round"
VERSION = 2
"""The newest. It adds a board, streets and a reserve; a round without is written as version 1."""
MAX_HISTORY_BYTES = 1_000_000
_WHAT = "a round's history"
_AMPLE_CENTS = 10**30


class MoveMade(NamedTuple):
    known: Knowledge
    action: Decision
    move: Move
    legal_moves: tuple[LegalMove, ...]
    """Every legal move, whatever it cost."""


@record
class RoundHistory:
    """It holds every card, so give a player `seen_by` instead."""

    rules: Rules
    tier: int
    round: Round

    def body(self) -> Json:
        """`to_json` without the rules and the checksum, for a host that keeps the rules once."""
        round_, version = dump(self.round), self.round.version
        if version == 1:
            del round_["board"], round_["street"], round_["reserve_microcents"]
        return {"version": version, "tier": self.tier, "round": round_}

    def to_json(self) -> Json:
        document = {"format": FORMAT, "version": self.round.version, "rules": self.rules.to_dict()}
        document |= self.body()
        return {**document, "sha256": digest(document)}

    @classmethod
    def from_json(cls, document: Document) -> RoundHistory:
        """Read a history, and refuse it unless its checksum holds and it replays the same."""
        fields = read_object(document, _WHAT, HistoryError, MAX_HISTORY_BYTES)
        signed = {key: value for key, value in fields.items() if key != "sha256"}
        pop_header(fields, FORMAT, VERSION, _WHAT, HistoryError)
        stored = load(_Stored, fields, _WHAT, HistoryError)
        if stored.sha256 != digest(signed):
            raise HistoryError("the history was altered: it does not match its checksum")
        try:
            history = cls(rules_from_dict(stored.rules), stored.tier, stored.round)
        except HousePokerError as error:
            raise HistoryError(f"the history's rules cannot be read: {error}") from None
        history.verify()
        return history

    def seen_by(self, player: str | None) -> RoundView:
        """The round as that player, or a spectator, saw it: no seed, and no hidden card."""
        return round_view(family_of(self.rules), self.round, player)

    def net_cents(self, player: str) -> int:
        hands = (hand for hand in self.round.hands if hand.player == player)
        return sum(result.net_cents for hand in hands for result in hand.results)

    def replay(self) -> RoundHistory:
        """Play the round again from its seed or stack, its stakes and its moves."""
        try:
            return RoundHistory(self.rules, self.tier, _replay(self))
        except HistoryError:
            raise
        except HousePokerError as error:
            raise HistoryError(f"the history was altered: it does not replay: {error}") from None

    def decisions(self, player: str) -> list[MoveMade]:
        """Each move of that player's, with what they knew and could do when they made it."""
        made, family = [], family_of(self.rules)

        def note(round_: Round, hand: Hand, action: Decision, move: Move) -> None:
            if hand.player == player:
                known = knowledge_in(round_view(family, round_, player))
                legal_moves = tuple(family.moves(turn_of(family, round_, hand)))
                made.append(MoveMade(known, action, move, legal_moves))

        _replay(self, note)
        return made

    def verify(self) -> None:
        """Raise `HistoryError` unless a replay gives the same cards and money."""
        place = _first_difference(dump(self.round), dump(self.replay().round), "round")
        if place:
            raise HistoryError(f"the history was altered: a replay gives another {place}")


@record
class _Stored:
    rules: Json
    tier: int
    round: Round
    sha256: str


def _first_difference(stored: object, replayed: object, place: str) -> str | None:
    # Reasons are left out, so that a later release may word them better.
    if isinstance(stored, dict) and isinstance(replayed, dict) and stored.keys() == replayed.keys():
        parts = [
            (stored[key], replayed[key], f"{place}.{key}") for key in stored if key != "reason"
        ]
    elif isinstance(stored, list) and isinstance(replayed, list) and len(stored) == len(replayed):
        parts = [(item, replayed[i], f"{place}[{i}]") for i, item in enumerate(stored)]
    else:
        return None if stored == replayed else place
    return next(filter(None, (_first_difference(*part) for part in parts)), None)


def _deck(round_: Round) -> Deck:
    if round_.seed is None:
        return StackedDeck(round_.deck)
    try:
        seed = bytes.fromhex(round_.seed)
    except ValueError:
        raise HistoryError("the history was altered: its seed is not hexadecimal") from None
    return HostDeck(lambda _: seed)


def _meter(round_: Round) -> Meter | None:
    rates = {hand.currency: hand.rate for hand in round_.hands if hand.rate}
    if not rates:
        return None
    # A void round never reached the meter, so any that gives its rates will do.
    currency = round_.meter_currency or ("XXX" if round_.status == "void" else DEFAULT_CURRENCY)
    rates.pop(currency, None)
    reserve, _ = round_.reserve_microcents or (0, 0)
    return Meter(round_.meter_before_microcents or 0, currency, rates, None, reserve)


def _check_givens(context: Context, round_: Round) -> None:
    """What a replay copies without looking must be something that a table could have written."""
    seats = context.state.seats.values()
    check_currencies(context.rules, seats)
    for number in round_.offenders:
        context.check_seat_number(number)
    if round_.number < 1:
        raise HistoryError("the history was altered: rounds are numbered from 1")
    if context.meter and max(context.meter.fund) > _AMPLE_CENTS * MICROCENTS:
        raise HistoryError("the history was altered: the meter is too large")
    if len({seat.player for seat in seats}) < len(seats):
        raise HistoryError("the history was altered: one player has two seats")
    names = [name for seat in seats for name in (seat.player, seat.name)]
    reasons = [result.reason for hand in round_.hands for result in hand.results]
    if not all(names) or not all(text.isprintable() for text in names + reasons):
        raise HistoryError("the history was altered: a name or a reason is not printable text")


def _replay(
    history: RoundHistory, before_move: Callable[[Round, Hand, Decision, Move], None] | None = None
) -> Round:
    round_ = history.round
    state = State(history.tier, round_.number, offer="closed")
    context = Context(history.rules, state, _deck(round_), _meter(round_))

    def play(seat: int, action: Action) -> None:
        plan(context, context.seat(seat), action)()
        advance(context)

    for hand in round_.hands:
        seat = Seat(hand.seat, hand.player, hand.name, read_currency(hand.currency), _AMPLE_CENTS)
        state.seats.setdefault(hand.seat, seat)
    _check_givens(context, round_)
    for hand in round_.hands:
        if hand.seat == round_.banker:
            stake = Stake(hand.box, "ante", hand.stakes_cents.get("bank", 0))
            if stake.cents not in context.terms.limits["ante"]:
                raise HistoryError("the history was altered: the bank is outside the limits")
            state.seats[hand.seat].last_stakes = (stake,)
            continue
        for wager in context.terms.limits:
            if wager in hand.stakes_cents:
                play(hand.seat, do.Bet(cents=hand.stakes_cents[wager], wager=wager, box=hand.box))
    for number in sorted(state.seats.keys() - {round_.banker}):
        play(number, do.Deal())
    if round_.banker is not None:
        state.offer = "open"
        play(round_.banker, do.AcceptBank())

    owners = {hand.box: hand.seat for hand in round_.hands}
    for move in round_.moves:
        context.absent = move.absent
        again = state.in_play
        held = again and again.hand_in_play(owners.get(move.box, 0))
        if not again or not held or held.box != move.box:
            raise HistoryError("the history was altered: it does not replay: a move is out of turn")
        legal = recorded_move(context.family, again, held, move.decision, move.cards)
        if before_move:
            before_move(again, held, legal.action, move)
        play(held.seat, legal.action)
    if round_.status == "void" and state.in_play:
        void_round(context, state.in_play, round_.offenders)
    if not context.ended:
        raise HistoryError("the history is cut off: its moves do not finish the round")
    return context.ended[0]
