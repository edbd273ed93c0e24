import sys
import threading

import numpy as np
import pandas as pd
import pytest

import housepoker as hp

ROWS = 20_011  # Several chunks, and a tail that fills no register.
CARDS = hp.deal("pai-gow", ROWS, seed=1, cards=7)
ONE_BY_ONE = np.array([hp.evaluate(row, "pai-gow").strength for row in CARDS.tolist()])


def evaluate(cards, **options):
    return hp.evaluate_many(cards, "pai-gow", **options)


def unaligned(array):
    shifted = np.frombuffer(bytearray(array.nbytes + 1), array.dtype, offset=1).reshape(array.shape)
    shifted[...] = array
    return shifted


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], ">i4", ">u2"])
def test_any_integer_type(dtype):
    assert np.array_equal(evaluate(CARDS.astype(dtype)), ONE_BY_ONE)


@pytest.mark.parametrize("dtype", [np.uint8, np.int32])
def test_any_strides(dtype):
    cards = CARDS.astype(dtype)
    assert np.array_equal(evaluate(np.asfortranarray(cards)), ONE_BY_ONE)
    assert np.array_equal(evaluate(cards[::-3, ::-1]), ONE_BY_ONE[::-3])
    assert np.array_equal(evaluate(np.repeat(cards, 2, axis=1)[:, ::2]), ONE_BY_ONE)
    assert np.array_equal(evaluate(np.broadcast_to(cards[5], (99, 7))), [ONE_BY_ONE[5]] * 99)
    assert np.array_equal(evaluate(unaligned(cards)), ONE_BY_ONE)
    records = np.zeros(ROWS, [("cards", dtype, 7), ("flag", np.uint8)])
    records["cards"] = cards
    assert np.array_equal(evaluate(records["cards"]), ONE_BY_ONE)


@pytest.mark.parametrize("simd", hp.SIMD)
@pytest.mark.parametrize("threads", [1, 3, None])
@pytest.mark.parametrize("size", [2, 5, 6, 7])
def test_every_path_equals_one_hand_at_a_time(size, threads, simd):
    expected = [hp.evaluate(row, "pai-gow").strength for row in CARDS[:, :size].tolist()]
    assert evaluate(CARDS[:, :size], threads=threads, simd=simd).tolist() == expected


@pytest.mark.parametrize("simd", hp.SIMD)
def test_a_batch_is_set_as_one_hand_is(simd):
    settings = map(hp.house_way, CARDS.tolist())
    expected = hp.to_array((*each.front, *each.back) for each in settings)
    assert np.array_equal(hp.house_way_many(CARDS, threads=2, simd=simd), expected)
    in_place = CARDS.copy()
    assert np.array_equal(hp.house_way_many(in_place, out=in_place, simd=simd), expected)


@pytest.mark.parametrize(
    "columns",
    [
        {"hand": ["As Ks Qs Js Ts", "2c 2d 2h 2s 3c"]},
        {"As Kd": ["As Ks Qs Js Ts", "2c 2d 2h 2s 3c"]},
        {"hole": ["AsKs", "2c2d"], "flop": ["Qs Js Ts", "2h 2s 3c"]},
        {"hand": [["As", "Ks", "Qs", "Js", "Ts"], hp.parse_cards("2c 2d 2h 2s 3c")]},
        dict(enumerate([["As", "2c"], ["Ks", "2d"], ["Qs", "2h"], ["Js", "2s"], ["Ts", "3c"]])),
        {place: pd.array([51 - 4 * place, place], "Int64") for place in range(5)},
    ],
)
def test_a_frame_is_read_by_its_rows(columns):
    assert hp.to_array(pd.DataFrame(columns)).tolist() == [[51, 47, 43, 39, 35], [0, 1, 2, 3, 4]]


@pytest.mark.parametrize("dtype", ["int64", "Int64", "UInt8", "object"])
def test_a_frame_of_codes_is_evaluated(dtype):
    frame = pd.DataFrame(CARDS[:50]).astype(dtype)
    assert np.array_equal(evaluate(frame), ONE_BY_ONE[:50])
    assert evaluate(frame[:0]).shape == (0,)


@pytest.mark.parametrize("read", [evaluate, hp.to_array])
def test_a_gap_in_a_frame_names_its_row(read):
    frame = pd.DataFrame(CARDS[:5]).astype("Int64")
    frame.iloc[3, 2] = pd.NA
    with pytest.raises(hp.InputError, match=r"^row 3: "):
        read(frame)


def test_lists_and_empty_arrays():
    assert hp.evaluate_many([[51, 47, 43, 39, 35]]).tolist() == [0x9EDCBA]
    assert evaluate(CARDS[:0]).shape == (0,)
    assert hp.house_way_many(CARDS[:0]).shape == (0, 7)


@pytest.mark.parametrize(
    "out",
    [
        np.zeros(ROWS, np.uint32),
        np.zeros(ROWS, np.int64),
        np.zeros(ROWS, ">u4"),
        np.zeros(2 * ROWS, np.uint32)[::2],
        unaligned(np.zeros(ROWS, np.uint32)),
    ],
)
def test_out_is_filled_and_returned(out):
    assert evaluate(CARDS, out=out) is out
    assert np.array_equal(out, ONE_BY_ONE)


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        (np.zeros(ROWS + 1, np.uint32), "shape"),
        (np.zeros(ROWS, np.uint16), "too small"),
        (np.zeros(ROWS), "integers"),
        ([0] * ROWS, "integers"),
        (np.broadcast_to(np.uint32(0), ROWS), "read-only"),
    ],
    ids=range(5),
)
def test_a_bad_out(out, cause):
    with pytest.raises(hp.InputError, match=cause):
        evaluate(CARDS, out=out)


@pytest.mark.parametrize("simd", hp.SIMD)
@pytest.mark.parametrize("row", [0, 63, 8_191, 8_192, 17_000, ROWS - 2])
@pytest.mark.parametrize("code", [53, 255, 256, 256 + 3, -1, 2**40, None])
def test_the_first_bad_row_is_named(code, row, simd):
    cards = CARDS.astype(np.int64)
    cards[[row, -1], 6] = cards[[row, -1], 0] if code is None else code
    cause = f"the card {hp.Card(cards[row, 0])} appears twice" if code is None else f"{code} is not"
    for function in (evaluate, hp.house_way_many):
        with pytest.raises(hp.CardError, match=f"^row {row}: {cause}"):
            function(cards, threads=2, simd=simd)


def test_a_joker_under_the_standard_ranking_names_its_row():
    row = np.flatnonzero((CARDS == 52).any(axis=1))[0]
    with pytest.raises(hp.CardError, match=f"^row {row}: the joker"):
        hp.evaluate_many(CARDS)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: evaluate(CARDS[0]), r"not \(7,\)"),
        (lambda: evaluate(CARDS[:, :4]), r"\(n, 5\).*not \(20011, 4\)"),
        (lambda: evaluate(CARDS[None]), "shape"),
        (lambda: evaluate(CARDS.astype(float)), "integers, not of float64"),
        (lambda: evaluate(CARDS > 9), "integers, not of bool"),
        (lambda: evaluate([["As", "Kd"]]), "to_array"),
        (lambda: evaluate([[1, 2], [3]]), "same length"),
        (lambda: evaluate(np.ma.masked_equal(CARDS, 3)), "masked"),
        (lambda: evaluate(CARDS, threads=0), "threads must be at least 1"),
        (lambda: evaluate(CARDS, simd="mmx"), "unknown instruction set"),
        (lambda: hp.house_way_many(CARDS[:, :5]), r"\(n, 7\)"),
        (lambda: hp.to_array(["As Kd", "Qs"]), "row 1: expected 2 cards"),
        (lambda: hp.categories_of([1 << 30]), "not strengths"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(hp.InputError, match=cause):
        call()


def test_other_threads_run_meanwhile():
    """With no switching by time, a thread can see half an output only if the GIL is released."""
    cards = np.tile(CARDS, (200, 1))
    out = np.zeros(len(cards), np.uint32)
    worker = threading.Thread(target=evaluate, args=[cards], kwargs={"out": out, "simd": "scalar"})
    interval, partial = sys.getswitchinterval(), False
    sys.setswitchinterval(1000)
    try:
        worker.start()
        while worker.is_alive():
            partial |= bool(out[0] and not out[-1])
            worker.join(0.0005)
    finally:
        sys.setswitchinterval(interval)
    assert partial


@pytest.mark.parametrize("nothing", [[], hp.to_array([])])
def test_no_hands_give_no_results(nothing):
    assert hp.categories_of(hp.evaluate_many(nothing)).shape == (0,)
    assert hp.house_way_many(nothing).shape == (0, 7)
