"""The part of a PAR sheet that is particular to a game of streets."""

from collections.abc import Iterator, Sequence

from housepoker.analysis.exact.returns import ReturnLine
from housepoker.analysis.report.cells import Sheet, won
from housepoker.analysis.report.reporter import Reporter
from housepoker.families.streets import settle
from housepoker.families.streets.rules import ANTE_BONUS
from housepoker.families.streets.scenario import StreetsScenario
from housepoker.families.streets.tree import FOLD


class StreetsReporter(Reporter[StreetsScenario]):
    main_wager = "Main wagers"

    def formulas(self, sheet: Sheet, lines: Sequence[ReturnLine]) -> tuple[str, list[str]]:
        rules = self.scenario.rules
        ante = sheet.amount("Ante", self.scenario.ante_cents)
        cap = sheet.amount("Greatest payout (empty for none)", rules.max_payout_cents)
        main = sheet.odds("Pays, to 1", rules.paytable)
        tables = {ANTE_BONUS: sheet.odds("Ante bonus, in antes", rules.ante_bonus)}
        bonuses = {}
        for name, wager in rules.wagers.items():
            title, own = rules.title_of(name), wager.paytable
            tables[name] = main if own is True else sheet.odds(f"{title} pays, to 1", own)
            bonuses[name] = sheet.odds(f"{title} pays whatever the result, to 1", wager.bonus)

        def net(line: ReturnLine) -> str:
            _, _, verdict, stakes = self.scenario.endings[line.outcome]
            if verdict == FOLD:
                return f"-{sum(antes for _, antes in stakes)}*{ante}"
            staked, terms = {ANTE_BONUS: 1, **dict(stakes)}, []
            for wager, price, hand, _ in settle.prices(rules, verdict):
                cell = (tables[wager] | bonuses.get(wager, {}))[hand] if hand else f"({price})"
                if wager in staked and (hand or price):
                    terms.append(won(f"{staked[wager]}*{ante}", cell))
            # MIN passes over an empty cell.
            return f"MIN({'+'.join(terms) or 0},{cap})"

        return ante, list(map(net, lines))

    def method(self) -> Iterator[str]:
        if self.scenario.optimal:
            yield (
                "The strategy is solved for these prices at this ante, from the last street back "
                "to the first: for all the cards that the player can see, the move with the "
                "greatest expected value. It sees no other player's cards."
            )


REPORT = StreetsReporter
