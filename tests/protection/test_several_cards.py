"""Stud with cards exposed or shared, where several cards can be exchanged."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import housepoker as hp
from housepoker import reference
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import protector_of
from housepoker.analysis.scenario import read_scenario
from tests.hands import DECK, texts

GAME = "oasis-poker"


def codes(text):
    return [hp.Card(card).code for card in text.split()]


@pytest.mark.parametrize(
    ("dealer", "unseen"),
    [
        ("Ah Kh 4h", "2h 3h 5h Qs Ts Ac 4d 4c"),
        ("9c 9d Ah", "9h Ad 2s 3s Qs Ts 5c 5d"),
        ("2h 3h 4h 5h", "Ah 6c 9h Qs Ts Ks 2c"),
        ("2h 3h 4h 7h 9h", "Ah Qs Ts Ks Jd Jc"),
    ],
)
def test_values_equal_dealing_every_hand(dealer, unseen):
    hand, held, live = ["As", "Js", "Jh", "8s", "2d"], dealer.split(), unseen.split()
    seen = " ".join(card for card in DECK if card not in (*hand, *held, *live))
    found = hp.advise_many(
        GAME, [codes(" ".join(hand))], dealer=[codes(dealer)], seen=[codes(seen)]
    )
    values = dict(zip(found.moves, found.values[0], strict=True))
    assert len(values) == 33
    for size, fee in enumerate([1, 2, 3, 2, 1], 1):
        for places in list(combinations(range(5), size))[-2:]:
            kept, after = [card for n, card in enumerate(hand) if n not in places], []
            for drawn in combinations(live, size):
                rests = combinations([card for card in live if card not in drawn], 5 - len(held))
                ev = np.mean(
                    [reference.settle_stud([*kept, *drawn], [*held, *r], 1) for r in rests]
                )
                after.append(ev if size == 5 else max(ev, -1))
            assert values[f"exchange {' '.join(map(str, places))}"] == pytest.approx(
                np.mean(after) - fee
            )


def test_a_deal_is_played_by_advice_and_settled_as_the_reference_does():
    game, leak, sizes = protector_of(read_scenario(GAME), 1), Leak(exposed=4), set()
    for row in hp.deal(GAME, 70, seed=2):
        hand, dealer, stock = (texts(part) for part in np.split(row, [5, 10]))
        best = hp.advise(GAME, hand, dealer=dealer).best
        size = len(best.picked)
        held = [card for card in hand if hp.Card(card) not in best.picked] + stock[:size]
        raising = reference.settle_stud(held, dealer, 1)
        net = (raising if size == 5 else max(raising, -1)) - [0, 1, 2, 3, 2, 1][size]
        (outcome,) = +Counter(game.play(leak, row[None]))
        assert game.scenario.outcomes[outcome].net_cents == 100 * net
        sizes.add(size)
    assert max(sizes) > 1


def test_earlier_boxes_are_refused(tmp_path):
    file = tmp_path / "boxes.toml"
    file.write_text(f'extends = "{GAME}"\nseats = 1\nboxes = 2\ntable_boxes = 2\n')
    for call in (
        lambda: hp.analyze(file, box=2),
        lambda: hp.simulate(file, 10, strategy="optimal-in-turn", boxes=2),
    ):
        with pytest.raises(hp.InputError, match="earlier boxes allows for one only"):
            call()


@pytest.mark.exhaustive
def test_valuing_some_positions_in_full_estimates_valuing_them_all():
    game, leak = protector_of(read_scenario(GAME), 2), Leak(exposed=4)
    deals = hp.deal(GAME, 4096, seed=1)
    sampled = game.sample(leak, deals)
    errors = sampled.net - hp.advise_many(GAME, deals[:, :5], dealer=deals[:, 5:10]).ev
    assert abs(errors.mean()) <= 4 * errors.std() / 64 + 1e-12
    assert (sampled.net - sampled.control).std() > 0.01
    assert sum(shares.mean() for shares in sampled.moves.values()) == pytest.approx(1)
