"""The one check behind both "may I?" and the action itself, and what the table waits for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from housepoker.errors import HousePokerError
from housepoker.table import actions as do
from housepoker.table.betting import chips, plan_betting
from housepoker.table.context import Context, Step
from housepoker.table.dealing import decline_bank, plan_bank_answer
from housepoker.table.decisions import DECISIONS, plan_decision
from housepoker.table.errors import ActionError, TurnError
from housepoker.table.state import Phase, Seat

_CONTROLS = (
    *(do.Deal(), do.Undo(), do.ClearBets(), do.Double(), do.Rebet(), do.RebetAndDeal()),
    *(do.DoubleAndDeal(), do.SitOut(), do.AcceptBank(), do.DeclineBank()),
)
_KINDS = frozenset(do.ACTIONS.values())


@dataclass(frozen=True, slots=True)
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
        undecided = {hand.seat for hand in round_.hands if hand.decision is None}
        return Waiting(phase, tuple(sorted(undecided)), turn, True)
    candidate, seats = context.candidate, state.seats.values()
    someone_ready = any(seat.status == "ready" for seat in seats)
    if candidate and phase == "bank_offer":
        return Waiting(phase, (candidate.number,), turn, len(seats) > 1)
    betting = [seat.number for seat in seats if seat.status == "betting" and seat is not candidate]
    timed = bool(betting) and (someone_ready or candidate is not None)
    return Waiting(phase, tuple(sorted(betting)), turn, timed)


def plan(context: Context, seat: Seat, action: do.Action) -> Step:
    """Raise the reason why the seat may not do this, or return the step that does it.

    `Leave` is always allowed; the table itself carries it out, since it needs a strategy.
    """
    if type(action) not in _KINDS:
        raise ActionError(
            f"{repr(action)[:60]} is not an action; write Deal(), or use action_from_json()"
        )
    if seat.leaving:
        raise TurnError("you have left the table")
    if isinstance(action, do.Leave):
        return lambda: None
    if isinstance(action, DECISIONS):
        return plan_decision(context, seat, action)
    if context.state.in_play:
        raise TurnError("the cards are dealt: no more bets until the round ends")
    if isinstance(action, do.AcceptBank | do.DeclineBank):
        return plan_bank_answer(context, seat, accept=isinstance(action, do.AcceptBank))
    if seat is context.candidate:
        if not isinstance(action, do.SitOut):
            answer = "accept" if context.state.offer == "open" else "wait for the offer,"
            raise TurnError(f"it is your turn to bank: {answer} or decline before you bet")
        sit_out = plan_betting(context, seat, action)

        def step() -> None:
            decline_bank(context, seat)
            sit_out()

        return step
    if context.state.offer == "open":
        raise TurnError("bets are closed while the bank is on offer")
    return plan_betting(context, seat, action)


def is_legal(context: Context, seat: Seat, action: do.Action) -> bool:
    try:
        plan(context, seat, action)
    except HousePokerError:
        return False
    return True


def legal_actions(context: Context, seat: Seat) -> list[do.Action]:
    """Everything that passes the check, with `Bet` at the minimum and `AddChip` for each chip."""
    return [action for action in _candidates(context, seat) if is_legal(context, seat, action)]


def _candidates(context: Context, seat: Seat) -> Iterator[do.Action]:
    round_ = context.state.in_play
    if round_ is None:
        boxes = range(1, context.boxes + 1) if context.shared_boxes else (seat.number,)
        for box in boxes:
            for wager, limits in context.limits.items():
                yield do.Bet(cents=limits.minimum_cents, wager=wager, box=box)
                for chip in chips(limits):
                    yield do.AddChip(cents=chip, wager=wager, box=box)
        yield from _CONTROLS
    elif hand := round_.hand_in_play(seat.number):
        if context.rules.family == "stud":
            yield do.Raise(hand.box)
            yield do.Fold(hand.box)
            yield from (do.Exchange(card, hand.box) for card in hand.cards)
        else:
            yield do.SetHouseWay()
            yield from map(do.SetHand, combinations(hand.cards, 2))
    yield do.Leave()
