"""Pai Gow with cards exposed or shared, against dealing every hand."""

from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import housepoker as hp
from housepoker import _core, reference
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import Positions, protector_of
from housepoker.analysis.scenario import read_scenario
from tests.hands import DECK, pai_gow_hands, texts


def protector(game="pai-gow", banker=False):
    return protector_of(read_scenario(game, "optimal", banker=banker), 2)


def deals(count, width, seed=0):
    return np.random.default_rng(seed).random((count, 53)).argsort().astype(np.uint8)[:, :width]


def setting(option):
    return tuple([str(card) for card in cards] for cards in (option.front, option.back))


def record(option):
    return option.wins, option.pushes, option.losses


@pytest.mark.parametrize("known", range(1, 8))
@settings(max_examples=6)
@given(pai_gow_hands(size=9), st.randoms())
def test_advice_equals_dealing_every_hand(known, live, random):
    others = [card for card in [*DECK, "Jk"] if card not in live]
    random.shuffle(live)
    random.shuffle(others)
    held, rests = live[:known], combinations(live[known:], 7 - known)
    dealers = [reference.house_way([*held, *rest]) for rest in rests]
    for option in hp.advise("pai-gow-ez", others[:7], dealer=held, seen=others[7:]).options[:3]:
        ends = Counter(reference.pai_gow_outcome(setting(option), d, push_on=[12]) for d in dealers)
        assert record(option) == (ends["win"], ends["push"], ends["loss"])


@pytest.mark.parametrize("held", ["", "Jk", "Th", "Jk 8h", "9h Th Qh Kc", "Ac Ad As 3h 5h"])
def test_the_dealer_either_holds_a_card_or_does_not(held):
    def records(dealer, seen=""):
        options = hp.advise("pai-gow", "9s 9d 4d 4c Ks 7h 2d", dealer=dealer, seen=seen).options
        return np.array([record(option) for option in sorted(options, key=setting)])

    known = len(held.split())
    assert set(records(held).sum(axis=1)) == {comb(46 - known, 7 - known)}
    assert (records(held) == records(f"{held} Jh") + records(held, "Jh")).all()


@pytest.mark.parametrize(("known", "seen", "banker"), [(0, 14, False), (3, 0, True), (7, 7, False)])
def test_values_equal_advice(known, seen, banker):
    rows = deals(6, 7 + known + seen, known)
    hands, dealer, none, dead = np.split(rows, [7, 7 + known, 7 + known], axis=1)
    moves, values = protector(banker=banker).value(Positions(hands, dealer, none, none, dead))
    for row, found in zip(map(texts, rows), values, strict=True):
        given_ = {"dealer": row[7 : 7 + known], "seen": row[7 + known :], "banker": banker}
        expected = dict.fromkeys(moves, np.nan)
        for option in hp.advise("pai-gow", row[:7], **given_).options:
            first, second = sorted(row.index(str(card)) for card in option.front)
            expected[f"front {first} {second}"] = option.ev
        assert found == pytest.approx(list(expected.values()), nan_ok=True)


@pytest.mark.parametrize("leak", [Leak(exposed=4), Leak(exposed=7), Leak(shared=5)])
def test_a_deal_is_valued_and_played_by_advice(leak):
    game, rows = protector(), deals(25, 14 + 7 * leak.shared, 3)
    sampled = game.sample(leak, rows)
    for codes, net, control in zip(rows, sampled.net, sampled.control, strict=True):
        hand, dealer, seen = (texts(part) for part in np.split(codes, [7, 14]))
        options = hp.advise("pai-gow", hand, dealer=dealer[7 - leak.exposed :], seen=seen).options
        usual = set(game.scenario.solve().set(hand).front)
        assert net == pytest.approx(options[0].ev)
        assert control == pytest.approx(next(o.ev for o in options if set(o.front) == usual))
        best = [setting(option) for option in options if option.ev == options[0].ev]
        (outcome,) = +Counter(game.play(leak, codes[None]))
        assert outcome in {reference.pai_gow_outcome(s, reference.house_way(dealer)) for s in best}


@pytest.mark.exhaustive
def test_the_count_of_seven_cards_agrees_with_random_deals():
    game, leak = protector(), Leak(exposed=7)
    counted, honest = game.count(leak, None), game.count(Leak(), None)
    sampled = game.sample(leak, deals(40_000, 14))
    for exact, values in (
        (counted.net - honest.net, sampled.net - sampled.control),
        (counted.square, sampled.square),
        (counted.moves["set another way"], sampled.moves["set another way"]),
    ):
        assert values.mean() == pytest.approx(float(exact), abs=4 * values.std() / 200)


@pytest.mark.parametrize(
    ("width", "known", "cause"), [(15, 8, "at most 7"), (48, 1, "only 5"), (8, 2, "at least 9")]
)
def test_bad_input(width, known, cause):
    player = _core.PaiGowPlayer(protector().scenario.dealer, 19, -20)
    with pytest.raises(hp.CardError, match=cause):
        player.counts(deals(1, width), known, 1)
