"""Rules that a Pai Gow player can add to the dealer's way."""

from housepoker.analysis.result import Progress
from housepoker.analysis.strategy.run import Found, Strategist, curve_counts
from housepoker.families.pai_gow.guide import PaiGowGuide
from housepoker.families.pai_gow.scenario import PaiGowScenario
from housepoker.families.pai_gow.ways.card import plain_rules
from housepoker.families.pai_gow.ways.description import TERMS
from housepoker.families.pai_gow.ways.loading import compile_house_way
from housepoker.families.pai_gow.ways.schema import MAX_RULES
from housepoker.families.pai_gow.ways.search import TRIED, Choices, better_rules, with_rules


class PaiGowStrategist(Strategist[PaiGowScenario]):
    @property
    def usual_rules(self) -> int:
        return 25

    def find(self, most: int, progress: Progress | None) -> Found:
        scenario, rules = self.scenario, self.scenario.rules
        if rules.dealer_face_up:
            card = PaiGowGuide(rules, None).card
            return Found(None, card.rules, card.sentences)
        way, prices = rules.house_way, (scenario.nets["win"], scenario.nets["loss"])
        choices = scenario.dealer.choices(
            rules.way, TRIED, prices, threads=self.threads, progress=progress
        )
        most = min(most, MAX_RULES - len(way.rules))
        added, gains = better_rules(Choices(*choices), most, scenario.ante_cents, self.threads)
        file = with_rules(
            way,
            added,
            name=f"{way.name[:100]}-player",
            title=f"A player's way against {way.name[:80]}",
            description=f"The first {len(added)} rules improve on the dealer's, which follow.",
        )
        sentences = (
            f"Use the first rule that fits. If none does, set by the dealer's way, {way.name}.",
            *TERMS,
        )
        said = plain_rules(file, compile_house_way(file, rules.ranking), len(added))
        curve = {count: (0, *gains)[count] for count in curve_counts(len(gains))}
        return Found(file, said, sentences, curve, estimated=True)


STRATEGY = PaiGowStrategist
