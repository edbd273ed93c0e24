"""`analyze`: the exact return of a game's main bet and of each of its side bets."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from housepoker.analysis.exact.counting import counter_of
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.exact.side_bets import SideBetReturns, analyze_side_bet
from housepoker.analysis.result import Progress, jsonable
from housepoker.analysis.scenario import Game, Scenario, StrategyName, read_scenario
from housepoker.checks import whole_number
from housepoker.errors import InputError
from housepoker.games.meter import read_meter
from housepoker.money import Amount, parse_amount, to_decimal
from housepoker.rules.schema import PROGRESSIVE

if TYPE_CHECKING:
    from housepoker.analysis.exact.chart import StrategyChart
    from housepoker.analysis.exact.progressive import ProgressiveReturns


class WagerReturn(NamedTuple):
    wager: str
    label: str
    return_to_player: float
    assumes: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Analysis(Returns):
    """A game over every deal. The figures are the main bet's; a side bet has its own."""

    game: str
    strategy: str
    ante: Decimal
    banker: bool
    notes: tuple[str, ...] = ()
    """What a reader should know of how these figures apply."""
    side_bets: tuple[SideBetReturns, ...] = field(default=(), repr=False)
    play: Scenario[Any] = field(repr=False)
    threads: int | None = field(default=None, repr=False, compare=False)

    @property
    def jackpot(self) -> "ProgressiveReturns | None":
        """The side bet that has a meter."""
        found = next((bet for bet in self.side_bets if hasattr(bet, "long_run")), None)
        return cast("ProgressiveReturns | None", found)

    @property
    def bonus(self) -> SideBetReturns | None:
        return self.side_bet("bonus")

    @property
    def fortune(self) -> SideBetReturns | None:
        return self.side_bet("fortune")

    @property
    def insurance(self) -> SideBetReturns | None:
        return self.side_bet("insurance")

    def side_bet(self, name: str) -> SideBetReturns | None:
        return next((bet for bet in self.side_bets if bet.name == name), None)

    @cached_property
    def chart(self) -> "StrategyChart | None":
        """The strategy as a chart, if the game has one."""
        counter = counter_of(self.play, self.threads)
        return counter.chart() if counter.has_chart else None

    def wager_returns(self) -> list[WagerReturn]:
        """Each wager's return to player, and what it assumes."""
        assumes = (
            f"Of all money wagered, by the strategy {self.strategy}, at a stake of {self.ante:,}."
        )
        found = [WagerReturn("ante", "Main bet", self.return_to_player, assumes)]
        for bet in self.side_bets:
            wager, returned = bet.name, bet.return_to_player
            assumes = "Before envy prizes." if bet.envy else "However the hand is played."
            if self.jackpot and bet is self.jackpot:
                wager = self.play.family.side_bet(wager).name
                returned = self.jackpot.long_run.return_to_player
                assumes = "In the long run, over the whole life of the meter."
            found.append(WagerReturn(wager, bet.title, returned, assumes))
        return found

    def __repr__(self) -> str:
        return f"<Analysis of {self.game}, {self.strategy}: house edge {self.house_edge:.4%}>"

    def __str__(self) -> str:
        return "\n\n".join((super().__str__(), *self.notes))

    def to_dict(self) -> dict[str, Any]:
        document = dict.fromkeys(("game", "strategy", "ante", "banker")) | super().to_dict()
        document |= dict.fromkeys(("jackpot", "bonus", "fortune", "insurance"))
        return document | {bet.name: jsonable(bet) for bet in self.side_bets}

    def summary(self) -> list[tuple[str, str]]:
        return [*self.play.terms(), *super().summary()]

    def _repr_html_(self) -> str:
        from html import escape

        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        sides = "".join(
            f"<details><summary>{escape(bet.title)}</summary>{bet._repr_html_()}</details>"
            for bet in self.side_bets
        )
        return super()._repr_html_() + notes + sides


def analyze(
    game: Game,
    strategy: StrategyName = None,
    *,
    ante: Amount | None = None,
    banker: bool = False,
    meter: Amount | None = None,
    side_bet: Amount | None = None,
    other_seats: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Count every deal of a game, and price it.

    `strategy` is the game's usual one unless given, and `ante` the table minimum. `meter` is the
    jackpot's, at the showdown (default: its seed). `side_bet` is the stake on side bets with a pay
    table, and `other_seats` the players whose hands can earn envy (default: a full table).
    """
    scenario = read_scenario(game, strategy, ante, banker)
    rules, counter = scenario.rules, counter_of(scenario, threads, progress)
    bets, layout = scenario.family.side_bets, scenario.family.layout
    for value, offered, what in (
        (meter, rules.meter, "jackpot, so it has no meter"),
        (other_seats, any(bet.envy_cents for bet in bets), "bet that pays envy"),
        (
            side_bet,
            any(bet.name != PROGRESSIVE for bet in bets),
            "side bet whose stake can be chosen",
        ),
    ):
        if value is not None and not offered:
            raise InputError(f"{rules.name} has no {what}")
    stake = None if side_bet is None else parse_amount(side_bet, "the side bet")
    cents = read_meter(rules, meter)
    others = rules.seats - 1
    if other_seats is not None:
        hands = (layout.deck_size - layout.dealer_cards - layout.board_cards) // layout.hand_cards
        others = whole_number(other_seats, "other seats", 0, hands - 1)

    notes = [*scenario.notes(), *counter.notes()]
    if others >= rules.seats:
        notes.append(f"Envy is for a table of {others + 1} seats; the rule file has {rules.seats}.")
    main = Analysis.of(
        scenario.outcomes,
        counter.outcomes(),
        scenario.ante_cents,
        game=rules.name,
        strategy=scenario.strategy,
        ante=to_decimal(scenario.ante_cents),
        banker=scenario.banker,
        notes=tuple(notes),
        play=scenario,
        threads=counter.threads,
    )
    sides = []
    for bet in bets:
        chosen = None if bet.name == PROGRESSIVE else stake
        sides.append(analyze_side_bet(bet, counter.holdings(bet.name), chosen, others))
        if bet.rules.meter:
            from housepoker.analysis.exact.progressive import analyze_progressive

            sides[-1] = analyze_progressive(bet, sides[-1], main, cents)
    return replace(main, side_bets=tuple(sides))


def analyze_main_bet(
    scenario: Scenario[Any], threads: int | None, progress: Progress | None
) -> Returns:
    counts = counter_of(scenario, threads, progress).outcomes()
    return Returns.of(scenario.outcomes, counts, scenario.ante_cents)
