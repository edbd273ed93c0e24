from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import housepoker as hp
from housepoker import reference
from tests.hands import DECK, drawn, pai_gow_hands

HAND = "9s 9h 4d 4c Ks 7h 2d"


def setting(option):
    return tuple([str(card) for card in cards] for cards in (option.front, option.back))


@given(pai_gow_hands())
@settings(max_examples=20)
def test_every_legal_setting_is_ranked_against_every_dealer_hand(hand):
    advice = hp.advise("pai-gow", hand)
    fronts = {frozenset(setting(option)[0]) for option in advice.options}
    assert fronts == {frozenset(each.front) for each in reference.legal_settings(hand)}
    assert {o.wins + o.pushes + o.losses for o in advice.options} == {53_524_680}
    values = [Fraction(19 * o.wins - 20 * o.losses, 20 * 53_524_680) for o in advice.options]
    assert [option.ev_exact for option in advice.options] == values == sorted(values, reverse=True)
    (way,) = (option for option in advice.options if option.house_way)
    assert reference.values(*setting(way)) == reference.values(*reference.house_way(hand))
    assert advice.house_way_cost == pytest.approx(advice.best.ev - way.ev)


@settings(max_examples=12)
@given(
    pai_gow_hands(size=14), st.booleans(), st.sampled_from(["pai-gow", "pai-gow-ez"]), st.randoms()
)
def test_counts_equal_the_reference_when_few_cards_are_unseen(cards, banker, game, random):
    random.shuffle(cards)
    hand, others = cards[:7], [card for card in [*DECK, "Jk"] if card not in cards]
    random.shuffle(others)
    dealers = [reference.house_way(each) for each in combinations(cards[7:] + others[:3], 7)]
    bests = [reference.evaluate([*each.front, *each.back], pai_gow=True) for each in dealers]
    for option in hp.advise(game, hand, seen=others[3:], banker=banker).options:
        outcomes = Counter()
        for dealer, best in zip(dealers, bests, strict=True):
            if game == "pai-gow-ez" and (best.category, best.ranks[0]) == ("high_card", 12):
                outcomes["push"] += 1
            elif banker:
                theirs = reference.pai_gow_outcome(dealer, setting(option))
                outcomes[{"win": "loss", "loss": "win"}.get(theirs, theirs)] += 1
            else:
                outcomes[reference.pai_gow_outcome(setting(option), dealer)] += 1
        assert outcomes == Counter(win=option.wins, push=option.pushes, loss=option.losses)


def test_a_copy_goes_to_the_banker():
    def outcome(banker):
        advice = hp.advise(
            "pai-gow", "Ah Kd 9s 9c 7d 4h 2c", dealer="As Kc Qs Qd 8h 5c 3d", banker=banker
        )
        return next((o.wins, o.pushes, o.losses) for o in advice.options if o.house_way)

    assert (outcome(banker=False), outcome(banker=True)) == ((0, 0, 1), (0, 1, 0))


def test_the_house_way_and_the_best_setting_are_separate_questions():
    advice = hp.advise("pai-gow", "As Ks Qs Js 9s 9h Kd")
    assert advice.house_way_cost > 0
    assert not advice.best.house_way


def test_of_settings_worth_the_same_the_house_ways_comes_first():
    hand, dealer = "As Ah Kd 9c 7d 4h 2c", "Qs Qh Qd Qc 8h 8s Jc"
    assert hp.advise("pai-gow-face-up", hand, dealer=dealer).house_way_cost == 0
    first, *others = hp.advise("pai-gow-face-up", hand, dealer=dealer).options
    assert {option.ev for option in (first, *others)} == {-1}
    assert setting(first)[0] == ["Kd", "9c"]


def test_an_upcard_in_a_game_without_one_is_not_sent_to_seen():
    with pytest.raises(hp.InputError, match=r"no upcard.* use dealer") as error:
        hp.advise("pai-gow", HAND, up="Jk")
    assert "seen" not in str(error.value)


@pytest.mark.parametrize(
    ("game", "cards", "dealer", "decision", "label"),
    [
        ("pai-gow", HAND, None, {"type": "set_hand", "front": ["4d", "4c"]}, "4♦ 4♣ in front"),
        (
            "five-card-poker",
            "Ks Qs Js Ts 2d",
            "7h",
            {"type": "exchange", "card": "2d"},
            "exchange 2♦",
        ),
        ("caribbean-stud", "7s 5h 4d 3c 2s", "Ah", {"type": "fold"}, "fold"),
    ],
)
def test_an_option_says_how_to_play_it(game, cards, dealer, decision, label):
    best = hp.advise(game, cards, dealer=dealer).best
    assert decision.items() <= best.decision.to_json().items()
    assert best.label == label


@settings(max_examples=8)
@given(drawn(DECK, 16))
def test_stud_values_equal_the_reference(cards):
    hand, up, unseen = cards[:5], cards[5], cards[6:]
    seen = [card for card in DECK if card not in cards]

    def raising(held, stock):
        nets = [reference.settle_stud(held, [*hole, up], 1) for hole in combinations(stock, 4)]
        return Fraction(sum(nets), len(nets))

    expected = {("fold", None): -1, ("raise", None): raising(hand, unseen)}
    for discard in hand:
        kept = [card for card in hand if card != discard]
        after = [raising([*kept, new], [card for card in unseen if card != new]) for new in unseen]
        expected["exchange", hp.Card(discard)] = sum(max(ev, -1) for ev in after) / Fraction(10) - 1
    options = hp.advise("five-card-poker", hand, up=up, seen=seen).options
    assert {(option.action, option.discard): option.ev_exact for option in options} == expected
    assert [option.ev_exact for option in options] == sorted(expected.values(), reverse=True)


def test_known_dealer_cards():
    advice = hp.advise("caribbean-stud", "2c 4d 6h 8s Tc", up="7s", dealer="As Qd Jc 9h 7s")
    assert [(option.action, option.ev) for option in advice.options] == [("raise", 1), ("fold", -1)]
    two_known = hp.advise("caribbean-stud", "Kh Kd 6h 8s Tc", up="As", dealer="Ad").options
    assert two_known[0].action == "fold"
    assert two_known[1].outcomes == {"dealer_wins": comb(45, 3)}


def test_the_cap_lowers_the_value_at_a_high_ante():
    royal, dealer = "As Ks Qs Js Ts", "2c 2d 5h 7c 9d"
    assert hp.advise("caribbean-poker", royal, dealer=dealer).best.ev == 201
    assert hp.advise("caribbean-poker", royal, dealer=dealer, ante=500).best.ev == 50


@pytest.mark.parametrize(
    ("game", "cards", "options", "cause"),
    [
        ("pai-gow", "9s 9h 4d", {}, "expected 7 cards, got 3"),
        ("pai-gow", HAND, {"seen": "Ah 9s"}, "9s appears twice"),
        ("pai-gow", HAND, {"seen": [c for c in DECK if c not in HAND][:40]}, "only 6 are left"),
        ("pai-gow", HAND, {"up": "Ah"}, "no upcard"),
        ("pai-gow", HAND, {"dealer": "2s 3s 5s 6s 7s 8s Ts Js"}, "at most 7"),
        ("caribbean-stud", "Jk 9h 4d 4c Ks", {}, "joker"),
        ("caribbean-stud", HAND[:14], {"up": "Jk"}, "joker"),
        ("caribbean-stud", HAND[:14], {"up": "Ks"}, "Ks appears twice"),
        ("caribbean-stud", HAND[:14], {"up": "Ah", "seen": "Ah"}, "Ah appears twice"),
        ("caribbean-stud", HAND[:14], {"dealer": "2c 3c 5c 6c 7c 8c"}, "6"),
        ("caribbean-stud", HAND[:14], {"seen": [c for c in DECK if c not in HAND][:45]}, "left"),
        ("caribbean-stud", HAND[:14], {"discarded": "2c"}, "no exchange"),
    ],
)
def test_bad_input(game, cards, options, cause):
    with pytest.raises(hp.InputError, match=cause):
        hp.advise(game, cards, **options)


def test_advice_reads_well_at_a_prompt():
    advice = hp.advise("caribbean-stud", "7s 5h 4d 3c 2s", up="Ah")
    assert repr(advice) == "<Advice on 7s 5h 4d 3c 2s: fold, ev -1.0000>"
    assert str(advice).splitlines()[1].split() == ["fold", "-1"]
    assert ": Ah Kd / 9s 8s 7s 6s 5s, ev +" in repr(hp.advise("pai-gow", "9s 8s 7s 6s 5s Ah Kd"))
