"""The rows of a return table: what was staked, and how the hand ended."""

from functools import lru_cache
from typing import NamedTuple

from housepoker.families.streets import settle
from housepoker.families.streets.rules import StreetsRules
from housepoker.families.streets.tree import FOLD, RESULTS, Stakes, tree_of


class Outcome(NamedTuple):
    name: str
    label: str
    verdict: str
    """One of the verdicts that are paid so."""
    stakes: Stakes


@lru_cache(maxsize=16)
def outcomes_of(rules: StreetsRules, ante_cents: int) -> list[list[list[Outcome]]]:
    """By the tree's ending, by band and by result. Those that are paid alike share a name."""
    tree, shown = tree_of(rules), _showdowns(rules)
    folds = [[(FOLD, "Fold", FOLD)] * len(RESULTS)] * len(shown)
    found = []
    for ending, (bets, said) in zip(tree.endings, _betting(rules, ante_cents), strict=True):
        start, opening = f"{bets}_" * bool(bets), f"{said}; " * bool(said)
        rows = {
            row: Outcome(
                start + row[0],
                opening + (row[1].lower() if said else row[1]),
                row[2],
                ending.stakes,
            )
            for band in (folds if ending.folded else shown)
            for row in band
        }
        found.append([[rows[row] for row in band] for band in (folds if ending.folded else shown)])
    return found


def ways_to_play(rules: StreetsRules, ante_cents: int) -> list[str]:
    """For each of the tree's endings, how the hand was played, in words."""
    endings = zip(tree_of(rules).endings, _betting(rules, ante_cents), strict=True)
    return [
        "; ".join(filter(None, (said, FOLD * folded))) or "no change to the bets"
        for (_, folded), (_, said) in endings
    ]


def _showdowns(rules: StreetsRules) -> list[list[tuple[str, str, str]]]:
    """A name, a label and a verdict. Hands that no line of a pay table fits are not told apart."""
    levels = tree_of(rules).levels
    results = RESULTS if rules.qualifier else RESULTS[:3] * 2
    verdicts = [[settle.outcome(rules, band, r) for r in results] for band in range(len(levels))]
    kinds = {
        verdict: verdict.removesuffix(level.name).rstrip("_")
        for level, band in zip(levels, verdicts, strict=True)
        for verdict in band
    }
    lined = {v for v in kinds if any(line for _, _, line, _ in settle.prices(rules, v))}
    by_hand = {kinds[verdict] for verdict in lined}

    def row(verdict: str) -> tuple[str, str, str]:
        label, kind = settle.outcome_label(rules, verdict), kinds[verdict]
        if verdict in lined:
            return verdict, label, verdict
        result = label.partition(":")[0]
        if kind in by_hand:
            return f"{kind}_other", f"{result}: other hands", verdict
        return kind, result, verdict

    return [list(map(row, band)) for band in verdicts]


def _betting(rules: StreetsRules, ante_cents: int) -> list[tuple[str, str]]:
    """A name and words for each ending's stakes: their sum, if only that matters."""
    endings = tree_of(rules).endings
    sums = [(sum(antes for _, antes in stakes), folded) for stakes, folded in endings]
    nets = settle.nets(rules, ante_cents)
    by_sum = dict(zip(sums, nets, strict=True))
    if len(by_sum) < len(sums) and [by_sum[each] for each in sums] == nets:
        return [(f"{n}x", f"{n} ante{'s' * (n > 1)} staked") for n, _ in sums]
    return [_changes(rules, dict(stakes)) for stakes, _ in endings]


def _changes(rules: StreetsRules, stakes: dict[str, int]) -> tuple[str, str]:
    """How the stakes differ from the opening wagers."""
    names, words = [], []
    for wager in rules.wager_order:
        if (antes := stakes.get(wager, 0)) != rules.opening.get(wager, 0):
            names.append(f"{wager}_{antes}x" if antes else f"{wager}_back")
            words.append(f"{rules.title_of(wager)} {f'{antes}×' if antes else 'taken back'}")
    return "_".join(names), ", ".join(words)
