"""Settling Pai Gow Poker, banked by the house or by a player. Money is in cents."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple, Unpack

from .cards import Cards, read
from .evaluation import Ranking, evaluate
from .house_ways import house_way
from .setting import Setting, is_foul, values

FIVE_PERCENT = Fraction(1, 20)


def _setting(setting: tuple[Cards, Cards]) -> Setting:
    return Setting(read(setting[0], 2), read(setting[1], 5))


def pai_gow_outcome(
    player: tuple[Cards, Cards],
    banker: tuple[Cards, Cards],
    *,
    push_on: Collection[int] = (),
    foul: str = "set-again",
    way: str = "classic",
    **ranking: Unpack[Ranking],
) -> str:
    """Return ``win``, ``push`` or ``loss`` for the player. Each side is ``(front, back)``.

    The round is a push if the banker's seven cards make only a high card with a rank in
    ``push_on``: ``[14]`` for the face-up game and ``[12]`` for EZ. A foul is an error, unless
    ``foul`` says that it ``loses``, or is set by the ``house-way`` named ``way``.
    """
    mine, theirs = _setting(player), _setting(banker)
    read(mine.front + mine.back + theirs.front + theirs.back, 14)
    if foul == "house-way":
        mine, theirs = (
            house_way(side.front + side.back, way, **ranking) if is_foul(*side, **ranking) else side
            for side in (mine, theirs)
        )
    for setting in (mine, theirs):
        if is_foul(*setting, **ranking):
            if foul == "loses":
                return "loss" if setting is mine else "win"
            raise ValueError(f"foul: {' '.join(setting.front)} / {' '.join(setting.back)}")

    best = evaluate(theirs.front + theirs.back, pai_gow=True, **ranking)
    if best.category == "high_card" and best.ranks[0] in push_on:
        return "push"
    my_front, my_back = values(*mine, **ranking)
    their_front, their_back = values(*theirs, **ranking)
    # A copy is not greater, so it goes to the banker.
    hands_won = (my_front > their_front) + (my_back > their_back)
    return ("loss", "push", "win")[hands_won]


def commission_on(
    winnings: int, rate: Fraction = FIVE_PERCENT, step: int | None = None, rounding: str = "up"
) -> int:
    """Return the house's cut: rounded to a multiple of ``step``, or else down to the cent."""
    if winnings <= 0:
        return 0
    if step is None:
        return floor(winnings * rate)
    steps = winnings * rate / step
    return min(winnings, step * (ceil(steps) if rounding == "up" else floor(steps)))


def settle_pai_gow(
    player: tuple[Cards, Cards],
    dealer: tuple[Cards, Cards],
    stake: int,
    *,
    commission: Fraction = FIVE_PERCENT,
    step: int | None = None,
    rounding: str = "up",
    push_on: Collection[int] = (),
    foul: str = "set-again",
    way: str = "classic",
    **ranking: Unpack[Ranking],
) -> int:
    """Return the player's net when the house banks."""
    outcome = pai_gow_outcome(player, dealer, push_on=push_on, foul=foul, way=way, **ranking)
    if outcome == "win":
        return stake - commission_on(stake, commission, step, rounding)
    return -stake if outcome == "loss" else 0


class BankedResult(NamedTuple):
    """Everyone's net in a player-banked round, after commission. Together they make zero."""

    banker: int
    seats: tuple[int, ...]
    house: int
    """The dealer's result against the banker, and all commission."""


def settle_banked_round(
    banker: tuple[Cards, Cards],
    dealer: tuple[Cards, Cards],
    dealer_stake: int,
    seats: Sequence[tuple[tuple[Cards, Cards], int]] = (),
    *,
    commission: Fraction = FIVE_PERCENT,
    step: int | None = None,
    rounding: str = "up",
    on_each_win: bool = False,
    foul: str = "set-again",
    way: str = "classic",
    **ranking: Unpack[Ranking],
) -> BankedResult:
    """Settle a player's bank against the dealer and each other seat, a ``(setting, stake)``."""
    sign = {"win": 1, "push": 0, "loss": -1}
    dealer_won, *seats_won = (
        stake * sign[pai_gow_outcome(setting, banker, foul=foul, way=way, **ranking)]
        for setting, stake in [(dealer, dealer_stake), *seats]
    )
    banker_won = [-won for won in (dealer_won, *seats_won)]

    seat_cuts = [commission_on(won, commission, step, rounding) for won in seats_won]
    if on_each_win:
        banker_cut = sum(commission_on(won, commission, step, rounding) for won in banker_won)
    else:
        banker_cut = commission_on(sum(banker_won), commission, step, rounding)
    return BankedResult(
        banker=sum(banker_won) - banker_cut,
        seats=tuple(won - cut for won, cut in zip(seats_won, seat_cuts, strict=True)),
        house=dealer_won + banker_cut + sum(seat_cuts),
    )


def seat_offered_bank(round_number: int, seats: int = 5) -> int | None:
    """Return the seat offered the bank, or None if the dealer banks. Both count from 1."""
    if round_number % 2 == 1:
        return None
    return (round_number // 2 - 1) % seats + 1
