"""The exact value of each legal setting of a hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from housepoker.analysis.advice import Advice, Advisor
from housepoker.cards import Card, format_cards, parse_cards
from housepoker.families.pai_gow.actions import SetHand
from housepoker.families.pai_gow.best_play import rank_settings
from housepoker.families.pai_gow.rules import PaiGowRules
from housepoker.families.pai_gow.settle import set_cards
from housepoker.games.actions import Decision
from housepoker.games.knowledge import Knowledge


@dataclass(frozen=True, slots=True)
class PaiGowOption:
    """A legal setting, and its record in counts of the hands that the dealer could hold."""

    front: tuple[Card, ...]
    back: tuple[Card, ...]
    ev: float
    """The expected net, as a fraction of the stake."""
    ev_exact: Fraction
    wins: int
    pushes: int
    losses: int
    house_way: bool
    front_name: str
    back_name: str

    @property
    def decision(self) -> SetHand:
        return SetHand(tuple(map(str, self.front)))

    @property
    def picked(self) -> tuple[Card, ...]:
        return self.front

    @property
    def tag(self) -> str:
        return "house way" if self.house_way else ""

    @property
    def label(self) -> str:
        return f"{' '.join(card.symbol for card in self.front)} in front"

    @property
    def detail(self) -> str:
        return f"{self.back_name} behind"

    @property
    def columns(self) -> dict[str, Sequence[Card | str]]:
        return {"Front": self.front, "Back": self.back}

    @property
    def chances(self) -> dict[str, float]:
        counts = {"Win": self.wins, "Push": self.pushes, "Loss": self.losses}
        return {name: count / sum(counts.values()) for name, count in counts.items()}

    def row(self) -> dict[str, Any]:
        hands = {"front": format_cards(self.front), "back": format_cards(self.back)}
        keys = ("ev", "wins", "pushes", "losses", "house_way")
        return hands | {key: getattr(self, key) for key in keys}


class PaiGowAdvisor(Advisor[PaiGowRules]):
    def advise(self, known: Knowledge) -> Advice[PaiGowOption]:
        rules, hand, stake = self.rules, parse_cards(known.cards), known.stake_cents
        ranked = rank_settings(rules, hand, known.dealer, known.seen, stake, banker=known.banker)
        hands, options = sum(ranked[0].counts), []
        for setting, (wins, pushes, losses), total, is_way in ranked:
            ev = Fraction(total, hands * stake)
            front, back = setting.front_value, setting.back_value
            option = PaiGowOption(
                *(front.cards, back.cards, float(ev), ev),
                *(wins, pushes, losses),
                *(is_way, str(front), str(back)),
            )
            options.append(option)
        best, by_the_way = options[0], next(option for option in options if option.house_way)
        against = f"{hands:,} dealer hands" if hands > 1 else "the dealer's hand"
        notes = [f"Values are per unit staked, against {against}."]
        if rules.dealer_face_up and not known.dealer:
            notes.append("The dealer's face-up cards were not given (--dealer).")
        cost, rule = float(best.ev_exact - by_the_way.ev_exact), rules.way.set(hand).rule
        given_up = f"{cost:.4%} of the stake" if cost else "nothing"
        return Advice(
            rules.name,
            hand,
            tuple(options),
            house_way_cost=cost,
            house_way_rule=rule,
            unit="bets",
            headline=f"Best: {best.front_name} in front, {best.back_name} behind",
            notes=tuple(notes),
            remarks=(f"The house way gives up {given_up}.", f"Its rule: {rule}"),
        )

    def review(self, known: Knowledge, made: Decision) -> Sequence[PaiGowOption]:
        options = self.advise(known).options
        if not made.picked or not (setting := set_cards(self.rules, known.cards, made.picked)).foul:
            return options
        foul = next(option for option in options if option.house_way)
        if self.rules.foul == "loses":
            hands = foul.wins + foul.pushes + foul.losses
            foul = replace(foul, ev=-1.0, ev_exact=Fraction(-1), wins=0, pushes=0, losses=hands)
        return *options, replace(foul, front=setting.front, back=setting.back, house_way=False)


ADVICE = PaiGowAdvisor
