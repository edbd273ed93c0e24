"""The rules of a game as data: presets, users' rule files, and house ways."""

from typing import TYPE_CHECKING

from housepoker.lazy import exports

if TYPE_CHECKING:
    from housepoker.families.pai_gow.rules import PaiGowRules
    from housepoker.families.pai_gow.side_bets import Fortune, Insurance
    from housepoker.families.pai_gow.ways.loading import (
        compile_house_way,
        house_way_names,
        load_house_way,
    )
    from housepoker.families.pai_gow.ways.schema import HouseWayFile, HouseWayRule
    from housepoker.families.streets.rules import StreetsRules
    from housepoker.families.stud.rules import Bonus, Exchange, StudRules
    from housepoker.rules.description import describe
    from housepoker.rules.limits import Limits
    from housepoker.rules.loading import load_rules, preset_names, rules_from_dict
    from housepoker.rules.model import FORMAT
    from housepoker.rules.paytable import Paytable
    from housepoker.rules.registry import family_names, register_family
    from housepoker.rules.schema import Jackpot, Rules
    from housepoker.rules.sections import PayTableView, Section
else:
    __getattr__ = exports(
        __name__,
        {
            "families.pai_gow.rules": ["PaiGowRules"],
            "families.pai_gow.side_bets": ["Fortune", "Insurance"],
            "families.pai_gow.ways.loading": [
                "compile_house_way",
                "house_way_names",
                "load_house_way",
            ],
            "families.pai_gow.ways.schema": ["HouseWayFile", "HouseWayRule"],
            "families.streets.rules": ["StreetsRules"],
            "families.stud.rules": ["Bonus", "Exchange", "StudRules"],
            "rules.description": ["describe"],
            "rules.limits": ["Limits"],
            "rules.loading": ["load_rules", "preset_names", "rules_from_dict"],
            "rules.model": ["FORMAT"],
            "rules.paytable": ["Paytable"],
            "rules.registry": ["family_names", "register_family"],
            "rules.schema": ["Jackpot", "Rules"],
            "rules.sections": ["PayTableView", "Section"],
        },
    )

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
    "StreetsRules",
    "StudRules",
    "compile_house_way",
    "describe",
    "family_names",
    "house_way_names",
    "load_house_way",
    "load_rules",
    "preset_names",
    "register_family",
    "rules_from_dict",
]
