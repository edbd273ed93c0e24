"""Putting a round's wagers together: for a table, a ruling and the pricing of counts alike."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from housepoker.errors import RulesError
from housepoker.games.family import Family
from housepoker.games.results import Showdown, Verdict, WagerResult, outcome_of
from housepoker.games.round import Hand, Round
from housepoker.games.side_bets import SideBet


class Settled(NamedTuple):
    hand: Hand
    outcome: str
    results: list[WagerResult]


class Held(NamedTuple):
    """The lines of one side bet that fit."""

    lines: Collection[str] = ()
    envied: Collection[Collection[str]] = ()
    """For each hand of the other seats."""


def settle_wagers(
    family: Family[Any],
    verdict: Verdict,
    stakes_cents: Mapping[str, int],
    held: Mapping[str, Held] | None = None,
    folded: bool = False,
) -> list[WagerResult]:
    """Every wager of one hand. A share of a meter is left out, for the meter to pay.

    `held` has each side bet that has a stake.
    """
    if not held:
        return family.pay(verdict, stakes_cents)
    main = {wager: cents for wager, cents in stakes_cents.items() if wager not in held}
    results = family.pay(verdict, main)
    for bet in family.side_bets:
        if bet.name in held:
            results += bet.settle(stakes_cents[bet.name], *held[bet.name], folded)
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
        bets = (bet for bet in family.side_bets if bet.name in stakes)
        held = {bet.name: _held(family, bet, round_, hand) for bet in bets}
        results = settle_wagers(family, verdict, stakes, held, hand.decision == "fold")
        if sum([result.stake_cents for result in results]) != sum(stakes.values()):
            raise RulesError(
                f"the {family.rules.family} family's pay must settle each stake once: {stakes}"
            )
        settled.append(Settled(hand, verdict.outcome, results))
    if banker:
        results = settle_bank(family, opponents)
        settled.append(Settled(banker, outcome_of(sum(r.net_cents for r in results)), results))
    return settled


def lines_held(family: Family[Any], bet: SideBet, round_: Round, hand: Hand) -> list[str]:
    """The lines of a side bet that fit for this hand, whether or not it made the bet."""
    reads, front, loser = bet.matcher.reads, None, None
    if "front" in reads:
        groups = family.layout.split(round_.dealer, arranged=True)
        front = next(cards for group, cards in groups if group.group == "front")
    if "loser" in reads:
        loser = family.loser(showdown_of(round_, hand))
    dealer = sorted(round_.dealer, key=round_.deck.index)
    return bet.names(bet.matcher.held(hand.dealt, dealer, round_.board, front=front, loser=loser))


def _held(family: Family[Any], bet: SideBet, round_: Round, hand: Hand) -> Held:
    others = round_.hands if bet.earns_envy(hand.stakes_cents[bet.name]) else []
    envied = [
        lines_held(family, bet, round_, other)
        for other in others
        if other.seat != hand.seat and not (bet.fold_forfeits and other.decision == "fold")
    ]
    return Held(lines_held(family, bet, round_, hand), envied)
