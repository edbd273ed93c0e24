"""`analyze`: the exact return of a game's main bet and of each of its side bets."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from html import escape
from math import comb
from typing import Any

from housepoker import _core
from housepoker.analysis import side_bets
from housepoker.analysis.exact import main_bet
from housepoker.analysis.exact.chart import StrategyChart, strategy_chart
from housepoker.analysis.exact.returns import Figures, Returns, figures
from housepoker.analysis.jackpot import JackpotBet, analyze_jackpot
from housepoker.analysis.play import Game, Play, StrategyName
from housepoker.analysis.result import Progress
from housepoker.analysis.side_bets import MAX_OTHER_SEATS, FortuneBet, SideBet
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.money import Amount, parse_amount, to_decimal
from housepoker.rules import PaiGowRules, StudRules
from housepoker.rules.values import write_rate

FIVE_CARD_HANDS = comb(52, 5)


@dataclass(frozen=True, kw_only=True, repr=False)
class Analysis(Returns):
    """A game over every deal. The figures are the main bet's; a side bet has its own."""

    game: str
    strategy: str
    ante: Decimal
    banker: bool
    jackpot: JackpotBet | None = None
    bonus: SideBet | None = None
    fortune: FortuneBet | None = None
    insurance: SideBet | None = None
    notes: tuple[str, ...] = ()
    """What a reader should know of how these figures apply."""
    chart: StrategyChart | None = field(default=None, repr=False)
    """Stud: the strategy that was counted."""
    play: Play = field(repr=False)

    @property
    def side_bets(self) -> tuple[SideBet, ...]:
        """Those that the game has."""
        return tuple(filter(None, (self.jackpot, self.bonus, self.fortune, self.insurance)))

    def __repr__(self) -> str:
        return f"<Analysis of {self.game}, {self.strategy}: house edge {self.house_edge:.4%}>"

    def to_dict(self) -> dict[str, Any]:
        return dict.fromkeys(("game", "strategy", "ante", "banker")) | super().to_dict()

    def summary(self) -> list[tuple[str, str]]:
        return [*terms(self.play), *super().summary()]

    def _repr_html_(self) -> str:
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        sides = "".join(
            f"<details><summary>{bet.name.capitalize()} bet</summary>{bet._repr_html_()}</details>"
            for bet in self.side_bets
        )
        return super()._repr_html_() + notes + sides


def terms(play: Play) -> list[tuple[str, str]]:
    """What was asked, as labels and text."""
    rules, ante = play.rules, f"{to_decimal(play.ante_cents):,}"
    if isinstance(rules, StudRules):
        return [("Game", rules.title), ("Strategy", play.strategy), ("Ante", ante)]
    return [
        ("Game", rules.title),
        ("Strategy", f"{play.strategy}, as banker" if play.banker else play.strategy),
        ("Dealer's way", rules.house_way.name),
        ("Stake", ante),
    ]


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

    `strategy` is ``optimal`` for stud and ``house-way`` for Pai Gow unless given, and `ante` the
    table minimum. `meter` is the jackpot's, at the showdown (default: its seed). `side_bet` is the
    stake on side bets with a pay table, and `other_seats` the players whose hands can earn envy
    (default: a full table).

    >>> f"{analyze('caribbean-stud').house_edge:.3%}"
    '5.224%'
    """
    play = Play.resolve(game, strategy, ante, banker)
    rules, workers = play.rules, checked_work(threads, progress)
    stud = rules if isinstance(rules, StudRules) else None
    pai_gow = rules if isinstance(rules, PaiGowRules) else None
    for value, offered, what in (
        (meter, stud and stud.jackpot, "jackpot, so it has no meter"),
        (other_seats, pai_gow and pai_gow.fortune, "Fortune bet, so other seats earn no envy"),
        (
            side_bet,
            (stud and stud.bonus) or (pai_gow and (pai_gow.fortune or pai_gow.insurance)),
            "side bet whose stake can be chosen",
        ),
    ):
        if value is not None and not offered:
            raise InputError(f"{rules.name} has no {what}")
    stake = None if side_bet is None else parse_amount(side_bet, "the side bet")
    if isinstance(rules, StudRules):
        cents = None if meter is None else parse_amount(meter, "the meter", allow_zero=True)
        return _stud(play, rules, main_bet.tally_stud(play, workers, progress), stake, cents)
    seats = rules.seats - 1 if other_seats is None else other_seats
    seats = whole_number(seats, "other seats", 0, MAX_OTHER_SEATS)
    return _pai_gow(play, rules, main_bet.count_pai_gow(play, workers, progress), stake, seats)


def analyze_main_bet(play: Play, threads: int, progress: Progress | None) -> Returns:
    """The main bet alone."""
    if isinstance(play.rules, StudRules):
        lines = main_bet.price_stud(play, main_bet.tally_stud(play, threads, progress))
    else:
        lines = main_bet.price_pai_gow(play, main_bet.count_pai_gow(play, threads, progress))
    return Returns(**figures(lines, play.ante_cents))


def checked_work(threads: int | None, progress: Progress | None) -> int:
    """The threads to count on."""
    check_progress(progress)
    return thread_count(threads)


def _main(play: Play, main: Figures) -> Analysis:
    return Analysis(
        game=play.rules.name,
        strategy=play.strategy,
        ante=to_decimal(play.ante_cents),
        banker=play.banker,
        play=play,
        **main,
    )


def _stud(
    play: Play, rules: StudRules, tally: _core.StudTally, stake: int | None, meter: int | None
) -> Analysis:
    result = _main(play, figures(main_bet.price_stud(play, tally), play.ante_cents))
    deals_per_hand = tally.deals // FIVE_CARD_HANDS
    plays = {str(category): counts for category, counts in tally.first_hands.items()}
    hands = {category: sum(counts) // deals_per_hand for category, counts in plays.items()}
    notes = []
    if rules.exchange and not play.optimal:
        notes.append(f"The {play.strategy} strategy never buys a card.")
    if rules.boxes > 1:
        notes.append("The figures are for one box, with no other box's cards seen.")
    if rules.max_payout_cents in play.nets.values():
        notes.append("At this ante the cap limits what the best hands win.")
    if rules.bonus:
        result = replace(result, bonus=side_bets.analyze_bonus(rules.bonus, hands, stake))
    if jackpot := rules.jackpot:
        claims, total = hands, FIVE_CARD_HANDS
        paying = [plays[line] for line in (*jackpot.meter_shares, *jackpot.fixed_prizes)]
        if jackpot.fold_forfeits and any(folded for folded, _, _ in paying):
            claims = {category: sum(counts[1:]) for category, counts in plays.items()}
            total = tally.deals
            notes.append("The strategy ignores the jackpot, and folds some hands that win it.")
        if jackpot.fold_forfeits and any(exchanged for _, _, exchanged in paying):
            notes.append("A jackpot hand that buys a card is taken to keep its prize by raising.")
        result = replace(result, jackpot=analyze_jackpot(jackpot, claims, total, result, meter))
    return replace(result, notes=tuple(notes), chart=strategy_chart(tally))


def _pai_gow(
    play: Play, rules: PaiGowRules, counts: tuple[int, int, int], stake: int | None, others: int
) -> Analysis:
    notes = []
    if play.banker:
        notes.append("The player banks against the dealer alone.")
    if (charged := play.rounded_commission) is not None:
        notes.append(
            f"At this stake, rounding makes the commission {float(100 * charged):.4g}%, "
            f"not {write_rate(rules.commission)}."
        )
    if rules.dealer_face_up and not play.optimal:
        notes.append("A house way takes no notice of the dealer's open cards; optimal play does.")
    return replace(
        _main(play, figures(main_bet.price_pai_gow(play, counts), play.ante_cents)),
        fortune=side_bets.analyze_fortune(rules.fortune, stake, others) if rules.fortune else None,
        insurance=side_bets.analyze_insurance(rules.insurance, stake) if rules.insurance else None,
        notes=tuple(notes),
    )
