"""Every way that a hand can be played, for the table and the solver alike."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from housepoker.errors import InputError, suggest
from housepoker.families.streets.parts import Street
from housepoker.families.streets.rules import StreetsRules
from housepoker.rules.levels import ORDERS, Level

Stakes: TypeAlias = tuple[tuple[str, int], ...]
"""Wagers and their antes."""

RESULTS = ("loss", "tie", "win", "unqualified_loss", "unqualified_tie", "unqualified_win")
"""How the hands compare, and whether the dealer qualified."""
FOLD, CHECK, TAKE_BACK = "fold", "check", "take_back"


class Move(NamedTuple):
    """What a street offers."""

    decision: str
    wager: str | None = None
    antes: int = 0
    """Added to the wager; negative if it is taken back."""
    needs: Level | None = None
    """Of the cards that the player can see."""
    ends: bool = False


class Edge(NamedTuple):
    """A move, and the index of the node or of the ending that it leads to."""

    decision: str
    needs: Level | None
    node: int | None
    ending: int | None


class Node(NamedTuple):
    street: int
    stakes: Stakes
    edges: tuple[Edge, ...]
    """A fold first, and then by the money left on the table."""
    basic: Level | None


class Ending(NamedTuple):
    stakes: Stakes
    folded: bool


class Tree(NamedTuple):
    levels: tuple[Level, ...]
    """Rising. Hands between two of them are paid alike."""
    nodes: tuple[Node, ...]
    endings: tuple[Ending, ...]

    def node_after(self, decisions: Iterable[str]) -> int:
        index = 0
        for decision in decisions:
            edges = {edge.decision: edge.node for edge in self.nodes[index].edges}
            if decision not in edges:
                raise InputError(f"no move {decision[:40]!r} here: {suggest(decision, edges)}")
            if (following := edges[decision]) is None:
                raise InputError(f"after {decision} the hand has nothing left to decide")
            index = following
        return index

    def basic_edge(self, node: int, reaches: Callable[[Level], bool]) -> Edge:
        """The rule of thumb. `reaches` tells whether the visible cards are at least so good."""
        _, _, edges, basic = self.nodes[node]
        return edges[basic_choice([(e.decision, e.needs) for e in edges], basic, reaches)]


def basic_choice(
    moves: list[tuple[str, Level | None]], basic: Level | None, reaches: Callable[[Level], bool]
) -> int:
    """The greatest move with the `basic` hand, else the least that is free; or just stay in."""
    allowed = [i for i, (_, needs) in enumerate(moves) if needs is None or reaches(needs)]
    stays = next(i for i in allowed if moves[i][0] != FOLD)
    if basic is None:
        return stays
    if reaches(basic):
        return allowed[-1]
    return stays if moves[stays][0] in (CHECK, TAKE_BACK) else allowed[0]


def moves_of(rules: StreetsRules, street: Street) -> Iterator[Move]:
    if street.fold:
        yield Move(FOLD, ends=True)
    if street.take_back:
        yield Move(TAKE_BACK, street.take_back, -rules.opening[street.take_back])
    if street.check:
        yield Move(CHECK)
    for antes, needs in street.sizes:
        yield Move(f"bet {antes}x", street.wager, antes, needs, street.ends_betting)


def levels_of(rules: StreetsRules) -> tuple[Level, ...]:
    levels = {*map(Level, ORDERS[rules.order]), *(level for _, level in rules.paid_hands())}
    return tuple(sorted(levels, key=lambda level: level.height(rules.order)))


MAX_ENDINGS = 20_000


@lru_cache(maxsize=64)
def tree_of(rules: StreetsRules) -> Tree:
    places: dict[tuple[int, Stakes], int] = {(0, tuple(rules.opening.items())): 0}
    endings: dict[Ending, int] = {}
    nodes, waiting = [], list(places)
    for number, stakes in waiting:
        street, edges = rules.street_order[number][1], []
        for move in moves_of(rules, street):
            after, node, ending = _staked(rules, stakes, move), None, None
            if move.ends or number + 1 == len(rules.streets):
                ending = endings.setdefault(Ending(after, move.decision == FOLD), len(endings))
            elif (node := places.setdefault((number + 1, after), len(places))) == len(waiting):
                waiting.append((number + 1, after))
            edges.append(Edge(move.decision, move.needs, node, ending))
        nodes.append(Node(number, stakes, tuple(edges), street.basic))
        if len(endings) + len(places) > MAX_ENDINGS:
            raise InputError(
                f"{rules.name} has too many ways to bet: the limit is {MAX_ENDINGS:,} positions"
            )
    return Tree(levels_of(rules), tuple(nodes), tuple(endings))


def _staked(rules: StreetsRules, stakes: Stakes, move: Move) -> Stakes:
    held = dict(stakes)
    if move.wager:
        held[move.wager] = held.get(move.wager, 0) + move.antes
    return tuple((wager, held[wager]) for wager in rules.wager_order if held.get(wager))
