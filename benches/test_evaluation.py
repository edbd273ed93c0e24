"""Evaluation and setting, on one thread, beside the fastest peers."""

import ctypes

import holdem_hand_evaluator
import numpy as np
import pkrbot
import pytest

import housepoker as hp

HANDS = 1 << 20
VECTORS = hp.SIMD[1:] or hp.SIMD


def hands(size, ranking="standard"):
    return hp.deal("pai-gow" if ranking == "pai-gow" else "caribbean-stud", HANDS, 1, cards=size)


@pytest.fixture(scope="module")
def ompeval(request):
    """The peer for hands of a size, as `race` takes it."""
    path = request.config.getoption("--ompeval") or pytest.skip("no --ompeval was given")
    evaluate = ctypes.CDLL(path).evaluate
    evaluate.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_void_p]

    def peer(size):
        cards, values = hands(size), np.empty(HANDS, np.uint16)

        def job():
            evaluate(cards.ctypes.data, HANDS, size, values.ctypes.data)

        job()
        orders = (
            np.unique(each, return_inverse=True)[1] for each in (values, hp.evaluate_many(cards))
        )
        assert np.array_equal(*orders), "the peer must rank the hands as we do"
        return job, HANDS

    return peer


def test_a_batch_against_a_loop_over_pkrbot(race):
    cards, deck = hands(5), [pkrbot.Card(str(card)) for card in hp.DECK]
    parsed, evaluate = [[deck[code] for code in row] for row in cards[:50_000]], pkrbot.evaluate

    def loop():
        for hand in parsed:
            evaluate(hand)

    ours = (lambda: hp.evaluate_many(cards), HANDS)
    race("evaluate_many, 5 cards / pkrbot loop", ours, (loop, len(parsed)), at_least=60)


def test_one_hand_of_text_against_holdem_hand_evaluator(race):
    def loop(evaluate, text):
        def job():
            for _ in range(200_000):
                evaluate(text)

        return job, 200_000

    # The peer takes no spaces.
    peer = loop(holdem_hand_evaluator.evaluate_hand, "AsKsQsJsTs")
    ours = loop(hp.evaluate, "As Ks Qs Js Ts")
    race("evaluate, text / holdem-hand-evaluator", ours, peer, at_least=1)


@pytest.mark.parametrize("simd", VECTORS)
@pytest.mark.parametrize("ranking", ["standard", "pai-gow"])
@pytest.mark.parametrize(("size", "target"), [(5, 2), (7, 1.25)])
def test_a_batch_against_ompeval(race, ompeval, size, target, ranking, simd):
    cards, out = hands(size, ranking), np.empty(HANDS, np.uint32)
    race(
        f"evaluate_many, {size} cards{', joker' * (ranking == 'pai-gow')}, {simd} / OMPEval",
        (lambda: hp.evaluate_many(cards, ranking, out=out, simd=simd), HANDS),
        ompeval(size),
        at_least=1 if simd == "ssse3" else target,
        rounds=30,
    )


@pytest.mark.parametrize("simd", VECTORS)
def test_the_house_way_against_ompeval(race, ompeval, simd):
    cards, out = hands(7, "pai-gow"), np.empty((HANDS, 7), np.uint8)
    race(
        f"house_way_many, {simd} / OMPEval, 7 cards",
        (lambda: hp.house_way_many(cards, out=out, simd=simd), HANDS),
        ompeval(7),
        at_least=0.5 if simd == hp.SIMD[-1] else None,
        rounds=30,
    )
