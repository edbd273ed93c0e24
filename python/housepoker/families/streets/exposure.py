"""Counting every deal with cards exposed, by solving a game whose rules show them."""

from functools import cache
from math import comb
from typing import TypeAlias

from housepoker import _core
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.result import Progress
from housepoker.errors import InputError
from housepoker.families.streets.core import Problem
from housepoker.families.streets.rules import DECK, StreetsRules
from housepoker.families.streets.tree import RESULTS

Counts: TypeAlias = list[list[list[int]]]
"""Deals by ending, band and result."""

_MOST_DEALS = 10**9
"""Of the player's hand and the dealer's upcards. Two cores count so many in under half a minute."""


def count_exposed(
    rules: StreetsRules, problem: Problem, leak: Leak, threads: int, progress: Progress | None
) -> Counts | None:
    """`None` if there is no such game, or it is too large."""
    player, dealer, up, board = problem.cards
    has_needs = any(needs for _, moves in problem.nodes for needs, _, _ in moves)
    # A card that is known early does not count towards the hand that a bet needs.
    if leak.shared or (leak.exposed_board and has_needs):
        return None
    up += leak.exposed
    streets = tuple(min(shown + leak.exposed_board, board) for shown in problem.streets)
    try:
        if (up, streets[0]) == (dealer, board):
            return _count_foreseen(rules, problem, threads, progress)
        if comb(DECK, player) * comb(DECK - player, up) > _MOST_DEALS:
            return None
        shown = problem._replace(cards=(player, dealer, up, board), streets=streets)
        game = _core.StreetsGame(*shown)
        if up:
            return game.count_by_upcards(threads=threads, progress=progress)
        return game.solve(threads=threads, progress=progress).counts
    except InputError:
        return None


def _count_foreseen(
    rules: StreetsRules, problem: Problem, threads: int, progress: Progress | None
) -> Counts:
    """A player who knows every card knows the result, so only the showdowns need counting."""
    needed = {needs for _, moves in problem.nodes for needs, _, _ in moves if needs}
    levels = sorted({*problem.bands, *needed}, key=lambda level: level.height(rules.order))
    player, dealer, _, board = problem.cards
    always_on = problem._replace(
        cards=(player, dealer, 0, board),
        streets=(board,),
        bands=tuple(levels),
        nodes=((0, ((None, None, 0),)),),
        nets=(((0,) * len(RESULTS),) * len(levels),),
    )
    (showdowns,) = _core.StreetsGame(*always_on).solve(threads=threads, progress=progress).counts

    @cache
    def best(node: int, level: int, band: int, result: int) -> tuple[int, int]:
        """The net and the ending. Of equal moves, the last is made."""
        found = []
        for needs, following, ending in problem.nodes[node][1]:
            if needs and levels.index(needs) > level:
                continue
            if ending is None:
                found.append(best(following, level, band, result))
            else:
                nets = problem.nets[ending]
                found.append((nets if isinstance(nets, int) else nets[band][result], ending))
        return max(reversed(found), key=lambda end: end[0])

    counts = [[[0] * len(RESULTS) for _ in problem.bands] for _ in problem.nets]
    for level, results in enumerate(showdowns):
        band = sum(least in problem.bands for least in levels[: level + 1]) - 1
        for result, deals in enumerate(results):
            counts[best(0, level, band, result)[1]][band][result] += deals
    return counts
