"""Rounds of a game of streets, in arrays."""

from functools import cache

import numpy as np

from housepoker import _core
from housepoker.analysis.scoring.question import Codes, Flags, Floats, Indices, Question, Sight
from housepoker.analysis.scoring.referee import UNFINISHED, Deals, Referee
from housepoker.errors import InputError
from housepoker.families.streets.core import problem_of, valuation_of
from housepoker.families.streets.outcomes import outcomes_of
from housepoker.families.streets.rules import DECK, StreetsRules
from housepoker.families.streets.scenario import StreetsScenario
from housepoker.families.streets.tree import FOLD, TAKE_BACK, Edge, Tree, moves_of, tree_of
from housepoker.rules import load_rules, preset_names
from housepoker.rules.sections import listed

_FORMS = "one decision for each hand: an action code, its name, or true for the greatest bet"
_CLOSED = -1
"""In place of an edge: the node has no such move."""


class StreetsReferee(Referee[StreetsScenario]):
    """A round's stage is its moves so far, as digits: an action plus one, the first the lowest."""

    environments = {  # noqa: RUF012
        f"{name.title().replace('-', '')}-v0": {"kind": "streets", "game": name}
        for name in preset_names()
        if isinstance(load_rules(name), StreetsRules)
    }
    kind = "streets"
    may_lack = ("board",)

    def __init__(self, scenario: StreetsScenario, threads: int, functions: int | None) -> None:
        super().__init__(scenario, threads, functions)
        rules, tree = scenario.rules, tree_of(scenario.rules)
        self.decisions = _decisions(rules)
        self.actions = len(self.decisions)
        self._shown = np.array([street.board for _, street in rules.street_order])
        own = rules.player_cards + rules.dealer_cards
        self.width = own + rules.board_cards
        self._dealer, self._board = (
            slice(rules.player_cards, own),
            slice(own, own + self._shown[-1]),
        )
        self._up = slice(own - rules.dealer_up, own)
        self._digits = (self.actions + 1) ** np.arange(len(self._shown))
        self.arguments = (tuple(self.sight(Deals.fresh(np.zeros((0, self.width), np.uint8)))),)

        # By node and action: the place among the node's edges, and the node or ending that follows.
        shape = len(tree.nodes), self.actions
        self._edges, self._nodes, self._endings = (np.full(shape, _CLOSED) for _ in range(3))
        for at, node in enumerate(tree.nodes):
            for place, (decision, _, following, ending) in enumerate(node.edges):
                cell = at, self.decisions.index(decision)
                self._edges[cell] = place
                if ending is None:
                    self._nodes[cell] = following
                else:
                    self._endings[cell] = ending

        self.nets_cents = scenario.nets
        self._forfeits = np.array(_forfeits(tree))
        if functions is None:
            for antes in sorted(set(self._forfeits.tolist())):
                self.nets_cents[f"forfeit_{antes}x"] = -antes * scenario.ante_cents
        number = {name: number for number, name in enumerate(self.nets_cents)}
        self._forfeited = np.array([number.get(f"forfeit_{n}x", 0) for n in self._forfeits])
        ends = outcomes_of(rules, scenario.ante_cents)
        self._outcomes = np.array([[number[e.name] for band in end for e in band] for end in ends])

    def codes(self, part: str) -> int:
        return self.actions + 1 if part == "move" else super().codes(part)

    def sight(self, deals: Deals) -> Sight:
        digits = deals.stages[:, None] // self._digits[:-1] % (self.actions + 1)
        shown = self._shown[np.count_nonzero(digits, axis=1)]
        board = deals.cards[:, self._board]
        parts = {
            "hand": deals.cards[:, : self.hand_size].copy(),
            "upcard": deals.cards[:, self._up].copy(),
            "board": np.where(np.arange(board.shape[1]) < shown[:, None], board, np.uint8(DECK)),
            "move": np.where(digits, digits - 1, self.actions).astype(np.uint8),
        }
        return {name: codes for name, codes in parts.items() if codes.shape[1]}

    def legal(self, sight: Sight) -> Flags:
        nodes = self._nodes_of(sight)
        moves = _core.streets_moves(self.scenario.game, nodes, _cards(sight))
        return ~np.isnan(self._by_action(nodes, moves))

    def values(self, sight: Sight) -> Floats:
        scenario, nodes = self.scenario, self._nodes_of(sight)
        valuation = valuation_of(scenario.solve(self.threads), self.threads)
        _, unit = problem_of(scenario.rules, scenario.ante_cents)
        values = self._by_action(nodes, valuation.moves(nodes, _cards(sight))) * unit
        # Rounding must not make a forfeit better than the fold that it equals.
        worst = np.minimum(
            self._forfeits[nodes] * -float(scenario.ante_cents), np.nanmax(values, 1)
        )
        return np.where(np.isnan(values), worst[:, None], values)

    def advance(self, deals: Deals, actions: Indices) -> Indices:
        sight = self.sight(deals)
        nodes, legal = self._nodes_of(sight), self.legal(sight)[np.arange(len(actions)), actions]
        endings, outcomes = self._endings[nodes, actions], self._forfeited[nodes]
        over, going = legal & (endings != _CLOSED), legal & (endings == _CLOSED)
        showdowns = _core.streets_showdowns(self.scenario.game, deals.cards[over])
        outcomes[over], outcomes[going] = self._outcomes[endings[over], showdowns], UNFINISHED
        street = np.searchsorted(self._digits, deals.stages[going], side="right")
        deals.stages[going] += (actions[going] + 1) * self._digits[street]
        return outcomes

    def read_actions(self, answer: object, question: Question) -> Indices:
        array = question.as_array(answer, "biuU", _FORMS)
        if array.shape != (len(question),):
            question.refuse_all(f"shape {array.shape}", _FORMS)
        if array.dtype.kind == "b":
            legal = self.legal(question.sight)
            greatest = self.actions - 1 - legal[:, ::-1].argmax(1)
            chosen: Indices = np.where(array, greatest, legal.argmax(1))
            return chosen
        if array.dtype.kind == "U":
            named = array[:, None] == np.array(self.decisions)
            codes = np.where(named.any(axis=1), named.argmax(axis=1), _CLOSED)
        else:
            codes = array
        choices = listed(f"{name!r} ({code})" for code, name in enumerate(self.decisions))
        question.refuse(
            (codes < 0) | (codes >= self.actions),
            lambda row: f"{array[row].item()!r:.22} is not an action: the game has {choices}",
        )
        return codes.astype(np.intp)

    def describe(self, sight: Sight, row: int) -> str:
        seen = super().describe({name: sight[name] for name in sight if name != "move"}, row)
        made = sight["move"][row] if "move" in sight else ()
        earlier = [self.name_action(seen, action) for action in made if action < self.actions]
        return f"{seen}, after {' and '.join(earlier)}" if earlier else seen

    def dealer_hands(self, deals: Deals) -> Codes:
        return deals.cards[:, self._dealer.start :].copy()

    def dealer_text(self, cards: Codes) -> str:
        dealer, board = map(
            super().dealer_text, np.split(cards, [self.scenario.rules.dealer_cards])
        )
        return ", ".join(filter(None, (dealer, board and f"board {board}")))

    def name_action(self, hand: object, action: int) -> str:
        return self.decisions[action].replace("_", " ")

    def refusal(self, hand: Codes, action: int, where: str) -> InputError:
        return InputError(f"{where}: the hand may not {self.name_action(hand, action)} here")

    def _nodes_of(self, sight: Sight) -> Indices:
        nodes = np.zeros(len(sight["hand"]), np.intp)
        for moves in sight["move"].T if "move" in sight else ():
            made = moves < self.actions
            nodes[made] = self._nodes[nodes[made], moves[made]]
        return nodes

    def _by_action(self, nodes: Indices, by_edge: Floats) -> Floats:
        edges = self._edges[nodes]
        return np.where(edges == _CLOSED, np.nan, np.take_along_axis(by_edge, edges, axis=1))


def _cards(sight: Sight) -> Codes:
    return np.hstack([codes for name, codes in sight.items() if name != "move"])


def _decisions(rules: StreetsRules) -> tuple[str, ...]:
    """The moves of all the streets: a fold, taking back, a check, and the bets from the least."""
    moves = [move for _, street in rules.street_order for move in moves_of(rules, street)]
    moves.sort(key=lambda move: (move.decision != FOLD, move.decision != TAKE_BACK, move.antes))
    return tuple(dict.fromkeys(move.decision for move in moves))


def _forfeits(tree: Tree) -> list[int]:
    """By node, the antes that an illegal move loses: all that is staked, or must yet be."""

    def after(edge: Edge) -> int:
        if edge.ending is None:
            return at_stake(edge.node)
        return sum(antes for _, antes in tree.endings[edge.ending].stakes)

    @cache
    def at_stake(node: int) -> int:
        _, stakes, edges, _ = tree.nodes[node]
        least = min(after(edge) for edge in edges if edge.needs is None)
        return max(sum(antes for _, antes in stakes), least)

    return [at_stake(node) for node in range(len(tree.nodes))]


SCORING = StreetsReferee
