"""A game's streets and their moves, as a strategy file names them."""

from housepoker.analysis.strategy.conditions import View
from housepoker.analysis.strategy.playbook import Playbook, Street
from housepoker.families.streets.rules import StreetsRules
from housepoker.families.streets.tree import CHECK, FOLD, TAKE_BACK, Node, moves_of, tree_of


def staked(node: Node) -> int:
    return sum(antes for _, antes in node.stakes)


def play_name(decision: str) -> str:
    return decision.replace("_", " ")


def playbook_of(rules: StreetsRules) -> Playbook:
    """With no rule, a hand risks the least that it can without folding, or else folds."""
    streets, bets = [], any(street.sizes for street in rules.streets.values())
    words = {CHECK: "Check" if bets else "Let it ride"}
    for number, (name, street) in enumerate(rules.street_order):
        stakes = {staked(node) for node in tree_of(rules).nodes if node.street == number}
        view = View(
            own=rules.player_cards,
            up=rules.dealer_up,
            hidden=rules.dealer_cards - rules.dealer_up,
            board=street.board,
            to_come=rules.board_cards - street.board,
            stakes_vary=len(stakes) > 1,
        )
        moves = [move.decision for move in moves_of(rules, street)]
        plays = {
            play_name(m): words.get(m, play_name(m).capitalize().replace("x", "×")) for m in moves
        }
        otherwise = next(move for move in (TAKE_BACK, CHECK, FOLD) if move in moves)
        streets.append(Street(name, view, plays, play_name(otherwise)))
    return Playbook(rules, streets)
