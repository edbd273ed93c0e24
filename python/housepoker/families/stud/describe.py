"""A stud game's rules in plain words."""

from collections.abc import Iterator

from housepoker.families.stud.rules import HAND_CARDS, StudRules, fee_number
from housepoker.rules.description import table_section
from housepoker.rules.sections import Section, amount, listed, price_table, rounding_of, section


def describe(rules: StudRules) -> Iterator[Section]:
    boxes = (
        f"A player takes up to {rules.boxes} of {max(rules.table_boxes, rules.seats)} boxes, each "
        "with its own stakes. A box's cards stay face down until the boxes before it are "
        "raised or folded."
    )
    yield table_section(rules, "52 cards", "ante", boxes if rules.boxes > 1 else None)
    yield section(
        "A round",
        "After the ante, player and dealer get five cards each. The dealer's last is face up.",
        "The player folds and loses the ante, or raises by twice the ante.",
        "The dealer qualifies with an ace and a king, or with any pair or better.",
    )
    if rules.exchange and rules.most_draws > 1:
        fees, sizes = rules.exchange.fees_antes, range(1, rules.most_draws + 1)
        yield section(
            "Buying cards",
            f"Before raising or folding, the player may exchange {listed(map(str, sizes))} cards, "
            f"once, for a fee of {listed(str(fee_number(fee)) for fee in fees)} antes.",
            "Exchanging all five forces the raise." if rules.forces_raise(HAND_CARDS) else None,
            "The fee is never returned, and the discards are out of play.",
            "A fee is rounded down to the cent." if any(f.denominator > 1 for f in fees) else None,
            "An ante is taken only if the balance also covers one card and the raise.",
        )
    elif rules.exchange:
        antes = fee_number(rules.exchange.fees_antes[0])
        fee = {"0": "no fee", "1": "a fee of one ante"}.get(str(antes), f"a fee of {antes} antes")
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
        rounding_of(rules.paytable.values()),
        price_table("The raise", rules.paytable),
    )


DESCRIBE = describe
