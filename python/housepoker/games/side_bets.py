"""A side bet in its game: which lines fit the cards, and what that pays."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from housepoker._core import Matcher, Ranking
from housepoker.games.layout import Layout
from housepoker.games.meter import Claim
from housepoker.games.names import sentence, spoken
from housepoker.games.results import WagerResult, lost
from housepoker.money import display_amount
from housepoker.rules.conditions import CATEGORIES
from housepoker.rules.paytable import Paytable
from housepoker.rules.prices import Price, pays, winnings
from housepoker.rules.schema import Rules
from housepoker.rules.sections import amount
from housepoker.rules.side_bet_words import cards_of, prize_of, title_of
from housepoker.rules.values import NUMBERS


class SideBet:
    """One of `Rules.all_side_bets`. Lines go by their names, which are each bet's own."""

    def __init__(self, name: str, rules: Rules, layout: Layout) -> None:
        self.name, self._ranking, self._layout = name, rules.ranking, layout
        self.rules = bet = rules.all_side_bets[name]
        self.title, self.limits, self.lines = title_of(name, bet), bet.limits, bet.lines
        self.fold_forfeits, self.envy_threshold_cents = bet.fold_forfeits, bet.envy_threshold_cents
        lines = bet.lines.items()
        self.paytable = Paytable({key: line.pays for key, line in lines if line.pays is not None})
        """The lines that pay odds."""
        self.envy_cents = Paytable({key: line.envy_cents for key, line in lines if line.envy_cents})
        """A prize for each other seat that holds one of these lines, whatever that seat bet."""

    @cached_property
    def matcher(self) -> Matcher:
        """From cards to the lines that fit, one bit for each."""
        return Matcher(
            [self._ranked(line.patterns()) for line in self.lines.values()],
            self.rules.cards,
            self._ranking_called(self.rules.ranking),
            game_ranking=self._ranking,
            player=self._layout.hand_cards,
            dealer=self._layout.dealer_cards,
            board=self._layout.board_cards,
            upcards=self._layout.dealer_shows,
        )

    def _ranking_called(self, name: str | None) -> str | Ranking | None:
        if name != "five-card":
            return name
        return self._ranking if self._ranking.size == 5 else "standard"

    def _ranked(self, conditions: dict[str, Any]) -> dict[str, Any]:
        """With each ranking as the matcher knows it."""
        parts = {key: self._ranked(conditions[key]) for key in {"player", "dealer"} & {*conditions}}
        return conditions | parts | {"ranking": self._ranking_called(conditions.get("ranking"))}

    def names(self, mask: int) -> list[str]:
        """The lines whose bits are set."""
        return [line for bit, line in enumerate(self.lines) if mask >> bit & 1]

    def caption(self, line: str) -> str:
        """A line's name on the cloth."""
        return title_of(line, self.lines[line])

    def label(self, line: str) -> str:
        """A line's name where there is room."""
        return self.lines[line].description or self.caption(line)

    def pays(self, line: str, *, envy: bool = False) -> str:
        """A line's prize in words."""
        cents = envy and self.envy_cents.get(line)
        share = self.lines[line].share
        prize = f"{float(share * 100):g}% of the meter" if share else prize_of(self.lines[line])
        return prize + (f", envy {amount(cents)}" if cents else "")

    def spoken(self, line: str) -> str:
        """A line's name as it stands in a sentence."""
        return self._hand(line) or f'"{self.label(line)}"'

    def claim(self, line: str | None) -> Claim | None:
        """What a win on this line asks of the bet's meter. Odds are the house's affair."""
        if line is None or line in self.paytable or not self.rules.meter:
            return None
        return Claim(self.lines[line].share or 0, self.lines[line].prize_cents or 0)

    def best(self, lines: Collection[str], stake_cents: int) -> str | None:
        """Of the lines that fit, the one that pays most before rounding; of equals, the first."""

        def worth(name: str) -> tuple[Fraction | int, Price]:
            line = self.lines[name]
            gain = (line.prize_cents or 0) - stake_cents
            return line.share or 0, gain if line.pays is None else line.pays * stake_cents

        paying = (name for name, line in self.lines.items() if name in lines and line.has_prize)
        return max(paying, key=worth, default=None)

    def net_cents(self, line: str | None, stake_cents: int) -> int:
        """The gain on a line, or on none. A share of the meter comes on top."""
        if line and line in self.paytable:
            return winnings(stake_cents, self.paytable[line])
        return ((line and self.lines[line].prize_cents) or 0) - stake_cents

    def earns_envy(self, stake_cents: int) -> bool:
        return bool(self.envy_cents) and stake_cents >= self.envy_threshold_cents

    def settle(
        self,
        stake_cents: int,
        lines: Collection[str],
        envied: Iterable[Collection[str]] = (),
        folded: bool = False,
    ) -> list[WagerResult]:
        """`lines` are those that fit for this hand, and `envied` those for each other seat's."""
        if folded and self.fold_forfeits:
            which = "the progressive" if self.rules.meter else "this"
            return [lost(self.name, stake_cents, f"A fold gives up {which} bet.")]
        if line := self.best(lines, stake_cents):
            outcome = "push" if self.paytable.get(line) == 0 else "win"
            net = self.net_cents(line, stake_cents)
            results = [WagerResult(self.name, outcome, stake_cents, net, self._why(line), line)]
        else:
            results = [lost(self.name, stake_cents, self._why_not())]
        for theirs in envied if self.earns_envy(stake_cents) else ():
            if line := best_line(self.envy_cents, theirs):
                prize, hand = self.envy_cents[line], self.spoken(line)
                reason = f"Envy pays {display_amount(prize)}: another seat has {hand}."
                results.append(WagerResult("envy", "win", 0, prize, reason, line))
        return results

    def _why(self, line: str) -> str:
        price, subject, hand = self.paytable.get(line), self._subject, self._hand(line)
        verb = f"pays {self.pays(line)} in place of the stake" if price is None else pays(price)
        if subject and hand:
            return sentence(f"{subject} make {hand}, which {verb}")
        return f'The line "{self.label(line)}" fits, and {verb}.'

    def _why_not(self) -> str:
        if not (subject := self._subject):
            return "No line of the bet fits."
        if self.rules.meter:
            return sentence(f"{subject.replace('the first ', 'the ')} win no progressive prize")
        return sentence(f"{subject} make no line of the pay table")

    def _hand(self, line: str) -> str | None:
        """The line as it stands in a sentence, if it is named after a hand."""
        label = self.label(line)
        is_hand = line in CATEGORIES or line.endswith("_high") or self.lines[line].description
        return spoken(label[0].lower() + label[1:]) if is_hand else None

    @cached_property
    def _subject(self) -> str | None:
        """The cards that all the lines are on, if they are several and the same."""
        read = {cards for line in self.lines.values() for _, cards, _ in self.rules.clauses(line)}
        if read == {("player",)} and (count := self._layout.hand_cards) > 1:
            return f"the {'first ' * bool(self._layout.draws)}{NUMBERS[count]} cards"
        if len(read) == 1 and (len(cards := read.pop()) > 1 or cards_of(cards).endswith("cards")):
            return cards_of(cards)
        return None


def best_line(paytable: Mapping[str, Price], held: Iterable[str]) -> str | None:
    """The line that pays most of those held; of equals, the first in the table."""
    lines = set(held)
    return max((line for line in paytable if line in lines), key=paytable.__getitem__, default=None)
