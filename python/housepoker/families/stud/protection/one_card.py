"""Games that sell one card or none."""

from itertools import combinations_with_replacement

import numpy as np

from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import BestPlay, Positions, Protector, Sampled, Valued
from housepoker.analysis.recent import Recent
from housepoker.analysis.result import Progress
from housepoker.analysis.scoring.question import Codes, Floats
from housepoker.families.stud.protection.counts import counted, move_names, played
from housepoker.families.stud.rules import HAND_CARDS
from housepoker.families.stud.scenario import StudScenario

_counts = Recent[list[list[int]]](32)


class OneCard(Protector[StudScenario]):
    def count(self, leak: Leak, progress: Progress | None) -> BestPlay | None:
        # With the dealer's whole hand known, other cards matter only to a draw.
        others_matter = 1 + leak.exposed < HAND_CARDS or self.scenario.most_draws
        if (leak.shared or leak.earlier_boxes) and others_matter:
            return None
        return self.with_exposed(leak.exposed, progress)

    def with_exposed(self, exposed: int, progress: Progress | None = None) -> BestPlay:
        scenario = self.scenario
        if not exposed:
            tally = scenario.solve(self.threads, progress).tally
            return counted(scenario, (tally.stood, tally.exchanged))
        ranks = list(combinations_with_replacement(range(13), 1 + exposed))
        key = *scenario.nets.values(), scenario.fee_cents, exposed
        counts = _counts.get(key, lambda: scenario.player.count(ranks, self.threads, progress))
        return counted(scenario, counts)

    def sample(self, leak: Leak, deals: Codes) -> Sampled:
        """A player who is blind to the other hands can be counted, so each figure is that count
        and what seeing them changes."""
        (net, *figures), (blind, *usual) = self.figures(leak, deals)
        base, honest = self.with_exposed(leak.exposed), self.with_exposed(0)
        means = base.square, *base.moves.values()
        square, *moves = (m + a - b for m, a, b in zip(means, figures, usual, strict=True))
        named = dict(zip(move_names(self.scenario), moves, strict=True))
        return Sampled(net, square, named, blind - float(base.net - honest.net))

    def figures(self, leak: Leak, deals: Codes) -> Floats:
        """Of best play and then of blind play: the mean net, that of its square, and the share of
        each move. The last axis has the deals."""
        scenario, ante = self.scenario, self.scenario.ante_cents
        found = scenario.player.sample(deals, 1 + leak.exposed, leak.earlier_boxes, self.threads)
        net, square, bought, folds = found.reshape(-1, 2, 4).T
        kinds = (1 - bought, bought)[: 1 + scenario.most_draws]
        moves = (kind * end for kind in kinds for end in (folds, 1 - folds))
        return np.stack([net / ante, square / ante**2, *moves], axis=1)

    def play(self, leak: Leak, deals: Codes) -> dict[str, int]:
        ends = self.scenario.player.play(deals, 1 + leak.exposed, leak.earlier_boxes, self.threads)
        return played(self.scenario, ends)

    def value(self, positions: Positions) -> Valued:
        cards = np.hstack((positions.hand, positions.dealer, positions.seen))
        values = self.scenario.player.values(cards, positions.dealer.shape[1], self.threads)
        places = range(HAND_CARDS * self.scenario.most_draws)
        moves = ("fold", "raise", *(f"exchange {place}" for place in places))
        return Valued(moves, values[:, : len(moves)] / self.scenario.ante_cents)

    def batch(self, leak: Leak) -> int:
        return 100_000
