"""What a user's function is given, and what it may and may not return."""

import re
from dataclasses import replace

import numpy as np
import pytest

import housepoker as hp
from housepoker import EXCHANGE, score_strategy
from tests.hands import texts

FACE_UP = "pai-gow-face-up"


def scored(game, function, **terms):
    score = score_strategy(game, function, 50, 1, **terms)
    return replace(score, seconds=0, strategy="")


def named(game, round_, cards=None):
    """How an error starts to name one round of seed 1."""
    row = hp.deal(game, 50, 1, cards=cards)[round_ - 1, : 7 if game == FACE_UP else 5]
    return re.escape(f"round {round_} ({' '.join(texts(row.tolist()))},")


def marks(hands):
    return (hands[:, :, None] == hp.house_way_many(hands)[:, None, :2]).any(axis=2)


def places(hands):
    return marks(hands).nonzero()[1].reshape(-1, 2)


def numbers(hands):
    return np.array([hp.FRONTS.index(tuple(pair)) for pair in places(hands).tolist()])


def high(hands, *_):
    return hands[:, 0] > 25


def spoilt(answer, value, row=33):
    answer = np.array(answer, np.int64)
    answer[row] = value
    return answer


@pytest.mark.parametrize(
    "form",
    [
        marks,
        places,
        numbers,
        lambda hands: places(hands)[:, ::-1].astype(">u8"),
        lambda hands: numbers(hands).tolist(),
        lambda hands: hp.house_way_many(hands)[:, [1, 0, 6, 5, 4, 3, 2]].astype(np.int8),
        lambda hands: [hp.house_way(hand) for hand in hands],
    ],
)
def test_the_forms_of_a_setting_agree(form):
    expected = scored(FACE_UP, lambda hands, _: hp.house_way_many(hands))
    assert scored(FACE_UP, lambda hands, _: form(hands)) == expected


@pytest.mark.parametrize(
    "form",
    [
        list,
        lambda raises: raises.astype(np.uint64),
        lambda raises: raises.astype(object),
        lambda raises: (raises * np.uint8(255)).view(bool),
        lambda raises: tuple("raise" if each else "fold" for each in raises),
    ],
)
def test_the_forms_of_a_stud_decision_agree(form):
    assert scored("caribbean-stud", lambda h, u: form(high(h))) == scored("caribbean-stud", high)


def test_a_stud_function_gets_copies_of_what_the_player_sees():
    given = []

    def scribble(answer):
        def play(*arrays):
            assert all(array.base is None for array in arrays)
            given.append([array.copy() for array in arrays])
            decisions = answer(*arrays)
            for array in arrays:
                array[...] = 51
            return decisions

        return play

    def first(hands, _):
        return np.where(high(hands), EXCHANGE + 3, 1)

    score = scored("five-card-poker", scribble(first), after_exchange=scribble(high))
    assert score == scored("five-card-poker", first, after_exchange=high)
    cards = hp.deal("five-card-poker", 50, 1, cards=11)
    buyers = cards[high(cards)]
    second = [buyers[:, [0, 1, 2, 10, 4]], buyers[:, 9], buyers[:, 3]]
    np.testing.assert_equal(given, [[cards[:, :5], cards[:, 9]], second])


@pytest.mark.parametrize("game", ["pai-gow-ez", FACE_UP])
def test_only_a_face_up_dealer_is_shown(game):
    given = []

    def play(*arrays):
        given.extend(arrays)
        return hp.house_way_many(arrays[0])

    score_strategy(game, play, 3, 1)
    cards = hp.deal(game, 3, 1)
    dealers = [hp.house_way_many(cards[:, 7:])] if game == FACE_UP else []
    np.testing.assert_equal(given, [cards[:, :7], *dealers])
    assert all(array.base is None for array in given)


@pytest.mark.parametrize("game", ["caribbean-stud", FACE_UP])
@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (None, hp.InputTypeError, "returned None"),
        ({}, hp.InputTypeError, "returned dict"),
        (iter(()), hp.InputTypeError, "returned tuple_iterator"),
        (np.ones(50), hp.InputTypeError, "float64 values"),
        ([1] * 49 + [None], hp.InputTypeError, "object values"),
        (True, hp.InputError, r"shape \(\)"),
        ([1] * 49, hp.InputError, r"shape \(49,\)"),
        ([[1]] * 50, hp.InputError, r"shape \(50, 1\)"),
        ([[1], [1, 2]], hp.InputError, "unequal length"),
        (np.ma.masked_equal(np.arange(50), 3), hp.InputError, "masked"),
    ],
)
def test_a_wrong_shape_or_type(game, answer, error, words):
    with pytest.raises(error, match=f"{words}.*{named(game, 1)}.*must return"):
        scored(game, lambda *_: answer)


@pytest.mark.parametrize(
    ("game", "answer", "words"),
    [
        ("caribbean-stud", lambda h: spoilt(high(h), 2), "2 is not an action: 0 folds and 1"),
        ("caribbean-stud", lambda h: spoilt(high(h), -1), "-1 is not an action"),
        ("caribbean-stud", lambda h: spoilt(high(h), 257), "257 is not an action"),
        ("caribbean-stud", lambda h: ["fold"] * 33 + ["call"] * 17, "'call' is not"),
        ("five-card-poker", lambda h: spoilt(high(h), 7), "7 is not an action.*2 to 6"),
        ("five-card-poker", lambda h: spoilt(high(h), 2), "after_exchange="),
        (FACE_UP, lambda h: spoilt(numbers(h), 21), "21 is not a front's number"),
        (FACE_UP, lambda h: spoilt(numbers(h), -1), "-1 is not a front's number"),
        (FACE_UP, lambda h: spoilt(places(h), 3), "3 and 3 are not two different places"),
        (FACE_UP, lambda h: spoilt(places(h), [-1, 2]), "-1 and 2 are not"),
        (FACE_UP, lambda h: spoilt(places(h), [0, 7]), "0 and 7 are not"),
        (FACE_UP, lambda h: spoilt(marks(h), 1).astype(bool), "a front is 2 cards, not 7"),
        (FACE_UP, lambda h: spoilt(hp.house_way_many(h), h[33, 0]), "not the hand's"),
        (FACE_UP, lambda h: spoilt(hp.house_way_many(h), h[32]), "not the hand's"),
    ],
)
def test_a_decision_out_of_range_names_its_hand(game, answer, words):
    with pytest.raises(hp.InputError, match=f"{named(game, 34)}.*{words}"):
        scored(game, lambda hands, _: answer(hands))


def test_a_foul_names_its_hand_in_a_later_batch():
    hand = hp.deal(FACE_UP, 50, 1)[33:34, :7]
    foul = hp.settings_many(hand).foul[0].argmax()

    def play(hands, _):
        return np.where((hands == hand).all(axis=1), foul, numbers(hands))

    with pytest.raises(hp.FoulError, match=f"{named(FACE_UP, 34)}.* is a foul: the back must"):
        scored(FACE_UP, play, batch=10)


def test_a_second_exchange_is_refused():
    with pytest.raises(hp.InputError, match=r"round 34 \(.*discard ..\): only one card"):
        scored(
            "five-card-poker",
            lambda hands, _: spoilt(high(hands), EXCHANGE),
            after_exchange=lambda *_: [EXCHANGE],
        )


def test_places_in_a_hand_that_was_sorted_in_place_are_refused():
    def sorting(answer):
        def play(hands, _):
            hands.sort(axis=1)
            return answer(hands)

        return play

    with pytest.raises(hp.InputError, match="reordered the hand in place"):
        scored(FACE_UP, sorting(numbers))
    with pytest.raises(hp.InputError, match="reordered the hand in place"):
        scored("five-card-poker", sorting(lambda _: [EXCHANGE] * 50), after_exchange=high)
    by_cards = scored(FACE_UP, sorting(hp.house_way_many))
    assert by_cards.outcomes == hp.simulate(FACE_UP, 50, 1, strategy="house-way").outcomes


def test_the_functions_own_error_passes_through_with_a_note():
    with pytest.raises(ZeroDivisionError) as caught:
        scored("caribbean-stud", lambda *_: 1 / 0)
    assert re.search(named("caribbean-stud", 1), caught.value.__notes__[0])


@pytest.mark.parametrize(
    ("game", "arguments", "words"),
    [
        ("caribbean-stud", {"function": "basic"}, "simulate"),
        ("caribbean-stud", {"function": lambda hands: 1}, r"must take \(hands, upcards\)"),
        ("pai-gow", {"function": lambda hands, dealers: 1}, r"must take \(hands\)"),
        ("five-card-poker", {"after_exchange": lambda h, u: 1}, r"\(hands, upcards, discards\)"),
        ("caribbean-stud", {"after_exchange": high}, "has no exchange"),
        ("caribbean-stud", {"banker": True}, "cannot bank"),
        ("caribbean-stud", {"rounds": 0}, "rounds must be at least 1"),
        ("caribbean-stud", {"batch": 0}, "batch must be at least 1"),
        ("caribbean-stud", {"examples": 10**6}, "examples must be at most"),
        ("caribbean-stud", {"seed": -1}, "the seed"),
    ],
)
def test_bad_arguments(game, arguments, words):
    with pytest.raises(hp.InputError, match=words):
        score_strategy(game, **{"function": high} | arguments)
