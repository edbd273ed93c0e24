"""`analyze`: the exact return of a game's main bet and of each of its side bets."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack, cast, overload

from housepoker.analysis.exact.counting import counter_of
from housepoker.analysis.exact.line_counts import line_counts
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.exact.side_bets import (
    SideBetList,
    SideBetReturns,
    analyze_side_bet,
    as_simulated,
    usual_stake,
)
from housepoker.analysis.protection.leak import read_leak, refuse_with_leak
from housepoker.analysis.protection.result import Protection
from housepoker.analysis.result import Progress, held_full, jsonable
from housepoker.analysis.scenario import Game, Scenario, StrategyName, read_scenario
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.games.meter import read_meter
from housepoker.games.side_bets import SideBet
from housepoker.money import Amount, parse_amount, to_decimal
from housepoker.rules.schema import PROGRESSIVE

if TYPE_CHECKING:
    from housepoker.analysis.exact.chart import StrategyChart
    from housepoker.analysis.exact.progressive import ProgressiveReturns

_RELEASED_BETS = ("jackpot", "bonus", "fortune", "insurance")
"""These have attributes and JSON keys of their own, beside `side_bets`."""
_MAIN_BET = ("ante", "main")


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
    side_bets: SideBetList = field(default_factory=SideBetList, repr=False)
    play: Scenario[Any] = field(repr=False)
    threads: int | None = field(default=None, repr=False, compare=False)

    @property
    def jackpot(self) -> "ProgressiveReturns | None":
        """The side bet that has a meter."""
        found = next((each for each in self.side_bets if each.bet.rules.meter), None)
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
            f"Of all money wagered, by the {self.strategy} strategy, at a stake of {self.ante:,}."
        )
        found = [WagerReturn("ante", "Main bet", self.return_to_player, assumes)]
        for own in self.side_bets:
            bet, returned = own.bet, own.return_to_player
            if self.jackpot and own is self.jackpot:
                returned = self.jackpot.long_run.return_to_player
                assumes = "In the long run, over the whole life of the meter."
            elif own.envy:
                assumes = "Before envy prizes."
            elif bet.fold_forfeits or "loser" in bet.matcher.reads:
                assumes = f"By the {self.strategy} strategy."
            else:
                assumes = "However the hand is played."
            if own.standard_error is not None:
                assumes += f" Simulated, with a standard error of {own.standard_error:.2%}."
            found.append(WagerReturn(bet.name, bet.title, returned, assumes))
        return found

    def __repr__(self) -> str:
        return f"<Analysis of {self.game}, {self.strategy}: house edge {self.house_edge:.4%}>"

    def __str__(self) -> str:
        return "\n\n".join((super().__str__(), *self.notes))

    def to_dict(self) -> dict[str, Any]:
        document = dict.fromkeys(("game", "strategy", "ante", "banker")) | super().to_dict()
        released = {key: jsonable(getattr(self, key)) for key in _RELEASED_BETS}
        return document | released | {"side_bets": self.side_bets.to_dict()}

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


class _Options(TypedDict, total=False):
    ante: Amount | None
    banker: bool
    meter: Amount | None
    side_bet: Amount | None
    other_seats: int | None
    threads: int | None
    progress: Progress | None


class _LeakOptions(_Options, total=False):
    wager: str | None
    exposed: int | None
    exposed_board: int | None
    shared: int | None
    box: int | None
    error: float | str | None
    seed: int | str | None


@overload
def analyze(
    game: Game, strategy: StrategyName = None, *, wager: None = None, **options: Unpack[_Options]
) -> Analysis: ...
@overload
def analyze(
    game: Game, strategy: StrategyName = None, *, wager: str | None, **options: Unpack[_Options]
) -> Analysis | SideBetReturns: ...
@overload
def analyze(
    game: Game, strategy: StrategyName = None, **options: Unpack[_LeakOptions]
) -> Analysis | SideBetReturns | Protection: ...
def analyze(
    game: Game,
    strategy: StrategyName = None,
    *,
    wager: str | None = None,
    ante: Amount | None = None,
    banker: bool = False,
    meter: Amount | None = None,
    side_bet: Amount | None = None,
    other_seats: int | None = None,
    exposed: int | None = None,
    exposed_board: int | None = None,
    shared: int | None = None,
    box: int | None = None,
    error: float | str | None = None,
    seed: int | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Analysis | SideBetReturns | Protection:
    """Count every deal of a game, and price it; or with `wager`, of that one bet.

    `strategy` is the game's usual one unless given, and `ante` the table minimum. `meter` is the
    jackpot's, at the showdown (default: its seed). `side_bet` is the stake on side bets with a pay
    table, and `other_seats` the players whose hands can earn envy (default: a full table).

    With so many of the dealer's hidden cards `exposed`, of the board's last (`exposed_board`), or
    other hands `shared`, the result is a `Protection`. If that cannot be counted, it is sampled
    from a `seed` (default: 1) until its standard `error` is small enough (default: 0.05%). So it is
    for a later `box`, which is played with the earlier ones seen.
    """
    scenario = read_scenario(game, strategy, ante, banker)
    side_wager = None if str(wager).lower() in _MAIN_BET else wager
    if (leak := read_leak(scenario.rules, exposed, exposed_board, shared, box)) is not None:
        from housepoker.analysis.protection.run import analyze_leak, best_play

        refuse_with_leak(wager=side_wager, meter=meter, side_bet=side_bet, other_seats=other_seats)
        return analyze_leak(best_play(scenario, strategy), leak, error, seed, threads, progress)
    if error is not None or seed is not None:
        option = "--seed" if error is None else "--error"
        raise InputError(
            f"{option} has no use without --exposed, --exposed-board, --shared or --box"
        )
    check_progress(progress)
    rules, workers = scenario.rules, thread_count(threads)
    bets, layout = scenario.family.side_bets, scenario.family.layout
    if wager is not None:
        bets = () if side_wager is None else (scenario.family.side_bet(side_wager),)
    where = rules.name if wager is None else f"{rules.name}, counting only {wager},"
    if meter is not None and not any(bet.rules.meter for bet in bets):
        raise InputError(f"{where} has no jackpot, so it has no meter")
    if other_seats is not None and not any(bet.envy_cents for bet in bets):
        raise InputError(f"{where} has no bet that pays envy")
    if side_bet is not None and all(bet.name == PROGRESSIVE for bet in bets):
        raise InputError(f"{where} has no side bet whose stake can be chosen")
    stake = None if side_bet is None else parse_amount(side_bet, "the side bet")
    cents = read_meter(rules, meter)
    others = rules.seats - 1
    if other_seats is not None:
        hands = (layout.deck_size - layout.dealer_cards - layout.board_cards) // layout.hand_cards
        others = whole_number(other_seats, "other seats", 0, hands - 1)

    larger = f"Envy is for a table of {others + 1} seats; the rule file has {rules.seats}."
    notes = [larger] if others >= rules.seats else []

    @cache
    def main() -> Analysis:
        counter = counter_of(scenario, workers, progress)
        return Analysis.of(
            scenario.outcomes,
            counter.outcomes(),
            scenario.ante_cents,
            game=rules.name,
            strategy=scenario.strategy,
            ante=to_decimal(scenario.ante_cents),
            banker=scenario.banker,
            notes=(*scenario.notes(), *counter.notes()),
            play=scenario,
            threads=workers,
        )

    def side(bet: SideBet, progress: Progress | None) -> SideBetReturns:
        counts = line_counts(scenario, bet, workers, progress)
        staked = stake if stake and bet.name != PROGRESSIVE else usual_stake(bet)
        returns = analyze_side_bet(bet, counts, staked, others, cents)
        if counts.forfeited:
            what = "jackpot" if bet.rules.meter else f"{bet.title} bet"
            notes.append(f"The strategy ignores the {what}, and folds some hands that win it.")
        if bet.rules.meter:
            from housepoker.analysis.exact.progressive import with_meter

            returns = with_meter(returns, main(), cents)
        return returns if counts.exact else as_simulated(returns)

    if wager is not None and bets:
        alone = side(bets[0], progress)
        return replace(alone, notes=(*alone.notes, *notes))
    whole, sides = main(), SideBetList(side(bet, held_full(progress)) for bet in bets)
    return replace(whole, side_bets=sides, notes=(*whole.notes, *notes))


def analyze_main_bet(
    scenario: Scenario[Any], threads: int | None, progress: Progress | None
) -> Returns:
    counts = counter_of(scenario, threads, progress).outcomes()
    return Returns.of(scenario.outcomes, counts, scenario.ante_cents)
