"""Games that sell several cards. A position takes a thousand times as long to value as with one,
so most of the work is left to the same game with one card sold."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import numpy as np

from housepoker import _core
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import BestPlay, Positions, Protector, Sampled, Valued
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import OPTIMAL
from housepoker.analysis.scoring.question import Codes, Floats
from housepoker.families.stud.protection.counts import counted, move_names, played
from housepoker.families.stud.protection.one_card import OneCard
from housepoker.families.stud.rules import HAND_CARDS, Exchange
from housepoker.families.stud.scenario import StudScenario

_POOR = -0.5
"""Hands that are worth more with one card seldom gain by more, so fewer of them are looked at."""
_FEWER = 8
_STRIDE_IF_SHARED = 32
"""Shared hands need many positions for what they do to one card, and few for the rest."""


class SeveralCards(Protector[StudScenario]):
    def admit(self, leak: Leak) -> None:
        if leak.earlier_boxes:
            self.scenario.need_one_card("counting the cards of earlier boxes")

    def notes(self) -> Iterator[str]:
        yield (
            "Each position is valued as if one card were sold, and some of them with every "
            "discard. The edge is for every discard. Few hands give much of the gain, so the "
            "standard error is itself rough: allow half as much again."
        )

    def count(self, leak: Leak, progress: Progress | None) -> BestPlay | None:
        return None if any(leak) else self._honest(progress)

    def _honest(self, progress: Progress | None = None) -> BestPlay:
        return counted(self.scenario, self.scenario.solve_draws(self.threads, progress).tally)

    def sample(self, leak: Leak, deals: Codes) -> Sampled:
        """Every position is valued with one card sold. Some are valued in full, and what that
        changes is counted for those that are passed over too."""
        one, known = self._one_card, 1 + leak.exposed
        short = deals[:, : leak.width(one.scenario.family.layout)]
        first = one.sample(leak, short)
        sums = np.zeros((len(deals), 2 + len(move_names(self.scenario))))
        sums[:, :6] = np.column_stack((first.net, first.square, *first.moves.values()))
        stride, rows = _STRIDE_IF_SHARED if leak.shared else 1, np.arange(len(deals))
        strides = np.where(first.net < _POOR, stride, stride * _FEWER)
        chosen = rows % strides == 0
        weights = len(deals) / np.ceil(len(deals) / strides[chosen])
        changes = self._figures(self._drawer.sample(deals[chosen], known, self.threads))
        changes[:, :6] -= one.figures(leak, short[chosen])[0].T
        sums[chosen] += weights[:, None] * changes
        net, square, *moves = sums.T
        control = first.control + float(self._honest().net - one.with_exposed(0).net)
        return Sampled(
            net, square, dict(zip(move_names(self.scenario), moves, strict=True)), control
        )

    def _figures(self, found: "np.typing.NDArray[np.uint64]") -> Floats:
        """By position: the mean net, that of its square, and the share of each move."""
        scenario, cards, counts = self.scenario, found[:, 0].astype(int), found[:, 1:]
        shares, rows = counts / counts.sum(axis=1, keepdims=True), np.arange(len(found))
        nets = np.reshape(
            [end.net_cents for end in scenario.outcomes.values()], (-1, counts.shape[1])
        )
        figures = np.zeros((len(found), 2 + len(move_names(scenario))))
        for power in (1, 2):
            figures[:, power - 1] = (shares * (nets[cards] / scenario.ante_cents) ** power).sum(
                axis=1
            )
        figures[rows, 2 + 2 * cards], figures[rows, 3 + 2 * cards] = shares[:, 0], 1 - shares[:, 0]
        return figures

    def play(self, leak: Leak, deals: Codes) -> dict[str, int]:
        return played(self.scenario, self._drawer.play(deals, 1 + leak.exposed, self.threads))

    def value(self, positions: Positions) -> Valued:
        cards = np.hstack((positions.hand, positions.dealer, positions.seen))
        values = self._drawer.values(cards, positions.dealer.shape[1], self.threads)
        columns = {"fold": 0, "raise": 1}
        for size in range(1, 1 + self.scenario.most_draws):
            for places in combinations(range(HAND_CARDS), size):
                columns[f"exchange {' '.join(map(str, places))}"] = 1 + sum(1 << n for n in places)
        return Valued(tuple(columns), values[:, list(columns.values())] / self.scenario.ante_cents)

    def batch(self, leak: Leak) -> int:
        # The gain is rare, so fewer would leave its standard error too uncertain to stop by.
        return 768

    @cached_property
    def _drawer(self) -> _core.StudDrawer:
        scenario = self.scenario
        forced = scenario.rules.forces_raise(HAND_CARDS)
        return _core.StudDrawer(tuple(scenario.nets.values()), scenario.fees_cents, forced)

    @cached_property
    def _one_card(self) -> OneCard:
        rules = self.scenario.rules
        assert rules.exchange
        one = replace(rules, exchange=Exchange(fees=rules.exchange.fees_antes[:1]))
        return OneCard(
            StudScenario(one, OPTIMAL, None, self.scenario.ante_cents, False), self.threads
        )
