import pickle
import unicodedata
from enum import IntEnum

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import housepoker as hp
from tests.hands import texts


def test_codes_and_text_follow_the_documented_layout():
    assert [str(card) for card in hp.PAI_GOW_DECK] == texts(range(53))
    assert [int(hp.Card(text)) for text in texts(range(53))] == list(range(53))


@pytest.mark.parametrize(
    "text",
    [
        "As Td 2c 9h Jk",
        "AS TD 2C 9H JK",
        "astd2c9hjk",
        "As,10d, 2c ,9h,joker",
        "A♠ 10♦ 2♣ 9♥ X",
        "A♠️10♦️2♣️9♥️*",
        "A♤ T♢ 2♧ 9♡ JOKER",
        "\u200eAs\u200f Td\u2060 2c 9h Jk",
        "\ufeff As\tTd\r\n2c\u00a09h\u2003x\n",
        "SA DT C2 H9 BJ",
        "sAd10c2h9 rj",
        "♠A ♦10 ♣2 ♥9 JKR",
        "♠️ A ♦️ 10 ♣️ 2 ♥️ 9 🃏",
        "14s 10d 02c 09h Jo",
        "As Td / 2c 9h Jk",
        "[As Td] [2c] (9h) {Jk}",
        "As-Td-2c|9h;Jk",
        "['As', \"Td\", \u20182c\u2019, <9h>, “Jk”]",
        "(Card('As'), Card('Td'), Card(\"2c\"), Card('9h'), Card('Jk'))",
        " [A♠],[T\x1b[34m♦\x1b[0m],[ 2 ♣ ],[ 9 \x1b[31m❤\x1b[0m ] \x1b[1;31mJk\x1b[0m",
        "🂡🃊🃒🂹🃟",
        "Ace of Spades, 10 of diamonds, deuce of clubs, nine hearts, red joker",
        "ace_of_spades DIAMOND_TEN two-of-clubs 9hearts black_joker",
        "ACE OF SPADES (As) TEN OF DIAMONDS (Td) DEUCE OF CLUBS (2c) NINE OF HEARTS (9h) Jk",
    ],
)
def test_text_as_people_type_it(text):
    assert hp.format_cards(hp.parse_cards(text)) == "As Td 2c 9h Jk"


@pytest.mark.parametrize("card", hp.DECK, ids=str)
def test_every_card_in_every_spelling(card):
    face = "23456789TJQKA".index(card.rank) + 2
    rank = {"T": "TEN", "J": "JACK", "Q": "QUEEN", "K": "KING", "A": "ACE"}.get(card.rank)
    words = f"{rank} OF {card.name.split()[-1]}" if rank else card.name
    picture = unicodedata.lookup(f"PLAYING CARD {words}")
    spellings = [card.suit + card.rank, f"{face}{card.suit}", f"{card.suit.upper()}{face}"]
    spellings += [card.symbol, card.symbol[-1] + card.symbol[:-1], card.name, repr(card), picture]
    assert [hp.Card(text) for text in spellings] == [card] * len(spellings)


def test_a_printed_setting_reads_back():
    setting = hp.Setting("As Kd", "2c 3c 4c 5c Jk")
    assert hp.parse_cards(str(setting)) == setting.front + setting.back


class Printed:
    """As the cards of eval7, phevaluator, pkrbot and PokerKit are: known by what they print."""

    def __init__(self, text):
        self.text = text

    def __str__(self):
        return self.text


class SuitsFirst(int):
    """A card that is a number in another order than ours."""

    def __repr__(self):
        return "23456789TJQKA"[self % 13] + "cdhs"[self // 13]


Named = IntEnum("Named", {"TEN_OF_SPADES": 1, "FIRST": 35})


@pytest.mark.parametrize(
    "card",
    [
        Printed("Ts"),
        Printed("TEN OF SPADES (Ts)"),
        SuitsFirst(47),
        Named.TEN_OF_SPADES,
        Named.FIRST,
        16_783_383,  # treys.Card.new("Ts")
    ],
)
def test_another_librarys_card(card):
    assert hp.Card(card) == hp.Card("Ts")
    assert str(hp.evaluate([card, "Td"])) == "pair of tens"
    assert hp.to_array([[card, "2c"]]).tolist() == [[35, 0]]


def test_an_object_that_is_no_card_is_shown():
    with pytest.raises(hp.InputTypeError, match=r'Printed that prints as "UNKNOWN OF UNKNOWNS'):
        hp.Card(Printed("UNKNOWN OF UNKNOWNS (??)"))


def test_a_frame_is_not_read_by_its_labels():
    frame = pytest.importorskip("pandas").DataFrame([[51, 47, 43, 39, 35]])
    with pytest.raises(hp.InputTypeError, match="one hand, not a table"):
        hp.evaluate(frame)
    assert str(hp.evaluate(frame.iloc[0])) == "royal flush"


def test_cards_one_by_one():
    mixed = [hp.Card("As"), "10d", 0, np.uint8(30), np.int64(52)]
    assert hp.format_cards(hp.parse_cards(mixed)) == "As Td 2c 9h Jk"


@pytest.mark.parametrize(
    ("cards", "named"),
    [
        ("As Kx", '"Kx"'),
        ("As 1s", '"1s"'),
        ("As 15s", '"15s"'),
        ("As 270s", '"270s"'),
        ("As S1", '"S1": programs differ on what a rank of 0 or 1 is'),
        ("As 0H", '"0H": programs differ'),
        ("As ??", "face down"),
        ("As Xx", '"Xx": it stands for a card that is face down'),
        ("As 🂠", "face down"),
        ("As 🂬", '"🂬"'),
        ("51 47", '"51": it has no suit .* as a number'),
        ("A K Q J T", '"A": it has no suit'),
        ("ace king", '"ace": it has no suit'),
        ("♠AKQJT", '"♠AKQJT"'),
        ("AKs", '"AKs": it stands for many hands'),
        ("TT+", "many hands"),
        ("Xs Kd", '"Xs"'),
        ([268_446_762], "268446762 is not"),
        ("As K", '"K"'),
        ("As Kss", '"Kss"'),
        ("AsKsQsZsTs", '"ZsTs"'),
        ("As jok", '"jok"'),
        ("As \ud800", "unknown card"),
        ("Ac Ac Kd 7h 2s", "Ac appears twice"),
        ("X joker", "Jk appears twice"),
        (["As", "Kd Qd"], '"Kd Qd"'),
        (["As", ""], "one card, got 0"),
        ([1, 53], "53 is not"),
        ([-1], "-1 is not"),
        ([10**30], "so large a number"),
    ],
)
def test_a_bad_card_is_named(cards, named):
    with pytest.raises(hp.CardError, match=named):
        hp.parse_cards(cards)


@pytest.mark.parametrize("cards", [None, 5, [1.0], [None], [True], [["As"]]])
def test_what_is_no_card_at_all(cards):
    with pytest.raises(hp.InputTypeError, match="expected"):
        hp.parse_cards(cards)


def test_codes_format_as_cards():
    assert hp.format_cards(np.array([51, 33, 52], np.uint8)) == "As Td Jk"


@pytest.mark.parametrize(
    "call",
    [
        lambda: hp.Ranking(None),
        lambda: hp.Ranking("\ud800"),
        lambda: hp.Ranking("pai-gow", wheel=1),
        lambda: hp.parse_cards("As", count="1"),
        lambda: hp.parse_cards("As", count=10**30),
        lambda: hp.Setting("As Kd", "2c 3c 4c 5c 7d", rule=3),
        lambda: hp.house_way("9s 9h 4d 4c Ks 7h 2d", ranking=None),
        lambda: hp.evaluate_many([[0, 1]], simd=3),
        lambda: hp.simulate("pai-gow", 1, strategy="é" * 200),
        lambda: hp.simulate("pai-gow", 1, seed=np.array([1, 2])),
        lambda: hp.simulate("pai-gow", "0" * 59 + "5x"),
        lambda: hp.load_rules("caribbean-stud", paytable={10**5000: 1}),
    ],
)
def test_an_odd_argument_raises_the_packages_own_error(call):
    with pytest.raises(hp.InputError):
        call()


def test_values_and_settings_pad_as_text():
    assert f"{hp.evaluate('2c 2d'):>14}" == "  pair of twos"
    assert f"{hp.Setting('As Kd', '2c 3c 4c 5c 7c'):<23}" == "As Kd / 2c 3c 4c 5c 7c "


def test_endless_input_stops_at_the_first_repeat():
    with pytest.raises(hp.CardError, match="twice"):
        hp.parse_cards(iter(lambda: "As", None))


@given(st.text())
def test_any_text_is_read_or_refused(text):
    try:
        cards = hp.parse_cards(text)
    except hp.CardError:
        return
    assert hp.parse_cards(hp.format_cards(cards)) == cards


def test_a_card_is_a_value():
    ten = hp.Card("Td")
    assert (ten.rank, ten.suit, ten.symbol, ten.name) == ("T", "d", "10♦", "ten of diamonds")
    assert (hp.JOKER.rank, hp.JOKER.suit, hp.JOKER.name) == (None, None, "joker")
    assert pickle.loads(pickle.dumps(ten)) == ten != hp.Card("Th")
    assert len({ten, hp.Card(33)}) == 1
    assert (f"{ten:>3}", repr(ten)) == (" Td", "Card('Td')")
    assert sorted(hp.parse_cards("Jk As 2c")) == list(hp.parse_cards("2c As Jk"))
    with pytest.raises(AttributeError):
        ten.rank = "J"


def test_format_cards_takes_what_other_functions_take():
    assert hp.format_cards("10♦, joker") == "Td Jk"
    with pytest.raises(hp.InputTypeError, match="expected cards"):
        hp.format_cards(None)
