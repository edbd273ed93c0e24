"""A fast, exact engine for house-banked poker.

Cards and hands load with the package. The rest loads on first use, so that importing is quick.
"""

from typing import TYPE_CHECKING

from housepoker import forking as forking
from housepoker._core import BLOCK_ROUNDS, FRONTS, SIMD, Setting, __version__, settings
from housepoker.cards import DECK, JOKER, PAI_GOW_DECK, Card, format_cards, parse_cards
from housepoker.errors import (
    CardError,
    FoulError,
    HousePokerError,
    InputError,
    InputTypeError,
    MissingExtraError,
    MoneyError,
    RulesError,
)
from housepoker.hands import CATEGORIES, HandValue, Ranking, evaluate
from housepoker.lazy import exports

_LAZY = {
    "analysis.check": ["RulesCheck", "check_rules"],
    "analysis.advice": ["Advice", "advise"],
    "families.pai_gow.advice": ["PaiGowOption"],
    "families.streets.advice": ["StreetsOption"],
    "families.stud.advice": ["StudOption"],
    "families.pai_gow.way_costs": [
        "WayAudit",
        "WayComparison",
        "audit_house_way",
        "compare_house_ways",
    ],
    "families.pai_gow.improvement": ["WayImprovement", "improve_house_way"],
    "families.pai_gow.ways.card": ["house_way_card"],
    "analysis.strategy.run": ["PlainStrategy", "strategy"],
    "analysis.bankroll.session": ["Session", "bankroll"],
    "analysis.design": ["Design", "DesignedTable", "design"],
    "analysis.exact.analysis": ["Analysis", "analyze"],
    "analysis.protection.many": ["MoveValues", "advise_many"],
    "analysis.protection.result": ["Protection"],
    "analysis.protection.threats": ["Threats", "threats"],
    "analysis.report": ["report"],
    "analysis.scoring": ["Mistake", "Score", "score_strategy"],
    "families.stud.scoring": ["EXCHANGE", "FOLD", "RAISE"],
    "analysis.simulation": [
        "CheckpointError",
        "ClusterError",
        "Simulation",
        "SimulationInterrupted",
        "deal",
        "simulate",
    ],
    "analysis.sweep": ["Sweep", "SweepPoint", "sweep"],
    "arrays": ["categories_of", "evaluate_many", "to_array"],
    "families.pai_gow.arrays": ["foul_many", "house_way_many", "settings_many"],
    "rules": ["house_way_names", "load_house_way", "load_rules", "preset_names"],
    "families.pai_gow.setting": ["house_way"],
    "table": ["Meter", "RoundHistory", "Ruling", "Table", "settle"],
}

if TYPE_CHECKING:
    from housepoker.analysis.advice import Advice, advise
    from housepoker.analysis.bankroll.session import Session, bankroll
    from housepoker.analysis.check import RulesCheck, check_rules
    from housepoker.analysis.design import Design, DesignedTable, design
    from housepoker.analysis.exact.analysis import Analysis, analyze
    from housepoker.analysis.protection.many import MoveValues, advise_many
    from housepoker.analysis.protection.result import Protection
    from housepoker.analysis.protection.threats import Threats, threats
    from housepoker.analysis.report import report
    from housepoker.analysis.scoring import Mistake, Score, score_strategy
    from housepoker.analysis.simulation import (
        CheckpointError,
        ClusterError,
        Simulation,
        SimulationInterrupted,
        deal,
        simulate,
    )
    from housepoker.analysis.strategy.run import PlainStrategy, strategy
    from housepoker.analysis.sweep import Sweep, SweepPoint, sweep
    from housepoker.arrays import categories_of, evaluate_many, to_array
    from housepoker.families.pai_gow.advice import PaiGowOption
    from housepoker.families.pai_gow.arrays import foul_many, house_way_many, settings_many
    from housepoker.families.pai_gow.improvement import WayImprovement, improve_house_way
    from housepoker.families.pai_gow.setting import house_way
    from housepoker.families.pai_gow.way_costs import (
        WayAudit,
        WayComparison,
        audit_house_way,
        compare_house_ways,
    )
    from housepoker.families.pai_gow.ways.card import house_way_card
    from housepoker.families.streets.advice import StreetsOption
    from housepoker.families.stud.advice import StudOption
    from housepoker.families.stud.scoring import EXCHANGE, FOLD, RAISE
    from housepoker.rules import house_way_names, load_house_way, load_rules, preset_names
    from housepoker.table import Meter, RoundHistory, Ruling, Table, settle
else:
    __getattr__ = exports(__name__, _LAZY)

    def __dir__() -> list[str]:
        return sorted(__all__)


__all__ = [
    "BLOCK_ROUNDS",
    "CATEGORIES",
    "DECK",
    "EXCHANGE",
    "FOLD",
    "FRONTS",
    "JOKER",
    "PAI_GOW_DECK",
    "RAISE",
    "SIMD",
    "Advice",
    "Analysis",
    "Card",
    "CardError",
    "CheckpointError",
    "ClusterError",
    "Design",
    "DesignedTable",
    "FoulError",
    "HandValue",
    "HousePokerError",
    "InputError",
    "InputTypeError",
    "Meter",
    "MissingExtraError",
    "Mistake",
    "MoneyError",
    "MoveValues",
    "PaiGowOption",
    "PlainStrategy",
    "Protection",
    "Ranking",
    "RoundHistory",
    "RulesCheck",
    "RulesError",
    "Ruling",
    "Score",
    "Session",
    "Setting",
    "Simulation",
    "SimulationInterrupted",
    "StreetsOption",
    "StudOption",
    "Sweep",
    "SweepPoint",
    "Table",
    "Threats",
    "WayAudit",
    "WayComparison",
    "WayImprovement",
    "__version__",
    "advise",
    "advise_many",
    "analyze",
    "audit_house_way",
    "bankroll",
    "categories_of",
    "check_rules",
    "compare_house_ways",
    "deal",
    "design",
    "evaluate",
    "evaluate_many",
    "format_cards",
    "foul_many",
    "house_way",
    "house_way_card",
    "house_way_many",
    "house_way_names",
    "improve_house_way",
    "load_house_way",
    "load_rules",
    "parse_cards",
    "preset_names",
    "report",
    "score_strategy",
    "settings",
    "settings_many",
    "settle",
    "simulate",
    "strategy",
    "sweep",
    "threats",
    "to_array",
]
