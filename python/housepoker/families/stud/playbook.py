"""Stud's decisions, as a strategy file names them."""

from housepoker.analysis.strategy.conditions import View
from housepoker.analysis.strategy.playbook import Playbook, Street
from housepoker.families.stud.rules import StudRules

_STAND = {"fold": "Fold", "raise": "Raise"}
_EXCHANGES = {
    "exchange to flush": "Exchange one card, keeping four to a flush",
    "exchange to straight": "Exchange one card, keeping the best four to a straight",
    "exchange lowest": "Exchange the lowest unpaired card",
    "exchange match": "Exchange the unpaired card of the upcard's rank",
}


def playbook_of(rules: StudRules) -> Playbook:
    """A rule buys one card at most, whatever the game sells."""
    seen = View(own=5, up=1, hidden=4)
    if not rules.exchange:
        return Playbook(rules, [Street("deal", seen, _STAND, "fold")])
    first = Street("deal", seen._replace(to_come=1), _STAND | _EXCHANGES, "fold")
    return Playbook(rules, [first, Street("after_exchange", seen, _STAND, "fold")])
