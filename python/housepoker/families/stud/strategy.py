"""Plain rules for stud."""

from housepoker.analysis.strategy.listing import ListStrategist, Rows
from housepoker.families.stud.scenario import StudScenario


class StudStrategist(ListStrategist[StudScenario]):
    @property
    def usual_rules(self) -> int:
        return 20 if self.scenario.rules.exchange else 6

    def survey(self, played: StudScenario, facts: list[list[str]], *, followed: bool) -> list[Rows]:
        nets, fee = list(played.nets.values()), played.fee_cents or 0
        found = played.by_rules.survey(nets, fee, facts, followed, self.threads)
        return [(count, cells, cents / played.ante_cents) for count, cells, cents in found]


STRATEGY = StudStrategist
