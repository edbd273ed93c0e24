"""One round of several wagers, or of a whole table, as a single step of a walk.

Each wager's own chances are exact. How wagers and seats move together is not counted anywhere,
so it is sampled, and the sample is then reweighted to those exact chances.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import ceil, gcd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from housepoker._core import Matcher
from housepoker.analysis.bankroll.distribution import Floats, Walk, transform_size
from housepoker.analysis.bankroll.side_bets import Staked
from housepoker.analysis.exact.line_counts import line_counts
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.result import Progress
from housepoker.analysis.simulation.job import WORDS, Job
from housepoker.rules.values import RANKS

SAMPLED_ROUNDS = 1 << 22
"""From a fixed seed, so the figures are the same each time."""
_UNSEEN = 1e-3
"""The weight, in rounds, that lets an outcome which the sample missed take its exact chance."""
_SWEEPS = 100
_MOST_CLASSES = 300
_TABLE_POINTS = 1 << 16
_DETAIL = 128
"""Amounts are merged if they differ by less than one part in this many."""
_CATEGORY_BITS = 0x0F0F0F0F


@dataclass(frozen=True)
class Joint:
    job: Job[Any]
    main: Returns
    seats: int
    threads: int
    progress: Progress | None

    @cached_property
    def bets(self) -> list[Staked]:
        scenario, meter = self.job.scenario, self.job.meter_cents or 0
        staked = ((scenario.family.side_bet(name), cents) for name, cents in self.job.side_bets)
        return [
            Staked(bet, line_counts(scenario, bet, self.threads), cents, meter, self.main)
            for bet, cents in staked
        ]

    def notes(self, *, house: bool) -> Iterator[str]:
        together = ["wagers"] * bool(self.bets) + ["seats"] * (house and self.seats > 1)
        yield (
            f"Each wager keeps its own chances; how {' and '.join(together)} move together is "
            f"estimated from {SAMPLED_ROUNDS:,} sampled rounds."
        )
        for bet in self.bets:
            yield from bet.notes(house=house)

    def player(self) -> Walk:
        """One seat's net. The other seats' hands, which earn envy, are taken as independent."""
        cells, chances, _ = self._sample(None)
        nets = self._nets(cells, [each.player_nets() for each in self.bets], 1)
        for each in self.bets:
            if each.bet.earns_envy(each.stake_cents):
                prizes = np.array(each.envy(), float)
                envy, odds = _merged(prizes, np.array([*each.chances.values()]))
                for _ in range(self.seats - 1):
                    nets, chances = _merged(np.add.outer(nets, envy), np.outer(chances, odds))
        return self._walk(nets, chances)

    def house(self) -> Walk:
        """The house's net from every seat.

        Seats win and lose together, because they meet the same dealer and board. Given the class
        of those cards, they are taken as independent.
        """
        cells, chances, classes = self._sample(self._classifier if self.seats > 1 else None)
        nets = self._nets(cells, [each.house_nets(self.seats) for each in self.bets], -1)
        if self.seats == 1:
            return self._walk(nets, chances)
        least, span = nets.min(), np.ptp(nets) * self.seats
        unit = gcd(*np.unique(np.rint(nets)).astype(int).tolist()) or 1
        unit *= ceil(span / unit / (_TABLE_POINTS - 2 * self.seats)) or 1
        least = least // unit * unit
        places, over = np.divmod((nets - least) / unit, 1)
        size, table = transform_size(self.seats * (places.max() + 1) + 1), 0.0
        for class_ in range(classes.max() + 1):
            at, weights, split = (a[classes == class_] for a in (places, chances, over))
            seat = np.bincount(at.astype(int), weights * (1 - split), size)
            seat += np.bincount(at.astype(int) + 1, weights * split, size)
            table += weights.sum() * (np.fft.rfft(seat) / weights.sum()) ** self.seats
        totals = np.fft.irfft(table, size)
        real = np.flatnonzero(totals > 1e-15)
        return self._walk(self.seats * least + unit * real, totals[real])

    @cached_property
    def _classifier(self) -> Matcher:
        """Its lines spell in binary the category and leading rank of the cards that seats share."""
        layout, ranking = self.job.scenario.family.layout, self.job.scenario.rules.ranking
        lines: list[dict[str, Any]] = []
        for cards in self._shared_cards():
            for key, values in (("hand", ranking.categories), ("rank", RANKS)):
                for bit in range(4):
                    chosen = [value for n, value in enumerate(values, 1) if n >> bit & 1]
                    lines.append({"cards": cards, key: chosen or [values[0]]})
        return Matcher(
            lines,
            game_ranking=ranking,
            player=layout.hand_cards,
            dealer=layout.dealer_cards,
            board=layout.board_cards,
            upcards=layout.dealer_shows,
        )

    def _shared_cards(self) -> Iterator[list[str]]:
        layout = self.job.scenario.family.layout
        if layout.board_cards:
            yield ["board"]
        if layout.dealer_cards:
            yield ["dealer", "board"] if layout.board_cards else ["dealer"]
        if len(layout.groups) > 1:
            yield from ([f"dealer:{group.group}"] for group in layout.groups)
        elif 0 < layout.dealer_shows < layout.dealer_cards:
            yield ["upcard"]

    def _sample(
        self, classifier: Matcher | None
    ) -> tuple[NDArray[np.intp], Floats, NDArray[np.intp]]:
        """Kinds of round, each as its place in every wager's chances; their chances and classes."""
        main = {line.outcome: line.probability for line in self.main.return_table}
        margins: list[Mapping[Any, float]] = [main, *(bet.chances for bet in self.bets)]
        places = [{value: n for n, value in enumerate(margin)} for margin in margins]
        rounds: dict[tuple[int, ...], float] = defaultdict(float)
        for (*values, class_), count in self._play(classifier):
            # Only a bet that was itself sampled can lack a value.
            if all(value in place for value, place in zip(values, places, strict=True)):
                rounds[*(p[v] for p, v in zip(places, values, strict=True)), class_] += count
        usual = max(rounds, key=rounds.__getitem__)
        for column, place in enumerate(places):
            for value in place.values():
                rounds[*usual[:column], value, *usual[column + 1 :]] += _UNSEEN
        cells, chances = np.array([*rounds]), np.array([*rounds.values()], float)
        # Iterative proportional fitting.
        exact = [np.array([*margin.values()]) for margin in margins]
        for _ in range(_SWEEPS):
            for column, wanted in zip(cells.T, exact, strict=False):
                chances *= (wanted / np.bincount(column, chances))[column]
        return cells[:, :-1], chances, self._classes(cells, chances)

    def _play(self, classifier: Matcher | None) -> Iterator[tuple[tuple[Any, ...], int]]:
        matched = [(each.bet.matcher, each.bet.fold_forfeits, 0) for each in self.bets]
        matched += [(classifier, False, 0)] if classifier else []
        simulator = self.job.simulator(self.threads, self.progress).with_side_bets(matched, 0, None)
        found, _ = simulator.run(0, 0, SAMPLED_ROUNDS, self.threads, None)
        outcome = cache(lambda words: next(iter(self.job.hands(words))).outcome)
        names = [cache(lambda mask, bet=e.bet: frozenset(bet.names(mask))) for e in self.bets]
        for key, count in sorted(found):
            held = (named(mask) for named, mask in zip(names, key[WORDS:], strict=False))
            yield (outcome(key[:WORDS]), *held, key[-1] if classifier else 0), count

    def _classes(self, cells: NDArray[np.intp], chances: Floats) -> NDArray[np.intp]:
        """The commonest classes stand alone, and the others go by category."""
        masks, which = np.unique(cells[:, -1], return_inverse=True)
        rare = np.bincount(which, chances).argsort()[:-_MOST_CLASSES]
        masks[rare] = -1 - (masks[rare] & _CATEGORY_BITS)
        # A bet that does not look at the player's cards wins for all seats at once.
        shared = [cells[:, n] for n, each in enumerate(self.bets, 1) if each.is_shared]
        _, classes = np.unique([masks[which], *shared], axis=1, return_inverse=True)
        return classes.ravel()

    def _nets(self, cells: NDArray[np.intp], side_nets: list[Any], sign: int) -> Floats:
        main = np.array([sign * line.net_cents for line in self.main.return_table], float)
        nets: Floats = main[cells[:, 0]]
        for column, own in enumerate(side_nets, 1):
            nets += np.array(own)[cells[:, column]]
        return nets

    def _walk(self, nets: Floats, chances: Floats) -> Walk:
        nets, chances = _merged(nets, chances)
        unit = (gcd(*np.rint(nets).astype(int).tolist()) if (nets % 1 == 0).all() else 1) or 1
        steps, over = np.divmod(nets / unit, 1)
        steps, split = np.append(steps, steps + 1), np.append(1 - over, over) * np.tile(chances, 2)
        # No amount is special here, so a coarser lattice need not keep whole stakes.
        anchor = self.main.stake_cents << 40
        used = split > 0
        steps, chances = steps[used].astype(np.int64), split[used] / split.sum()
        return Walk(anchor, Fraction(unit), steps, chances, exact=False)


def _merged(amounts: Floats, chances: Floats) -> tuple[Floats, Floats]:
    """Equal amounts together; and if they are still many, near ones at their mean."""
    distinct, which = np.unique(amounts.ravel(), return_inverse=True)
    chances = np.bincount(which, chances.ravel()).astype(float)
    if len(distinct) <= 4 * _DETAIL:
        return distinct, chances
    usual = np.abs(distinct) @ chances / chances.sum()
    _, which = np.unique(np.rint(_DETAIL / 2 * np.arcsinh(distinct / usual)), return_inverse=True)
    merged = np.bincount(which, chances).astype(float)
    return np.bincount(which, chances * distinct) / merged, merged
