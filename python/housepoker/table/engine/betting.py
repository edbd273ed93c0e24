"""The betting controls. Each names the stakes it wants, and one check judges them."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from housepoker.errors import HousePokerError, suggest
from housepoker.games.actions import Action
from housepoker.money import MAX_CENTS, display_amount
from housepoker.rules.sections import line_name
from housepoker.table import actions as do
from housepoker.table.codec import plain_int
from housepoker.table.engine.choices import Choice, Offer, affordable, choice
from housepoker.table.engine.context import Context, Step
from housepoker.table.engine.state import Seat, Stake, Stakes
from housepoker.table.engine.terms import Terms, chips
from housepoker.table.errors import ActionError, FundsError, SeatError, StakeError, TurnError
from housepoker.table.events import SeatReady, StakesChanged

MAX_UNDO = 100
_DEALS = (do.Deal, do.RebetAndDeal, do.DoubleAndDeal)
_TAKE_BACK = (do.ClearBets, do.SitOut)
_CONTROLS = (
    *(do.Deal(), do.Undo(), do.ClearBets(), do.Double(), do.Rebet(), do.RebetAndDeal()),
    *(do.DoubleAndDeal(), do.SitOut()),
)


class _Position(NamedTuple):
    """All that the check is shown of the table. It says what an action needs of the balance."""

    terms: Terms
    seat: int
    status: str
    stakes: Stakes
    before: Stakes
    """What an undo goes back to."""
    last_stakes: Stakes
    taken: frozenset[int]
    """The boxes that other seats have bet on."""
    no_progressive: str | None
    """Why a progressive bet would be refused."""


def total(stakes: Stakes) -> int:
    return sum([stake.cents for stake in stakes])


def offers(context: Context, seat: Seat) -> list[Offer]:
    """With `Bet` at each wager's minimum, and `AddChip` for each chip."""
    return affordable(_offers(_position(context, seat)), seat.balance_cents + total(seat.stakes))


def plan(context: Context, seat: Seat, action: Action) -> Step:
    check = _remembered if _is_plain(action) else _check
    stakes, needed = check(_position(context, seat), action)
    funds = seat.balance_cents + total(seat.stakes)
    if needed > funds:
        purpose = " for the stakes and the play that follows" if needed > total(stakes) else ""
        raise FundsError(
            f"{display_amount(needed)} is needed{purpose}, and you have {display_amount(funds)}"
        )

    def step() -> None:
        if isinstance(action, do.Undo):
            seat.undo = seat.undo[:-1]
        elif isinstance(action, _TAKE_BACK):
            seat.undo = ()
        elif stakes != seat.stakes:
            seat.undo = (*seat.undo[1 - MAX_UNDO :], seat.stakes)
        place(context, seat, stakes)
        final = isinstance(action, _DEALS)
        seat.status = "ready" if final else "out" if isinstance(action, do.SitOut) else "betting"
        if seat.status != "betting":
            context.events.append(SeatReady(seat.number, final))

    return step


def place(context: Context, seat: Seat, stakes: Stakes) -> None:
    """Make these the seat's stakes, moving only the difference."""
    if stakes == seat.stakes:
        return
    for wager, cents in _changes(seat.stakes, stakes):
        context.stake(seat, cents, wager)
    seat.stakes = stakes
    context.events.append(StakesChanged(seat.number, stakes))


@lru_cache(maxsize=1024)
def _changes(before: Stakes, after: Stakes) -> list[tuple[str, int]]:
    changes = {(stake.box, stake.wager): stake.cents for stake in after}
    for old in before:
        changes[old.box, old.wager] = changes.get((old.box, old.wager), 0) - old.cents
    # Returns come first, so that the wallet never dips below zero on the way.
    return sorted(((wager, cents) for (_, wager), cents in changes.items()), key=lambda c: c[1] > 0)


def progressive_refusal(context: Context, seat: Seat) -> str | None:
    """Why the jackpot takes no bet from this seat now."""
    meter = context.meter
    if context.rules.meter is None:
        return None
    if meter is None or meter.discontinued:
        return "the jackpot is discontinued, and takes no new bet"
    if meter.rate(seat.currency) is None:
        return f"the jackpot is kept in {meter.currency}, and no rate is set for {seat.currency}"
    return None


def without_progressive(terms: Terms, stakes: Stakes) -> Stakes:
    return tuple(stake for stake in stakes if stake.wager != terms.progressive)


def _position(context: Context, seat: Seat) -> _Position:
    taken: frozenset[int] = frozenset()
    if context.terms.shared_boxes:
        others = [other for other in context.state.seats.values() if other is not seat]
        taken = frozenset([stake.box for other in others for stake in other.stakes])
    return _Position(
        context.terms,
        seat.number,
        seat.status,
        seat.stakes,
        seat.undo[-1] if seat.undo else (),
        seat.last_stakes,
        taken,
        progressive_refusal(context, seat),
    )


@lru_cache(maxsize=4096)
def _offers(at: _Position) -> list[Offer]:
    # A chip does not depend on earlier bets, so many positions share the list of chips.
    return _placements(at._replace(before=(), last_stakes=())) + _allowed(at, _CONTROLS)


@lru_cache(maxsize=4096)
def _placements(at: _Position) -> list[Offer]:
    candidates: list[Action] = []
    for box in range(1, at.terms.boxes + 1) if at.terms.shared_boxes else (at.seat,):
        for wager, limits in at.terms.limits.items():
            candidates.append(do.Bet(cents=limits.minimum_cents, wager=wager, box=box))
            candidates += (do.AddChip(cents=chip, wager=wager, box=box) for chip in chips(limits))
    return _allowed(at, candidates)


def _allowed(at: _Position, actions: Iterable[Action]) -> list[Offer]:
    found = []
    for action in actions:
        with suppress(HousePokerError):
            found.append((action, _choice(action), _check(at, action)[1]))
    return found


@lru_cache(maxsize=4096)
def _choice(action: Action) -> Choice:
    if isinstance(action, do.Placement):
        return choice(action, f"{line_name(action.type)} {display_amount(action.cents, trim=True)}")
    return choice(action)


def _check(at: _Position, action: Action) -> tuple[Stakes, int]:
    """The stakes after the action, and what they need of the balance and the felt together."""
    if at.status == "ready" and not isinstance(action, _TAKE_BACK):
        raise TurnError("your bets are final; clear them to bet again")
    if at.status == "out" and isinstance(action, do.SitOut):
        raise TurnError("you are already sitting this round out")
    stakes, final = _wanted(at, action), isinstance(action, _DEALS)
    _check_boxes(at, {stake.box for stake in stakes})
    antes = {stake.box: stake.cents for stake in stakes if stake.wager == "ante"}
    matched = at.terms.family.matched
    stakes = tuple(stake for stake in stakes if stake.wager not in matched)
    for stake in stakes:
        _check_limits(at, stake, final=final)
        if stake.box not in antes:
            raise StakeError(f"the {stake.wager} bet needs an ante on the same box")
        if at.no_progressive and stake.wager == at.terms.progressive and stake not in at.stakes:
            raise StakeError(at.no_progressive)
    more = [Stake(box, wager, n * antes[box]) for box in antes for wager, n in matched.items()]
    stakes = tuple(sorted([*stakes, *more])) if more else stakes
    reserve = at.terms.family.reserve_cents(max(antes.values())) if antes else 0
    return stakes, total(stakes) + reserve


_remembered = lru_cache(maxsize=4096)(_check)


def _is_plain(action: Action) -> bool:
    """Whether it can be a cache's key, which would take 5.0 for 5 and fail on a list."""
    if not isinstance(action, do.Placement):
        return True
    box = 0 if action.box is None else action.box
    return type(action.cents) is type(box) is int and type(action.wager) is str


def _wanted(at: _Position, action: Action) -> Stakes:
    match action:
        case do.Placement():
            return _placed(at, action)
        case do.Deal():
            return _some(at.stakes, "place an ante before the deal")
        case do.Rebet() | do.RebetAndDeal():
            return _last_stakes(at)
        case do.DoubleAndDeal():
            return _doubled(at.stakes or _last_stakes(at))
        case do.Double():
            return _doubled(_some(at.stakes, "there is no ante to double"))
        case do.Undo():
            _some(at.stakes, "there is no chip to take back")
            return at.before
        case do.ClearBets():
            _some(at.stakes, "there are no bets to clear")
    return ()


def _some(stakes: Stakes, refusal: str) -> Stakes:
    if not stakes:
        raise StakeError(refusal)
    return stakes


def _last_stakes(at: _Position) -> Stakes:
    stakes = _some(at.last_stakes, "there is no earlier bet to repeat")
    return without_progressive(at.terms, stakes) if at.no_progressive else stakes


def _doubled(stakes: Stakes) -> Stakes:
    return tuple(Stake(s.box, s.wager, 2 * s.cents) if s.wager == "ante" else s for s in stakes)


def _placed(at: _Position, action: do.Placement) -> Stakes:
    cents, wager, box = plain_int(action.cents), action.wager, action.box
    if type(cents) is not int:
        raise StakeError(
            f"a stake in cents is a whole number, not {repr(cents)[:30]}; "
            'for whole units write Bet.of("5.10")'
        )
    if not 0 < cents <= MAX_CENTS:
        raise StakeError(f"a stake must be {'more than zero' if cents <= 0 else 'within limits'}")
    if not isinstance(wager, str) or wager not in at.terms.limits:
        name = str(wager)[:40]
        if name in at.terms.family.matched:
            raise ActionError(f"the {name} bet goes on by itself, with the ante")
        raise ActionError(f"this game has no wager {name!r}: {suggest(name, at.terms.limits)}")
    if box is None:
        box = at.stakes[0].box if at.stakes else _free_box(at)
    elif type(box := plain_int(box)) is not int:
        raise SeatError(f"a box is a whole number, not {repr(box)[:30]}")
    kept = [stake for stake in at.stakes if (stake.box, stake.wager) != (box, wager)]
    if isinstance(action, do.AddChip):
        cents += total(at.stakes) - total(tuple(kept))
    stake = Stake(box, wager, cents)
    limits = at.terms.limits[wager]
    is_fixed = wager == at.terms.progressive and limits.minimum_cents == limits.maximum_cents
    if isinstance(action, do.Bet) or is_fixed:
        _check_limits(at, stake, final=True)
    return tuple(sorted([*kept, stake]))


def _free_box(at: _Position) -> int:
    if at.seat not in at.taken:
        return at.seat
    return next((box for box in range(1, at.terms.boxes + 1) if box not in at.taken), at.seat)


def _check_limits(at: _Position, stake: Stake, *, final: bool) -> None:
    limits = at.terms.limits[stake.wager]
    least, most = limits.minimum_cents, limits.maximum_cents
    if stake.cents > most or (final and stake.cents < least):
        name = "the ante" if stake.wager == "ante" else f"the {stake.wager} bet"
        span = "exactly" if least == most else f"from {display_amount(least)} to"
        raise StakeError(
            f"{name} must be {span} {display_amount(most)}, not {display_amount(stake.cents)}"
        )


def _check_boxes(at: _Position, boxes: set[int]) -> None:
    terms = at.terms
    if not terms.shared_boxes:
        if boxes - {at.seat}:
            raise SeatError(f"seat {at.seat} plays only its own box, number {at.seat}")
        return
    if not all(1 <= box <= terms.boxes for box in boxes):
        raise SeatError(f"the table has boxes 1 to {terms.boxes}")
    if taken := boxes & at.taken:
        raise SeatError(f"box {min(taken)} is taken")
    if len(boxes) > terms.boxes_per_seat:
        raise SeatError(f"a player may take at most {terms.boxes_per_seat} of the boxes")
