"""The betting controls. Each names the stakes it wants, and one check judges them."""

from __future__ import annotations

from housepoker.errors import suggest
from housepoker.families.stud.payouts import RAISE_ANTES, exchange_fee
from housepoker.money import MAX_CENTS, display_amount
from housepoker.rules import Limits, StudRules
from housepoker.table import actions as do
from housepoker.table.codec import plain_int
from housepoker.table.context import Context, Step
from housepoker.table.errors import ActionError, FundsError, SeatError, StakeError, TurnError
from housepoker.table.events import SeatReady, StakesChanged
from housepoker.table.state import Seat, Stake, Stakes

MAX_UNDO = 100
_CHIPS_CENTS = (100, 500, 2_500, 10_000, 50_000, 100_000)
_DEALS = (do.Deal, do.RebetAndDeal, do.DoubleAndDeal)


def chips(limits: Limits) -> tuple[int, ...]:
    """The chips to offer for a wager, in cents."""
    least, most = limits.minimum_cents, limits.maximum_cents
    if least == most:
        return (least,)
    usual = [chip for chip in _CHIPS_CENTS if chip <= most]
    return tuple(sorted({least, *usual} if least % 100 else usual))


def total(stakes: Stakes) -> int:
    return sum([stake.cents for stake in stakes])


def plan_betting(context: Context, seat: Seat, action: do.Action) -> Step:
    """Check a betting control."""
    if seat.status == "ready" and not isinstance(action, do.ClearBets | do.SitOut):
        raise TurnError("your bets are final; clear them to bet again")
    if seat.status == "out" and isinstance(action, do.SitOut):
        raise TurnError("you are already sitting this round out")
    stakes = _wanted(context, seat, action)
    final = isinstance(action, _DEALS)
    _check_stakes(context, seat, stakes, final=final)

    def step() -> None:
        if isinstance(action, do.Undo):
            seat.undo = seat.undo[:-1]
        elif isinstance(action, do.ClearBets | do.SitOut):
            seat.undo = ()
        elif stakes != seat.stakes:
            seat.undo = (*seat.undo[1 - MAX_UNDO :], seat.stakes)
        place(context, seat, stakes)
        seat.status = "ready" if final else "out" if isinstance(action, do.SitOut) else "betting"
        if seat.status != "betting":
            context.events.append(SeatReady(seat.number, final))

    return step


def place(context: Context, seat: Seat, stakes: Stakes) -> None:
    """Make these the seat's stakes, moving only the difference."""
    if stakes == seat.stakes:
        return
    changes = {(stake.box, stake.wager): stake.cents for stake in stakes}
    for old in seat.stakes:
        changes[old.box, old.wager] = changes.get((old.box, old.wager), 0) - old.cents
    # Returns come first, so that the wallet never dips below zero on the way.
    for (_, wager), cents in sorted(changes.items(), key=lambda change: change[1] > 0):
        context.stake(seat, cents, wager)
    seat.stakes = stakes
    context.events.append(StakesChanged(seat.number, stakes))


def progressive_refusal(context: Context, seat: Seat) -> str | None:
    """Why the seat cannot make a progressive bet now."""
    meter = context.meter
    if meter is None or meter.discontinued:
        return "the jackpot is discontinued, and takes no new bet"
    if meter.rate(seat.currency) is None:
        return f"the jackpot is kept in {meter.currency}, and no rate is set for {seat.currency}"
    return None


def without_progressive(stakes: Stakes) -> Stakes:
    return tuple(stake for stake in stakes if stake.wager != "progressive")


def _wanted(context: Context, seat: Seat, action: do.Action) -> Stakes:
    match action:
        case do.Placement():
            return _placed(context, seat, action)
        case do.Deal():
            return _some(seat.stakes, "place an ante before the deal")
        case do.Rebet() | do.RebetAndDeal():
            return _last_stakes(context, seat)
        case do.DoubleAndDeal():
            return _doubled(seat.stakes or _last_stakes(context, seat))
        case do.Double():
            return _doubled(_some(seat.stakes, "there is no ante to double"))
        case do.Undo():
            _some(seat.stakes, "there is no chip to take back")
            return seat.undo[-1] if seat.undo else ()
        case do.ClearBets():
            _some(seat.stakes, "there are no bets to clear")
    return ()


def _some(stakes: Stakes, refusal: str) -> Stakes:
    if not stakes:
        raise StakeError(refusal)
    return stakes


def _last_stakes(context: Context, seat: Seat) -> Stakes:
    stakes = _some(seat.last_stakes, "there is no earlier bet to repeat")
    if "progressive" in context.limits and progressive_refusal(context, seat):
        return without_progressive(stakes)
    return stakes


def _doubled(stakes: Stakes) -> Stakes:
    return tuple(Stake(s.box, s.wager, 2 * s.cents) if s.wager == "ante" else s for s in stakes)


def _placed(context: Context, seat: Seat, action: do.Placement) -> Stakes:
    cents, wager, box = plain_int(action.cents), action.wager, action.box
    if type(cents) is not int:
        raise StakeError(
            f"a stake in cents is a whole number, not {repr(cents)[:30]}; "
            'for whole units write Bet.of("5.10")'
        )
    if not 0 < cents <= MAX_CENTS:
        raise StakeError(f"a stake must be {'more than zero' if cents <= 0 else 'within limits'}")
    if not isinstance(wager, str) or wager not in context.limits:
        name = str(wager)[:40]
        raise ActionError(f"this game has no wager {name!r}: {suggest(name, context.limits)}")
    if box is None:
        box = _default_box(context, seat)
    elif type(box := plain_int(box)) is not int:
        raise SeatError(f"a box is a whole number, not {repr(box)[:30]}")
    kept = [stake for stake in seat.stakes if (stake.box, stake.wager) != (box, wager)]
    if isinstance(action, do.AddChip):
        cents += total(seat.stakes) - total(tuple(kept))
    stake = Stake(box, wager, cents)
    if isinstance(action, do.Bet) or wager == "progressive":
        _check_limits(context, stake, final=True)
    return tuple(sorted([*kept, stake]))


def _others_boxes(context: Context, seat: Seat) -> set[int]:
    others = (other for other in context.state.seats.values() if other is not seat)
    return {stake.box for other in others for stake in other.stakes}


def _default_box(context: Context, seat: Seat) -> int:
    if seat.stakes:
        return seat.stakes[0].box
    taken = _others_boxes(context, seat) if context.shared_boxes else ()
    boxes = (seat.number, *range(1, context.boxes + 1))
    return next((box for box in boxes if box not in taken), seat.number)


def _check_limits(context: Context, stake: Stake, *, final: bool) -> None:
    limits = context.limits[stake.wager]
    least, most = limits.minimum_cents, limits.maximum_cents
    if stake.cents > most or (final and stake.cents < least):
        name = "the ante" if stake.wager == "ante" else f"the {stake.wager} bet"
        span = "exactly" if least == most else f"from {display_amount(least)} to"
        raise StakeError(
            f"{name} must be {span} {display_amount(most)}, not {display_amount(stake.cents)}"
        )


def _check_boxes(context: Context, seat: Seat, boxes: set[int]) -> None:
    if not context.shared_boxes:
        if boxes - {seat.number}:
            raise SeatError(f"seat {seat.number} plays only its own box, number {seat.number}")
        return
    if not all(1 <= box <= context.boxes for box in boxes):
        raise SeatError(f"the table has boxes 1 to {context.boxes}")
    if taken := boxes & _others_boxes(context, seat):
        raise SeatError(f"box {min(taken)} is taken")
    if len(boxes) > context.boxes_per_seat:
        raise SeatError(f"a player may take at most {context.boxes_per_seat} of the boxes")


def _check_stakes(context: Context, seat: Seat, stakes: Stakes, *, final: bool) -> None:
    _check_boxes(context, seat, {stake.box for stake in stakes})
    antes = {stake.box: stake.cents for stake in stakes if stake.wager == "ante"}
    for stake in stakes:
        _check_limits(context, stake, final=final)
        if stake.box not in antes:
            raise StakeError(f"the {stake.wager} bet needs an ante on the same box")
        new_progressive = stake.wager == "progressive" and stake not in seat.stakes
        if new_progressive and (refusal := progressive_refusal(context, seat)):
            raise StakeError(refusal)

    staked = total(stakes)
    funds = seat.balance_cents + total(seat.stakes)
    rules, needed, purpose = context.rules, staked, ""
    if isinstance(rules, StudRules) and rules.exchange and antes:
        ante = max(antes.values())
        needed += exchange_fee(rules, ante) + RAISE_ANTES * ante
        purpose = " for the stakes, one exchange and the raise"
    if needed > funds:
        raise FundsError(
            f"{display_amount(needed)} is needed{purpose}, and you have {display_amount(funds)}"
        )
