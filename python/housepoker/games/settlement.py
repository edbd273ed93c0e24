"""Putting a round's wagers together: for a table, a ruling and the pricing of counts alike."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from housepoker.games.family import Family
from housepoker.games.results import Showdown, Verdict, WagerResult, outcome_of
from housepoker.games.round import Hand, Round


class Settled(NamedTuple):
    hand: Hand
    outcome: str
    results: list[WagerResult]


def settle_wagers(
    family: Family[Any],
    verdict: Verdict,
    stakes_cents: Mapping[str, int],
    lines: Collection[str] = (),
    envied: Collection[Collection[str]] = (),
) -> list[WagerResult]:
    """Every wager of one hand, but the progressive, whose prize depends on the meter.

    `lines` are the side bets' lines that the hand holds, and `envied` those of each other hand.
    """
    results = family.pay(verdict, stakes_cents)
    for bet in family.side_bets:
        if bet.name in stakes_cents:
            results += bet.settle(stakes_cents[bet.name], lines, envied)
    return results


def settle_bank(family: Family[Any], opponents: Iterable[tuple[Verdict, int]]) -> list[WagerResult]:
    """A banker's results, from each opponent's own verdict and stake, the dealer's first."""
    results = []
    for verdict, stake in opponents:
        theirs = family.pay(verdict, {"ante": stake})
        gain = -sum(result.net_cents + result.commission_cents for result in theirs)
        results.append(WagerResult("bank", outcome_of(gain), stake, gain, verdict.reason))
    return results + family.bank_commission([result.net_cents for result in results])


def showdown_of(round_: Round, hand: Hand) -> Showdown:
    """Whom this hand plays against. A banker's showdown is the dealer's, against the banker."""
    dealer, board, folded = round_.dealer, round_.board, hand.decision == "fold"
    picked = next((move.cards for move in reversed(round_.moves) if move.box == hand.box), ())
    if round_.banker is None:
        return Showdown(hand.cards, dealer, dealer, board, folded, picked=picked)
    banker = next(other for other in round_.hands if other.seat == round_.banker)
    if hand is banker:
        return Showdown(dealer, hand.cards, dealer, board, False, ("the dealer", "the banker"))
    names = f"seat {hand.seat}", "the banker"
    return Showdown(hand.cards, banker.cards, dealer, board, folded, names, picked)


@lru_cache(maxsize=64)
def verdict_of(family: Family[Any], showdown: Showdown) -> Verdict:
    """Kept, since each view of the round asks again."""
    return family.judge(showdown)


def settle_round(family: Family[Any], round_: Round) -> list[Settled]:
    """Each hand's outcome and results, a banker's last."""
    settled, banker = [], None
    opponents: list[tuple[Verdict, int]] = []
    for hand in round_.hands:
        verdict, stakes = verdict_of(family, showdown_of(round_, hand)), hand.stakes_cents
        if hand.seat == round_.banker:
            banker = hand
            opponents.insert(0, (verdict, stakes["bank"]))
            continue
        opponents.append((verdict, stakes["ante"]))
        results = settle_wagers(family, verdict, stakes, *_lines(family, hand, round_.hands))
        settled.append(Settled(hand, verdict.outcome, results))
    if banker:
        results = settle_bank(family, opponents)
        settled.append(Settled(banker, outcome_of(sum(r.net_cents for r in results)), results))
    return settled


def _lines(
    family: Family[Any], hand: Hand, hands: Sequence[Hand]
) -> tuple[set[str], list[Collection[str]]]:
    lines: set[str] = set()
    envied: list[Collection[str]] = []
    held = dict(family.own_lines)
    for bet in family.side_bets:
        if stake := hand.stakes_cents.get(bet.name):
            lines.update(held[bet.name](hand.dealt))
            if bet.earns_envy(stake):
                envied = [held[bet.name](other.dealt) for other in hands if other is not hand]
    return lines, envied
