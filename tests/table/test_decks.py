from collections import Counter
from hashlib import sha256
from itertools import count

import pytest
from scipy.stats import chisquare

from housepoker.errors import CardError
from housepoker.table import (
    Bet,
    Deal,
    DeckError,
    Fold,
    HostDeck,
    SecureDeck,
    SeededDeck,
    StackedDeck,
    StateError,
    Table,
    shuffle,
)
from tests.table.helpers import bet, play, seated

ORDER = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"] + ["Jk"]


def documented_shuffle(seed, size):
    stream = (byte for n in count() for byte in sha256(seed + n.to_bytes(4, "big")).digest())
    cards = ORDER[:size]
    for i in range(size):
        n = size - i
        j = i + next(byte for byte in stream if byte < 256 - 256 % n) % n
        cards[i], cards[j] = cards[j], cards[i]
    return cards


@pytest.mark.parametrize("size", [52, 53])
def test_the_shuffle_is_the_documented_one_however_few_cards_are_drawn(size):
    for number in range(size + 1):
        seed = bytes([number]) * 32
        assert shuffle(seed, size, number) == documented_shuffle(seed, size)[:number]


def test_no_place_favours_a_card():
    deck = SeededDeck(7)
    counts = Counter(pair for n in range(5300) for pair in enumerate(shuffle(deck.seed(n), 53)))
    assert len(counts) == 53 * 53
    assert chisquare(list(counts.values()), ddof=52).pvalue > 0.001


def test_a_secure_deck_never_repeats():
    assert len({SecureDeck().seed(1) for _ in range(100)}) == 100


def test_a_host_gives_the_bytes_at_the_deal():
    asked = []
    deck = HostDeck(lambda number: asked.append(number) or bytes(32))
    table = seated("caribbean-stud", deck=deck)
    play(table, Bet.of(1))
    table.view(1)
    assert asked == []
    play(table, Deal(), Fold())
    assert asked == [1]
    cards, round_ = documented_shuffle(bytes(32), 52), table.history[-1].round
    assert (list(round_.hands[0].dealt), list(round_.dealer)) == (cards[0:10:2], cards[1:10:2])
    with pytest.raises(StateError, match="pass it as deck="):
        Table.restore(table.save())


@pytest.mark.parametrize(
    ("deck", "error", "cause"),
    [
        (StackedDeck(), DeckError, "no more rounds"),
        (StackedDeck("As Ks"), DeckError, "needs 10 cards"),
        (StackedDeck(ORDER[-10:]), CardError, "(?i)joker|Jk"),
        (HostDeck(lambda number: b"short"), DeckError, "32 bytes"),
    ],
)
def test_a_deck_that_cannot_deal_changes_nothing(deck, error, cause):
    table = seated("caribbean-stud", deck=deck)
    play(table, Bet.of(1))
    before = table.save()
    with pytest.raises(error, match=cause):
        play(table, Deal())
    assert table.save() == before


def test_a_stacked_deck_is_saved_with_the_table():
    table = Table.restore(seated("caribbean-stud", deck=StackedDeck(ORDER[:10])).save())
    bet(table, 1)
    assert table.view(1).hand.held.cards == tuple(ORDER[:10:2])
