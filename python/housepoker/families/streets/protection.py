"""Best play in a game of streets with cards exposed or shared."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np

from housepoker import _core
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import BestPlay, Positions, Protector, Sampled, Valued
from housepoker.analysis.recent import Recent
from housepoker.analysis.result import Progress
from housepoker.analysis.scoring.question import Codes, Floats
from housepoker.analysis.simulation.dealing import deal_rows
from housepoker.cards import DECK
from housepoker.errors import InputError
from housepoker.families.streets.advice import earlier_moves
from housepoker.families.streets.core import Problem, problem_of, valuation_of
from housepoker.families.streets.exposure import Counts, count_exposed
from housepoker.families.streets.outcomes import outcomes_of, ways_to_play
from housepoker.families.streets.rough_gain import RoughGain
from housepoker.families.streets.scenario import StreetsScenario
from housepoker.families.streets.tree import tree_of
from housepoker.games.knowledge import Knowledge

_MOST_SECONDS = 100
"""On one core, by the core's estimate: a count that would take longer is sampled."""
_LOOK_UP_SECONDS = 2
"""Usual positions that would take longer are looked up in the solution of the whole game."""
_WORTH_GUESSING = 3
"""A rough gain is used if it is so many times cheaper than the exact value."""
_MOST_GUESSES = 24
_LARGEST_BATCH = 1 << 18

# These take up to a minute.
_counted = Recent[BestPlay | bool](32)


@lru_cache(maxsize=4)
def _valuer_of(problem: Problem, kinds: tuple[int, ...], method: str) -> _core.StreetsValuer:
    return _core.StreetsValuer(_core.StreetsGame(*problem), kinds, method)


def _in_a_second(seconds: float) -> int:
    return min(max(round(1 / seconds), 16), _LARGEST_BATCH)


class StreetsProtector(Protector[StreetsScenario]):
    def count(self, leak: Leak, progress: Progress | None) -> BestPlay | None:
        key = self.scenario.rules, self.scenario.ante_cents, leak
        found = _counted.get(key, lambda: self._count(leak, progress) or False)
        return found if isinstance(found, BestPlay) else None

    def _count(self, leak: Leak, progress: Progress | None) -> BestPlay | None:
        if not any(leak):
            return self._price(self.scenario.solver.count(self.threads, progress))
        rules = self.scenario.rules
        if counts := count_exposed(rules, self._problem, leak, self.threads, progress):
            return self._price(counts)
        # The flop is left for the core to turn, which is quicker than making each a position.
        known, valuer = self._known(leak, turned=0), self._valuer
        if (seconds := valuer.seconds_to_count(known)) is None or seconds > _MOST_SECONDS:
            return None
        net, deals, (square, *shares) = valuer.count(known, self.threads, progress)
        moves = self._in_order(dict(zip(self._kinds, shares, strict=True)))
        return BestPlay(Fraction(net, deals) * self._antes, square * self._antes**2, moves)

    def sample(self, leak: Leak, deals: Codes) -> Sampled:
        cards = np.hstack(self.positions(leak, deals).groups)
        solution = self._solution
        means = self._valuer.sample(self._known(leak), cards, solution, self.threads).T
        antes, honest = float(self._antes), self.count(Leak(), None)
        assert honest
        net, square = means[0] * antes, means[1] * antes**2
        control = np.full_like(net, float(honest.net))
        if solution:
            # Rare large wins make the square noisy too, and honest play has the same ones.
            control, square = means[2] * antes, square - means[3] * antes**2 + honest.square
            control += self._luck(leak, deals) * antes
        moves = dict(zip(self._kinds, means[-len(self._kinds) :], strict=True))
        return Sampled(net, square, moves, control)

    def _luck(self, leak: Leak, deals: Codes) -> Floats | float:
        """How far each deal's rough gain is above that of some fresh deals, so zero on average."""
        layout, known = self.scenario.family.layout, self._known(leak)
        cheaper = self._valuer.seconds(known) / self._valuer_by("flushless").seconds(known)
        # With cards face up, honest play has too many first positions to value them all.
        if cheaper < _WORTH_GUESSING or layout.streets[0] or layout.dealer_shows:
            return 0.0
        each = min(round(2 * cheaper), _MOST_GUESSES)
        fresh = deal_rows(len(DECK), deals.shape[1], each * len(deals), crc32(deals.tobytes()))
        gains = self._rough_gain.of(self.positions(leak, np.vstack([deals, fresh])))
        luck: Floats = gains[: len(deals)] - gains[len(deals) :].reshape(-1, each).mean(axis=1)
        return luck

    @cached_property
    def _rough_gain(self) -> RoughGain:
        assert self._solution
        return RoughGain(self._valuer_by("flushless"), self._solution, self.threads)

    def play(self, leak: Leak, deals: Codes) -> Counter[str]:
        ends = self._valuer.play(self._known(leak), deals, self.threads)
        table = outcomes_of(self.scenario.rules, self.scenario.ante_cents)
        names = [end.name for bands in table for band in bands for end in band]
        counts = Counter[str]()
        for place, count in zip(*np.unique(ends, return_counts=True), strict=True):
            counts[names[place]] += int(count)
        return counts

    def value(self, positions: Positions) -> Valued:
        rules, cards = self.scenario.rules, np.hstack(positions.groups)
        sizes = (group.shape[1] for group in positions.groups[1:])
        known = dealer, turned, coming, seen = tuple(sizes)
        # The moves are named by what the first hand may do.
        first = [str(DECK[code]) for code in (cards[0] if len(cards) else range(cards.shape[1]))]
        hand, board = first[: rules.player_cards], first[rules.player_cards + dealer :][:turned]
        example = Knowledge(tuple(hand), (), (), None, False, self.scenario.ante_cents)
        made = earlier_moves(rules, example._replace(board=tuple(board), earlier=positions.earlier))
        tree, valuer = tree_of(rules), self._valuer
        node = tree.node_after(made)
        moves = tuple(edge.decision for edge in tree.nodes[node].edges)
        is_usual = (dealer, coming, seen) == (rules.dealer_up, 0, 0)
        if is_usual and len(cards) * valuer.seconds(known) > _LOOK_UP_SECONDS and self._solution:
            nodes = np.full(len(cards), node, np.intp)
            values = valuation_of(self._solution, self.threads).moves(nodes, cards)[:, : len(moves)]
        else:
            values = valuer.advise(node, known, cards, self.threads)
        return Valued(moves, values * float(self._antes))

    def batch(self, leak: Leak) -> int:
        return _in_a_second(self._valuer.seconds(self._known(leak), self._solution))

    def rounds(self, leak: Leak) -> int:
        return _in_a_second(self._valuer.seconds(self._known(leak)))

    @cached_property
    def _problem(self) -> Problem:
        return problem_of(self.scenario.rules, self.scenario.ante_cents)[0]

    @cached_property
    def _antes(self) -> Fraction:
        """In a unit of the core's nets."""
        ante = self.scenario.ante_cents
        return Fraction(problem_of(self.scenario.rules, ante)[1], ante)

    @cached_property
    def _ways(self) -> list[str]:
        return ways_to_play(self.scenario.rules, self.scenario.ante_cents)

    @cached_property
    def _kinds(self) -> list[str]:
        """The different ways, with the last street's first, which keeps the core's rows short."""
        return list(dict.fromkeys(reversed(self._ways)))

    @cached_property
    def _solution(self) -> _core.StreetsSolution | None:
        """Of honest play, unless that can be counted only in parts."""
        with suppress(InputError):
            return self.scenario.solve(self.threads)
        return None

    @cached_property
    def _valuer(self) -> _core.StreetsValuer:
        return self._valuer_by("quick")

    def _valuer_by(self, method: str) -> _core.StreetsValuer:
        return _valuer_of(self._problem, tuple(map(self._kinds.index, self._ways)), method)

    def _known(self, leak: Leak, turned: int | None = None) -> Sequence[int]:
        layout = self.scenario.family.layout
        turned = layout.streets[0] if turned is None else turned
        dealer = layout.dealer_shows + leak.exposed
        return dealer, turned, leak.exposed_board, leak.shared * layout.hand_cards

    def _price(self, counts: Counts) -> BestPlay:
        net, square, ways = 0, 0, Counter[str]()
        for way, nets, bands in zip(self._ways, self._problem.nets, counts, strict=True):
            for band, results in enumerate(bands):
                for result, deals in enumerate(results):
                    units = nets if isinstance(nets, int) else nets[band][result]
                    net, square = net + units * deals, square + units**2 * deals
                    ways[way] += deals
        deals = ways.total()
        mean, mean_square = Fraction(net, deals), Fraction(square, deals)
        moves = self._in_order({way: count / deals for way, count in ways.items()})
        return BestPlay(mean * self._antes, float(mean_square * self._antes**2), moves)

    def _in_order(self, shares: dict[str, float]) -> dict[str, float]:
        """Folds first, and then by the money staked."""
        endings = zip(tree_of(self.scenario.rules).endings, self._ways, strict=True)
        order = sorted(
            (not folded, sum(n for _, n in stakes), way) for (stakes, folded), way in endings
        )
        return {way: shares.get(way, 0.0) for *_, way in order}


PROTECTION = StreetsProtector
