"""Every move with one hand, ranked by its exact value with best play on the later streets."""

import os
from contextlib import suppress
from fractions import Fraction
from math import comb
from threading import Lock

from housepoker.checks import thread_count
from housepoker.errors import InputError
from housepoker.families.streets.core import problem_of, solver_of
from housepoker.families.streets.rules import DECK, StreetsRules
from housepoker.families.streets.tree import tree_of
from housepoker.games.knowledge import Knowledge

_QUICK_DEALS = 3_000_000
"""So many ways to finish a deal are counted in some hundredths of a second."""

# Players who ask at the same time must not each spend a solver's memory.
_solving = [Lock()]
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _solving.__setitem__(0, Lock()))


def is_quick(rules: StreetsRules, known: Knowledge) -> bool:
    """Whether the position is valued at once, without a solution of the whole game."""
    unseen = DECK - len(known.cards + known.dealer + known.board + known.seen)
    to_come, hidden = rules.board_cards - len(known.board), rules.dealer_cards - len(known.dealer)
    return comb(unseen, to_come) * comb(unseen, hidden) <= _QUICK_DEALS


def rank_moves(rules: StreetsRules, known: Knowledge) -> dict[str, Fraction]:
    """The expected net of each legal decision, in antes. Of equals, the greatest comes first."""
    tree, (problem, unit) = tree_of(rules), problem_of(rules, known.stake_cents)
    node, solver, threads = tree.node_after(known.earlier), solver_of(problem), thread_count(None)
    is_usual = not known.seen and len(known.dealer) == rules.dealer_up
    if is_usual and len(known.board) < rules.board_cards and not is_quick(rules, known):
        # One position of a game that is too large to solve may still be counted.
        with _solving[0], suppress(InputError):
            solver.solve(threads)
    cards = known.cards, known.dealer, known.board, known.seen
    totals, deals = (solver.solution or solver.game).advise(node, cards, threads=threads)
    values = {
        edge.decision: Fraction(total * unit, deals * known.stake_cents)
        for edge, total in zip(tree.nodes[node].edges, totals, strict=True)
        if total is not None
    }
    return dict(sorted(values.items(), key=lambda move: move[1])[::-1])
