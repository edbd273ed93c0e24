"""Hands for tests to draw, and the bridge from the package's values to the reference's."""

from hypothesis import strategies as st

from housepoker import reference

DECK = list(reference.DECK)
RANKINGS = [
    {"wheel": wheel, "joker_in_flush": joker}
    for wheel in ("second", "lowest")
    for joker in ("highest", "ace")
]


def drawn(deck, count):
    return st.lists(st.sampled_from(deck), min_size=count, max_size=count, unique=True)


@st.composite
def pai_gow_hands(draw, size=7):
    """Hands in which flushes, straights, sets and the joker are all common."""
    suit, start = draw(st.sampled_from("cdhs")), draw(st.integers(0, 9))
    ranks = "A23456789TJQKA"
    pools = [
        DECK,
        [card for card in DECK if card[1] == suit or card[0] in "AK" + ranks[start]],
        [card for card in DECK if card[0] in ranks[start : start + 6]],
        [card for card in DECK if card[0] in "AK" + ranks[start : start + 2]],
    ]
    hand = draw(drawn(draw(st.sampled_from(pools)), size))
    if draw(st.booleans()):
        hand[draw(st.integers(0, size - 1))] = "Jk"
    return hand


def strength(value):
    """The documented strength of a reference value: its level, then five faces."""
    faces = (*value.ranks, 0, 0, 0)[:5]
    return int("".join(f"{digit:x}" for digit in (value.level, *faces)), 16)


def texts(codes):
    """Array codes as text, by the documented layout."""
    return ["Jk" if code == 52 else "23456789TJQKA"[code // 4] + "cdhs"[code % 4] for code in codes]
