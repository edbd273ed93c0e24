"""A game's rules in plain words, for help screens and reports."""

from collections.abc import Iterator

from housepoker.rules.files import Reference
from housepoker.rules.loading import load_rules
from housepoker.rules.schema import Fortune, Jackpot, PaiGowRules, Rules, StudRules
from housepoker.rules.sections import (
    Section,
    amount,
    listed,
    price_table,
    prize_table,
    section,
    span,
)
from housepoker.rules.values import RANK_NAMES, RANKS, write_rate
from housepoker.rules.way_description import describe_way
from housepoker.rules.way_schema import HouseWayFile


def describe(rules: Reference | Rules | HouseWayFile) -> tuple[Section, ...]:
    """The rules of a game, or a house way, as titled sections of sentences and tables."""
    if isinstance(rules, HouseWayFile):
        return (describe_way(rules),)
    game = load_rules(rules)
    return tuple(_stud(game) if isinstance(game, StudRules) else _pai_gow(game))


def _table(rules: Rules, deck: str, stake: str, *more: str | None) -> Section:
    first, *others = map(span, rules.limits)
    elsewhere = f"; other tables take {listed(others)}" if others else ""
    return section(
        "The table",
        "One player plays." if rules.seats == 1 else f"Up to {rules.seats} players share a deal.",
        f"The deck has {deck}, and is shuffled for every round. Suits never rank.",
        f"The {stake} is {first}{elsewhere}.",
        *more,
    )


def _stud(rules: StudRules) -> Iterator[Section]:
    boxes = (
        f"A player takes up to {rules.boxes} of {max(rules.table_boxes, rules.seats)} boxes, each "
        "with its own stakes. A box's cards stay face down until the boxes before it are "
        "raised or folded."
    )
    yield _table(rules, "52 cards", "ante", boxes if rules.boxes > 1 else None)
    yield section(
        "A round",
        "After the ante, player and dealer get five cards each. The dealer's last is face up.",
        "The player folds and loses the ante, or raises by twice the ante.",
        "The dealer qualifies with an ace and a king, or with any pair or better.",
    )
    if rules.exchange:
        antes = rules.exchange.fee_antes
        fee = {0: "no fee", 1: "a fee of one ante"}.get(antes, f"a fee of {antes} antes")
        yield section(
            "Buying a card",
            f"Before raising or folding, the player may exchange one card on a box, for {fee}.",
            "The fee is never returned, and the discard is out of play.",
            "An ante is taken only if the balance also covers an exchange and the raise.",
        )
    cap = rules.max_payout_cents
    yield section(
        "Payouts",
        "If the dealer does not qualify, the ante wins 1 to 1 and the raise is returned.",
        "Otherwise the lower hand loses both, equal hands push, and the higher hand wins 1 to 1 "
        "on the ante and by the pay table on the raise.",
        f"One hand wins at most {amount(cap)} on ante and raise together. Stakes come back on top "
        "of that, and side-bet prizes lie outside it."
        if cap
        else "There is no cap on what a hand wins.",
        price_table("The raise", rules.paytable),
    )
    if rules.bonus:
        yield section(
            "The bonus bet",
            f"An optional bet of {span(rules.bonus.limits)}, beside an ante on the same box.",
            "It is judged on the first five cards dealt, whatever else happens, a fold included.",
            price_table("Bonus", rules.bonus.paytable),
        )
    if rules.jackpot:
        yield _jackpot(rules.jackpot)


def _jackpot(jackpot: Jackpot) -> Section:
    shares = {
        line: "the whole meter" if share == 1 else f"{write_rate(share)} of the meter"
        for line, share in jackpot.meter_shares.items()
    }
    fixed = {line: f"{times:,} × the bet" for line, times in jackpot.fixed_prizes.items()}
    seed = f"{amount(jackpot.seed_cents)} {jackpot.currency or ''}".strip()
    return section(
        "The progressive bet",
        f"An optional bet of {amount(jackpot.bet_cents)}, placed with the ante and never returned.",
        "It is judged on the player's five cards alone: the dealer need not qualify, and the "
        "player need not win.",
        "A fold gives it up." if jackpot.fold_forfeits else "It wins even after a fold.",
        f"{write_rate(jackpot.contribution)} of each bet goes to a meter that every table of the "
        f"game shares. Once won, the meter restarts at {seed}.",
        "Every prize comes out of the meter."
        if jackpot.prizes_from_meter
        else "The house pays the fixed prizes; only shares of the meter come out of it.",
        "The house tops the meter up whenever it falls below that seed."
        if jackpot.top_up
        else None,
        prize_table("Progressive", shares | fixed),
    )


def _pai_gow(rules: PaiGowRules) -> Iterator[Section]:
    yield _table(rules, "52 cards and a joker", "stake")
    yield section(
        "A round",
        "Player and dealer get seven cards each, and set them as a back hand of five and a front "
        "hand of two.",
        "The back must outrank the front. A setting that breaks this is a foul: the player sets "
        "again, and loses nothing.",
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
    yield _pai_gow_payouts(rules)
    if rules.player_banking:
        yield _banking(rules)
    if rules.fortune:
        yield _fortune(rules.fortune)
    if rules.insurance:
        yield section(
            "The Insurance bet",
            f"An optional bet of {span(rules.insurance.limits)} that the seven cards as dealt make "
            "nothing better than a high card.",
            price_table("Insurance", rules.insurance.paytable),
        )
    yield describe_way(rules.house_way)


def _pai_gow_payouts(rules: PaiGowRules) -> Section:
    step, high = rules.commission_step_cents, rules.push_on_dealer_high
    rounding = f"up to a multiple of {amount(step)}" if step else "down to the cent"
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
        f"The banker pays commission on {basis}." if rules.commission else None,
    )


def _fortune(fortune: Fortune) -> Section:
    envy = (
        f"With a bet of {amount(fortune.envy_threshold_cents)} or more, a seat also gets an envy "
        "prize for each other seat that holds a hand in the envy table."
    )
    return section(
        "The Fortune bet",
        f"An optional bet of {span(fortune.limits)} on the seven cards as dealt, however they are "
        "set. The line that pays most counts.",
        envy if fortune.envy_cents else None,
        price_table("Fortune", fortune.paytable),
        prize_table("Envy", {line: amount(cents) for line, cents in fortune.envy_cents.items()}),
    )
