"""Judging and paying Pai Gow: a setting, and one setting against the banker's."""

from collections.abc import Sequence

from housepoker._core import HandValue, Setting, evaluate
from housepoker.cards import Cards, format_cards, parse_cards
from housepoker.errors import CardError
from housepoker.families.pai_gow.payouts import commission, pai_gow_net
from housepoker.families.pai_gow.rules import PaiGowRules
from housepoker.games.layout import GroupView, Preview
from housepoker.games.names import (
    deciding_cards,
    hand_name,
    making_cards,
    rank_name,
    sentence,
    spoken,
    why_higher,
)
from housepoker.games.results import Showdown, Verdict, WagerResult
from housepoker.money import display_amount
from housepoker.rules.values import RANKS

_OUTCOME_BY_HANDS_WON = ("loss", "push", "win")
PENALTIES = {"loses": "Played so, it loses.", "house-way": "The dealer will set it instead."}


def three_pairs(cards: Sequence[str]) -> tuple[str, tuple[str, ...]] | None:
    """The name and cards of three pairs among seven cards whose best five are two pair."""
    if len(cards) < 6:
        return None
    held: dict[str, list[str]] = {rank: [] for rank in reversed(RANKS)}
    for card in cards:
        held["A" if card == "Jk" else card[0]].append(card)
    pairs = {rank: two for rank, two in held.items() if len(two) == 2}
    if len(pairs) < 3:
        return None
    high, middle, low = (f"{rank_name(rank)}{'es' if rank == '6' else 's'}" for rank in pairs)
    joker = " (the joker as an ace)" if "Jk" in pairs.get("A", ()) else ""
    name = f"three pairs, {high}, {middle} and {low}{joker}"
    return name, tuple(card for two in pairs.values() for card in two)


def set_cards(rules: PaiGowRules, cards: Cards, front: Cards) -> Setting:
    """The setting with these two of the seven cards in front. It may be a foul."""
    held, chosen = parse_cards(cards, count=7), parse_cards(front, count=2)
    for card in chosen:
        if card not in held:
            raise CardError(f"{card} is not in the hand {format_cards(held)}")
    return Setting(chosen, [card for card in held if card not in chosen], rules.ranking)


def explain_foul(setting: Setting) -> str:
    why = why_higher("the front", setting.front_value, setting.back_value, hand_name)
    return f"the back must outrank the front, but {why}"


def preview(rules: PaiGowRules, cards: Cards, front: Cards) -> Preview:
    """Name both hands of a setting, and explain a foul."""
    setting = set_cards(rules, cards, front)
    behind, ahead = tuple(map(str, setting.back)), tuple(map(str, setting.front))
    back_name, front_name = hand_name(setting.back_value), hand_name(setting.front_value)
    groups = (
        GroupView("back", behind, back_name, making_cards(setting.back_value)),
        GroupView("front", ahead, front_name, making_cards(setting.front_value)),
    )
    foul = None
    if setting.foul:
        foul = " ".join(filter(None, (sentence(explain_foul(setting)), PENALTIES.get(rules.foul))))
    return Preview(ahead, behind, front_name, back_name, foul, groups)


def judge(rules: PaiGowRules, showdown: Showdown) -> Verdict:
    """Of two hands that are set, each with its front first."""
    mine = Setting(showdown.cards[:2], showdown.cards[2:], rules.ranking)
    theirs = Setting(showdown.opponent[:2], showdown.opponent[2:], rules.ranking)
    # The hand is looked at before the banker's, so of two fouls it is the one that loses.
    for setting, owner, outcome in zip(
        (mine, theirs), showdown.names, ("loss", "win"), strict=True
    ):
        if setting.foul:
            reason = sentence(f"{owner} loses by a foul: {explain_foul(setting)}")
            return Verdict(outcome, reason, (("back", outcome, reason), ("front", outcome, reason)))
    if high := rules.push_on_dealer_high:
        best = evaluate(showdown.dealer, rules.ranking)
        if best.category == "high_card" and best.ranks[0] == high:
            made = f"The dealer's seven cards make only {rank_name(high)} high"
            return Verdict("push", f"{made}, so the round is a push.")
    back = _compare("back", mine.back_value, theirs.back_value, *showdown.names)
    front = _compare("front", mine.front_value, theirs.front_value, *showdown.names)
    outcome = _OUTCOME_BY_HANDS_WON[(back[1][1] == "win") + (front[1][1] == "win")]
    reason, (_, behind, why) = f"{back[0]} {front[0]}", back[1]
    if not set(showdown.picked) <= set(showdown.cards[:2]):
        fouled = " ".join(showdown.picked)
        reason = f"{fouled} in front was a foul, so the hand is set by the house way. {reason}"
        why = f"The setting was a foul, so the house way set the hand. {why}"
    return Verdict(outcome, reason, (("back", behind, why), front[1]), back[2] + front[2])


def _compare(
    group: str, mine: HandValue, theirs: HandValue, player: str, banker: str
) -> tuple[str, tuple[str, str, str], tuple[str, ...]]:
    """The reason in full, the comparison in fewer words for the cloth, and the deciding cards."""
    won, deciding = mine > theirs, deciding_cards(mine, theirs)
    winner, higher, lower = (player, mine, theirs) if won else (banker, theirs, mine)
    if mine == theirs:
        name = hand_name(theirs if mine.joker is None else mine)
        why = f"both have {spoken(name)}, and a copy goes to {banker}"
        brief = f"both have {spoken(mine.description)}, and a tie goes to {banker}"
    else:
        why = brief = why_higher(winner, higher, lower, hand_name)
        if (high := higher.description) != (low := lower.description):
            brief = f"{winner} wins with {spoken(high)}, against {spoken(low)}"
    label, result = group.capitalize(), "win" if won else "loss"
    return f"{label}: {why}.", (group, result, f"{label}: {brief}."), deciding


def pay(rules: PaiGowRules, verdict: Verdict, stake_cents: int) -> WagerResult:
    """The main wager of a seat that is not banking."""
    outcome, reason = verdict.outcome, verdict.reason
    net = pai_gow_net(rules, outcome, stake_cents)
    cut = stake_cents - net if outcome == "win" else 0
    if cut:
        reason = f"{reason} Paid 1 to 1, less {display_amount(cut)} commission."
    return WagerResult("ante", outcome, stake_cents, net, reason, commission_cents=cut)


def bank_commission(rules: PaiGowRules, gains_cents: Sequence[int]) -> list[WagerResult]:
    if rules.banker_commission == "each_win":
        cut, basis = sum(commission(rules, gain) for gain in gains_cents), "each win"
    else:
        net = sum(gains_cents)
        cut, basis = commission(rules, net), f"the round's net winnings of {display_amount(net)}"
    reason = f"Commission on {basis}."
    return [WagerResult("commission", "loss", 0, -cut, reason, commission_cents=cut)] if cut else []
