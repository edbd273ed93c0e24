"""Side bets with a pay table: the stud bonus, and Pai Gow's Fortune, envy and insurance."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from housepoker._core import evaluate
from housepoker.cards import Cards, parse_cards
from housepoker.games.names import rank_name, sentence, spoken_line
from housepoker.games.results import WagerResult, lost
from housepoker.money import display_amount
from housepoker.rules import Bonus, Fortune, Insurance, PaiGowRules

_JOKER, _ACE, _KING, _QUEEN = 52, 12, 11, 10


def side_bet_net(paytable: Mapping[str, int], line: str | None, stake_cents: int) -> int:
    """The net of a side bet whose hand made `line`, in cents."""
    return stake_cents * paytable[line] if line and line in paytable else -stake_cents


def fortune_lines(cards: Cards) -> set[str]:
    """Everything that seven cards hold, however they are set."""
    codes = [card.code for card in parse_cards(cards, count=7)]
    lines: set[str] = set()
    for five in combinations(codes, 5):
        category = evaluate(five, "pai-gow").category
        lines.add(category)
        if category == "royal_flush":
            queen, king = sorted(set(codes).difference(five))
            if queen // 4 == _QUEEN and king == queen + 4 * (_KING - _QUEEN):
                lines.add("royal_match")
    naturals = [code for code in codes if code != _JOKER]
    if len({code % 4 for code in naturals}) == 1:
        ace_high = [code // 4 for code in naturals]
        ace_low = [-1 if rank == _ACE else rank for rank in ace_high]
        if any(max(ranks) - min(ranks) < 7 for ranks in (ace_high, ace_low)):
            lines.add(f"seven_card_straight_flush{'' if len(naturals) == 7 else '_with_joker'}")
    return lines


def best_line(paytable: Mapping[str, int], held: Iterable[str]) -> str | None:
    """The line that pays most of those held; of equals, the first in the table."""
    lines = set(held)
    return max((line for line in paytable if line in lines), key=paytable.__getitem__, default=None)


def insurance_line(cards: Cards) -> str | None:
    """``nine_high`` to ``ace_high``, or `None` if the seven cards make anything better."""
    value = evaluate(parse_cards(cards, count=7), "pai-gow")
    return f"{rank_name(value.ranks[0])}_high" if value.category == "high_card" else None


def settle_bonus(bonus: Bonus, first_cards: Cards, stake_cents: int) -> WagerResult:
    line = evaluate(first_cards).category
    return _settle("bonus", bonus.paytable, line, stake_cents, "the first five cards")


def settle_fortune(fortune: Fortune, cards: Cards, stake_cents: int) -> WagerResult:
    line = best_line(fortune.paytable, fortune_lines(cards))
    return _settle("fortune", fortune.paytable, line, stake_cents, "the seven cards")


def settle_insurance(insurance: Insurance, cards: Cards, stake_cents: int) -> WagerResult:
    line = insurance_line(cards)
    return _settle("insurance", insurance.paytable, line, stake_cents, "the seven cards")


def settle_envy(
    fortune: Fortune, other_hands: Iterable[Cards], stake_cents: int
) -> Sequence[WagerResult]:
    """A fixed prize for each other seat's hand that earns one, whatever that seat bet."""
    if stake_cents < fortune.envy_threshold_cents:
        return ()
    results = []
    for hand in other_hands:
        if line := best_line(fortune.envy_cents, fortune_lines(hand)):
            prize = fortune.envy_cents[line]
            reason = f"Envy pays {display_amount(prize)}: another seat has {spoken_line(line)}."
            results.append(WagerResult("envy", "win", 0, prize, reason, line))
    return results


def settle_pai_gow_sides(
    rules: PaiGowRules,
    cards: Cards,
    stakes_cents: Mapping[str, int],
    other_hands: Iterable[Cards] = (),
) -> list[WagerResult]:
    """The results of whichever Pai Gow side bets are among the stakes."""
    results = []
    if rules.fortune and "fortune" in stakes_cents:
        results.append(settle_fortune(rules.fortune, cards, stakes_cents["fortune"]))
        results += settle_envy(rules.fortune, other_hands, stakes_cents["fortune"])
    if rules.insurance and "insurance" in stakes_cents:
        results.append(settle_insurance(rules.insurance, cards, stakes_cents["insurance"]))
    return results


def _settle(
    wager: str, paytable: Mapping[str, int], line: str | None, stake_cents: int, judged: str
) -> WagerResult:
    if line is None or line not in paytable:
        return lost(wager, stake_cents, sentence(f"{judged} make no line of the pay table"))
    reason = sentence(f"{judged} make {spoken_line(line)}, which pays {paytable[line]:,} to 1")
    net = side_bet_net(paytable, line, stake_cents)
    return WagerResult(wager, "win", stake_cents, net, reason, line)
