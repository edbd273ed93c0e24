"""Best play at stud with more cards known than the rules show."""

from housepoker.analysis.protection.protector import Protector
from housepoker.families.stud.protection.one_card import OneCard
from housepoker.families.stud.protection.several_cards import SeveralCards
from housepoker.families.stud.scenario import StudScenario


def protector(scenario: StudScenario, threads: int) -> Protector[StudScenario]:
    return (SeveralCards if scenario.most_draws > 1 else OneCard)(scenario, threads)


PROTECTION = protector
