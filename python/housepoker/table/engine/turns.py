"""Whom the table waits for, and what each seat may do."""

from __future__ import annotations

from functools import cache

from housepoker.errors import HousePokerError
from housepoker.games.actions import Action, Decision
from housepoker.games.records import record
from housepoker.table import actions as do
from housepoker.table.engine import banking, betting, decisions
from housepoker.table.engine.choices import Offer, choice
from housepoker.table.engine.context import Context, Step
from housepoker.table.engine.dealing import deal
from housepoker.table.engine.state import Phase, Seat
from housepoker.table.errors import ActionError, TurnError

_KINDS = frozenset(do.TABLE_ACTIONS.values())


@record
class Waiting:
    """Whom the table waits for. Seats act in any order."""

    phase: Phase
    seats: tuple[int, ...]
    turn: str
    """Changes when a new wait begins: restart the turn timer then."""
    timed: bool
    """Whether cards are in play or another seat is held up, so that a timer should run."""


def waiting(context: Context) -> Waiting:
    state, phase = context.state, context.phase
    turn = f"{state.round_number}.{phase}.{state.offer}"
    if round_ := state.in_play:
        turn += f".{round_.street}" if round_.street else ""
        undecided = {hand.seat for hand in round_.hands if hand.decision is None}
        return Waiting(phase, tuple(sorted(undecided)), turn, True)
    candidate, seats = context.candidate, state.seats.values()
    someone_ready = any(seat.status == "ready" for seat in seats)
    if candidate and phase == "bank_offer":
        return Waiting(phase, (candidate.number,), turn, len(seats) > 1)
    betting = [seat.number for seat in seats if seat.status == "betting" and seat is not candidate]
    timed = bool(betting) and (someone_ready or candidate is not None)
    return Waiting(phase, tuple(sorted(betting)), turn, timed)


def advance(context: Context) -> None:
    """Between rounds, do what is due once no seat is left to wait for."""
    state = context.state
    if state.in_play:
        return
    candidate = context.candidate
    if state.offer == "open":
        if candidate:
            return
        state.offer = "closed"
    statuses = [seat.status for seat in state.seats.values() if seat is not candidate]
    if "betting" in statuses:
        return
    if candidate:
        banking.offer_bank(context, candidate)
    elif "ready" in statuses:
        deal(context)


def plan(context: Context, seat: Seat, action: Action) -> Step:
    """Raise the reason why the seat may not do this, or return the step that does it.

    `Leave` is always allowed; the table itself carries it out, since it needs a strategy.
    """
    if type(action) not in _KINDS and not isinstance(action, Decision):
        raise ActionError(
            f"{repr(action)[:60]} is not an action; write Deal(), or use action_from_json()"
        )
    if seat.leaving:
        raise TurnError("you have left the table")
    if isinstance(action, do.Leave):
        return lambda: None
    if isinstance(action, Decision):
        return decisions.plan(context, seat, action)
    if context.state.in_play:
        raise TurnError("the cards are dealt: no more bets until the round ends")
    if _bank_is_due(context, seat) or isinstance(action, banking.ANSWERS):
        return banking.plan(context, seat, action)
    return betting.plan(context, seat, action)


def is_legal(context: Context, seat: Seat, action: Action) -> bool:
    try:
        plan(context, seat, action)
    except HousePokerError:
        return False
    return True


def offers(context: Context, seat: Seat) -> list[Offer]:
    """What `plan` would take."""
    if seat.leaving:
        return []
    if round_ := context.state.in_play:
        found = decisions.offers(context, seat, round_)
    elif _bank_is_due(context, seat):
        found = [each for each in banking.offers(context) if is_legal(context, seat, each[0])]
    else:
        found = betting.offers(context, seat)
    return [*found, _leave()]


def _bank_is_due(context: Context, seat: Seat) -> bool:
    return context.state.offer == "open" or seat is context.candidate


@cache
def _leave() -> Offer:
    return do.Leave(), choice(do.Leave()), 0
