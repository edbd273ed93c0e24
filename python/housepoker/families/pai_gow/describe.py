"""A Pai Gow game's rules in plain words."""

from collections.abc import Iterator

from housepoker.families.pai_gow.rules import PaiGowRules
from housepoker.families.pai_gow.ways.description import describe_way
from housepoker.families.pai_gow.ways.schema import HouseWayFile
from housepoker.rules.description import table_section
from housepoker.rules.sections import Section, amount, section
from housepoker.rules.side_bet_words import side_bet_sections
from housepoker.rules.values import RANK_NAMES, RANKS, write_rate

_FOULS = {
    "set-again": "the player sets again, and loses nothing",
    "loses": "it loses the main bet, whatever the dealer holds",
    "house-way": "the dealer sets that hand by the house way",
}


def describe(rules: PaiGowRules | HouseWayFile) -> Iterator[Section]:
    if isinstance(rules, HouseWayFile):
        yield describe_way(rules)
        return
    yield table_section(rules, "52 cards and a joker", "stake")
    yield section(
        "A round",
        "Player and dealer get seven cards each, and set them as a back hand of five and a front "
        "hand of two.",
        "The back must outrank the front. A setting that breaks this is a foul: "
        f"{_FOULS[rules.foul]}.",
        "The dealer sets first, by the house way, face up."
        if rules.dealer_face_up
        else "The dealer's cards stay hidden until every player has set, and are then set by the "
        "house way.",
    )
    yield section(
        "Hands",
        "Poker hands rank as usual, and five aces beat a royal flush. A front is a pair or two "
        "high cards.",
        "The joker is an ace, or any card that completes a straight, flush or straight flush.",
        "In a flush the joker is the highest rank that the flush lacks."
        if rules.joker_in_flush == "highest"
        else "In a flush the joker is an ace.",
        "A-2-3-4-5 is the second highest straight, below A-K-Q-J-10; straight flushes rank alike."
        if rules.wheel == "second"
        else "A-2-3-4-5 is the lowest straight; straight flushes rank alike.",
    )
    yield payouts_section(rules)
    if rules.player_banking:
        yield _banking(rules)
    yield from side_bet_sections(rules)
    yield describe_way(rules.house_way)


def rounding_of(rules: PaiGowRules) -> str:
    """How the commission is rounded."""
    if step := rules.commission_step_cents:
        return f"{rules.commission_rounding} to a multiple of {amount(step)}"
    return "down to the cent"


def payouts_section(rules: PaiGowRules) -> Section:
    high, rounding = rules.push_on_dealer_high, rounding_of(rules)
    commission = f"less {write_rate(rules.commission)} commission, which is rounded {rounding}"
    return section(
        "Payouts",
        "Back is compared with back, and front with front. An equal hand, a copy, goes to the "
        "banker.",
        f"Winning both pays 1 to 1, {commission if rules.commission else 'with no commission'}.",
        "Losing both loses the stake, and one each is a push.",
        high
        and f"If the dealer's seven cards make exactly {RANK_NAMES[RANKS.index(high)]} high, the "
        "round is a push.",
        None if rules.player_banking else "The house always banks.",
    )


def _banking(rules: PaiGowRules) -> Section:
    basis = "the round's net winnings" if rules.banker_commission == "net" else "each win"
    return section(
        "Player banking",
        "The dealer banks every odd round. The even rounds are offered to each seat in turn; if "
        "that seat is empty, declines or cannot cover, the dealer banks.",
        "A banker stakes their previous wager, or else the table minimum, against the dealer, and "
        "must cover every other seat's wager.",
        "The banker wins copies, and is settled against the dealer first, then against each seat.",
        "A banker who fouls loses to every hand that does not." if rules.foul == "loses" else None,
        f"The banker pays commission on {basis}." if rules.commission else None,
    )


DESCRIBE = describe
