"""A game at some ante as plain data for the core, and the latest few solutions."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import gcd
from typing import NamedTuple, TypeAlias

from housepoker import _core
from housepoker.errors import InputError
from housepoker.families.streets import settle
from housepoker.families.streets.rules import StreetsRules
from housepoker.families.streets.tree import Tree, tree_of
from housepoker.hands import Ranking
from housepoker.rules.levels import Level

Nets: TypeAlias = int | tuple[tuple[int, ...], ...]
"""Of a fold, or else by band and result."""
_Progress: TypeAlias = Callable[[int, int], object]
_Move: TypeAlias = tuple[Level | None, int | None, int | None]


class Problem(NamedTuple):
    """All that best play depends on. Games that differ only in their ante mostly share one."""

    ranking: Ranking
    cards: tuple[int, int, int, int]
    streets: tuple[int, ...]
    qualifier: Level | None
    bands: tuple[Level, ...]
    nodes: tuple[tuple[int, tuple[_Move, ...]], ...]
    nets: tuple[Nets, ...]
    fixed: bool


class Solver:
    """One problem's answers, each worked out when it is first needed."""

    def __init__(self, problem: Problem) -> None:
        self.game = _core.StreetsGame(*problem)
        self.solution: _core.StreetsSolution | None = None
        self._has_upcards = problem.cards[2] > 0
        self._counts: list[list[list[int]]] | None = None

    def solve(self, threads: int, progress: _Progress | None = None) -> _core.StreetsSolution:
        if self.solution is None:
            self.solution = self.game.solve(threads=threads, progress=progress)
        return self.solution

    def count(self, threads: int, progress: _Progress | None) -> list[list[list[int]]]:
        """The deals by ending, band and result, even where a solution is too large to keep."""
        if self._counts is None:
            try:
                self._counts = self.solve(threads, progress).counts
            except InputError:
                if not self._has_upcards:
                    raise
        if self._counts is None:
            self._counts = self.game.count_by_upcards(threads=threads, progress=progress)
        return self._counts


# A solution takes up to tens of megabytes.
solver_of = lru_cache(maxsize=8)(Solver)
# A valuation may take hundreds.
valuation_of = lru_cache(maxsize=2)(_core.StreetsValuation)


@lru_cache(maxsize=64)
def problem_of(rules: StreetsRules, ante_cents: int, *, basic: bool = False) -> tuple[Problem, int]:
    """For best play or the basic strategy; and the cents in a unit of its nets."""
    tree, cents = tree_of(rules), settle.nets(rules, ante_cents)
    unit = gcd(*{net for ending in cents for band in ending for net in band}) or 1
    if max(abs(net) for ending in cents for band in ending for net in band) // unit >= 2**62:
        raise InputError(f"at this ante, {rules.name} pays too much to count")
    nets = tuple(
        bands[0][0] // unit if folded else tuple(tuple(n // unit for n in band) for band in bands)
        for (_, folded), bands in zip(tree.endings, cents, strict=True)
    )
    nodes = tuple(
        (node.street, _basic_moves(rules, tree, at) if basic else tuple(e[1:] for e in node.edges))
        for at, node in enumerate(tree.nodes)
    )
    cards = rules.player_cards, rules.dealer_cards, rules.dealer_up, rules.board_cards
    streets = tuple(street.board for _, street in rules.street_order)
    terms = rules.qualifier, tree.levels, nodes, nets, basic
    return Problem(rules.ranking, cards, streets, *terms), unit


def _basic_moves(rules: StreetsRules, tree: Tree, at: int) -> tuple[_Move, ...]:
    """The move from each hand at which the rule of thumb may change, the least hand first."""
    node, least = tree.nodes[at], tree.levels[0]
    levels = {least, *filter(None, (node.basic, *(edge.needs for edge in node.edges)))}
    moves = []
    for level in sorted(levels, key=lambda level: level.height(rules.order)):
        edge = tree.basic_edge(at, partial(settle.reaches, rules, level))
        moves.append((None if level == least else level, edge.node, edge.ending))
    return tuple(moves)
