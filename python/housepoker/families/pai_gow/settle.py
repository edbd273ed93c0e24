"""Judging Pai Gow: a setting, and one setting against the banker's."""

from collections.abc import Sequence
from dataclasses import dataclass

from housepoker._core import HandValue, Setting, evaluate
from housepoker.cards import Cards, format_cards, parse_cards
from housepoker.errors import CardError, FoulError
from housepoker.families.pai_gow.payouts import commission, pai_gow_net, settle_bank
from housepoker.games.names import pai_gow_hand_name, rank_name, sentence, spoken, why_higher
from housepoker.games.results import WagerResult
from housepoker.money import display_amount
from housepoker.rules import PaiGowRules

_OUTCOME_BY_HANDS_WON = ("loss", "push", "win")
OPPOSITE = {"win": "loss", "push": "push", "loss": "win"}


@dataclass(frozen=True, slots=True)
class Preview:
    """A setting in words, before it is played."""

    front: tuple[str, ...]
    back: tuple[str, ...]
    front_name: str
    back_name: str
    foul: str | None
    """Why it may not be played, or `None`."""


def set_cards(rules: PaiGowRules, cards: Cards, front: Cards) -> Setting:
    """The setting with these two of the seven cards in front. It may be a foul."""
    held, chosen = parse_cards(cards, count=7), parse_cards(front, count=2)
    for card in chosen:
        if card not in held:
            raise CardError(f"{card} is not in the hand {format_cards(held)}")
    return Setting(chosen, [card for card in held if card not in chosen], rules.ranking)


def explain_foul(setting: Setting) -> str:
    why = why_higher("the front", setting.front_value, setting.back_value, pai_gow_hand_name)
    return f"the back must outrank the front, but {why}"


def set_legally(rules: PaiGowRules, cards: Cards, front: Cards) -> Setting:
    setting = set_cards(rules, cards, front)
    if setting.foul:
        raise FoulError(f"foul: {explain_foul(setting)}")
    return setting


def preview(rules: PaiGowRules, cards: Cards, front: Cards) -> Preview:
    """Name both hands of a setting, and explain a foul."""
    setting = set_cards(rules, cards, front)
    return Preview(
        tuple(map(str, setting.front)),
        tuple(map(str, setting.back)),
        pai_gow_hand_name(setting.front_value),
        pai_gow_hand_name(setting.back_value),
        sentence(explain_foul(setting)) if setting.foul else None,
    )


def pushes_round(rules: PaiGowRules, dealer: Setting) -> bool:
    """Whether the dealer's seven cards make just the high card that pushes every wager."""
    if rules.push_on_dealer_high is None:
        return False
    best = evaluate(dealer.front + dealer.back, rules.ranking)
    return best.category == "high_card" and best.ranks[0] == rules.push_on_dealer_high


def pai_gow_outcome(player: Setting, banker: Setting) -> str:
    """The player's ``win``, ``push`` or ``loss``. Copies go to the banker."""
    hands_won = (player.front_value > banker.front_value) + (player.back_value > banker.back_value)
    return _OUTCOME_BY_HANDS_WON[hands_won]


def judge(
    rules: PaiGowRules, player: Setting, banker: Setting, dealer: Setting, names: tuple[str, str]
) -> tuple[str, str]:
    """The player's outcome and its reason. `names` are the player's and the banker's."""
    if pushes_round(rules, dealer):
        high = rank_name(rules.push_on_dealer_high or "A")
        return "push", f"The dealer's seven cards make only {high} high, so the round is a push."
    back = _compare(player.back_value, banker.back_value, *names)
    front = _compare(player.front_value, banker.front_value, *names)
    return pai_gow_outcome(player, banker), f"Back: {back}. Front: {front}."


def _compare(mine: HandValue, theirs: HandValue, player: str, banker: str) -> str:
    if mine.strength == theirs.strength:
        name = pai_gow_hand_name(theirs if mine.joker is None else mine)
        return f"both have {spoken(name)}, and a copy goes to {banker}"
    if mine.strength > theirs.strength:
        return why_higher(player, mine, theirs, pai_gow_hand_name)
    return why_higher(banker, theirs, mine, pai_gow_hand_name)


def wager_result(rules: PaiGowRules, outcome: str, reason: str, stake_cents: int) -> WagerResult:
    """The main wager of a seat that is not banking."""
    cut = commission(rules, stake_cents) if outcome == "win" else 0
    if cut:
        reason = f"{reason} Paid 1 to 1, less {display_amount(cut)} commission."
    net = pai_gow_net(rules, outcome, stake_cents)
    return WagerResult("ante", outcome, stake_cents, net, reason, commission_cents=cut)


def bank_results(
    rules: PaiGowRules, opponents: Sequence[tuple[str, str, int]]
) -> list[WagerResult]:
    """A banker's results, from each opponent's outcome, reason and stake, the dealer's first."""
    bank = settle_bank(rules, [(outcome, stake) for outcome, _, stake in opponents])
    results = [
        WagerResult("bank", OPPOSITE[outcome], stake, gain, reason)
        for (outcome, reason, stake), gain in zip(opponents, bank.gains_cents, strict=True)
    ]
    if cut := bank.commission_cents:
        net = f"the round's net winnings of {display_amount(sum(bank.gains_cents))}"
        reason = f"Commission on {'each win' if rules.banker_commission == 'each_win' else net}."
        results.append(WagerResult("commission", "loss", 0, -cut, reason, commission_cents=cut))
    return results
