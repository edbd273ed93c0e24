"""A later box, which is played with the earlier ones seen."""

from collections import Counter

import numpy as np
import pytest

import housepoker as hp
from housepoker import reference
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import protector_of
from housepoker.analysis.scenario import read_scenario
from tests.hands import texts

GAME, IN_TURN = "five-card-poker", "optimal-in-turn"


def play(hand, dealer, drawn, seen):
    """A box by advice: the value of its move, its net in antes, and the cards that it has shown."""
    best = hp.advise(GAME, hand, up=dealer[4], seen=seen).best
    held, last = hand, best
    if best.discard:
        held = [drawn if card == str(best.discard) else card for card in hand]
        last = hp.advise(GAME, held, up=dealer[4], seen=seen, discarded=best.discard).best
    net = reference.settle_stud(
        held, dealer, 1, raised=last.action == "raise", exchanged=held != hand
    )
    return best.ev, net, sorted({*hand, *held})


def test_the_simulator_plays_the_second_box_by_advice_with_the_first_seen():
    rounds, total = 400, 0
    for row in map(texts, hp.deal(GAME, rounds, seed=3, strategy=IN_TURN, boxes=2)):
        _, first, shown = play(row[:5], row[5:10], row[15], [])
        total += first + play(row[10:15], row[5:10], row[16], shown)[1]
    found, blind = (hp.simulate(GAME, rounds, 3, strategy=s, boxes=2) for s in (IN_TURN, "optimal"))
    assert found.net == total * found.ante
    assert found.outcomes != blind.outcomes


def test_analysis_values_and_plays_the_second_box_by_advice():
    game, leak = protector_of(read_scenario(GAME), 1), Leak(earlier_boxes=1)
    deals = hp.deal(GAME, 80, seed=4, boxes=2)
    assert deals.shape[1] == leak.width(game.scenario.family.layout)
    for codes, value in zip(deals, game.sample(leak, deals).net, strict=True):
        row = texts(codes)
        *_, shown = play(row[10:15], row[5:10], row[15], [])
        ev, net, _ = play(row[:5], row[5:10], row[16], shown)
        (outcome,) = +Counter(game.play(leak, codes[None]))
        assert (value, game.scenario.outcomes[outcome].net_cents) == (pytest.approx(ev), 100 * net)


def test_one_box_in_turn_is_best_play_and_the_deals_are_the_same():
    alone, in_turn = (hp.simulate(GAME, 5000, 1, strategy=s) for s in ("optimal", IN_TURN))
    assert alone.outcomes == in_turn.outcomes
    deals = (hp.deal(GAME, 10, seed=1, strategy=s, boxes=2) for s in ("optimal", IN_TURN))
    assert np.array_equal(*deals)


def test_the_first_box_is_counted_and_points_to_the_second(cli):
    first = cli("analyze", GAME, "--box", 1, "--json").json
    assert first["house_edge_exact"] == cli("analyze", GAME, "--json").json["house_edge_exact"]
    assert any("--box 2" in note for note in hp.analyze(GAME).notes)


@pytest.mark.exhaustive
def test_the_second_box_has_about_half_the_edge(cli):
    second = cli("analyze", GAME, "--box", 2, "--json").json
    assert (second["box"], second["house_edge_exact"]) == (2, None)
    assert second["standard_error"] < 0.0005
    assert 0.3 < second["house_edge"] / second["honest_house_edge"] < 0.6


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (GAME, {"box": 3}, "no --box 3.*at most 2 boxes"),
        (GAME, {"box": 0}, "--box"),
        ("pai-gow", {"box": 2}, "no --box 2.*one box"),
        (GAME, {"box": 2, "shared": 8}, "--shared 8 is too many.*7 other hands"),
    ],
)
def test_bad_input(game, options, cause):
    with pytest.raises(hp.InputError, match=cause):
        hp.analyze(game, **options)
