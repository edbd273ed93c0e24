"""The rules of a game as data: presets, users' rule files, and house ways."""

from housepoker.rules.description import describe
from housepoker.rules.loading import load_rules, preset_names, rules_from_dict
from housepoker.rules.model import FORMAT
from housepoker.rules.paytable import Paytable
from housepoker.rules.schema import (
    Bonus,
    Exchange,
    Fortune,
    Insurance,
    Jackpot,
    Limits,
    PaiGowRules,
    Rules,
    StudRules,
)
from housepoker.rules.sections import PayTableView, Section
from housepoker.rules.way_loading import compile_house_way, house_way_names, load_house_way
from housepoker.rules.way_schema import HouseWayFile, HouseWayRule

__all__ = [
    "FORMAT",
    "Bonus",
    "Exchange",
    "Fortune",
    "HouseWayFile",
    "HouseWayRule",
    "Insurance",
    "Jackpot",
    "Limits",
    "PaiGowRules",
    "PayTableView",
    "Paytable",
    "Rules",
    "Section",
    "StudRules",
    "compile_house_way",
    "describe",
    "house_way_names",
    "load_house_way",
    "load_rules",
    "preset_names",
    "rules_from_dict",
]
