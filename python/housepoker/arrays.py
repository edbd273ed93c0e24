"""Evaluating many hands at once, in NumPy arrays.

A row is a hand, and a card is ``rank * 4 + suit``; the joker is 52. Arrays and frames may have any
integer type and any strides. Every row is checked, and an error names the first one at fault.
"""

from collections.abc import Callable, Iterable, Iterator
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from housepoker import _core
from housepoker.cards import Cards, parse_cards
from housepoker.checks import thread_count
from housepoker.errors import CardError, HousePokerError, InputError, InputTypeError
from housepoker.hands import CATEGORIES, Ranking


def evaluate_many(
    cards: ArrayLike,
    ranking: str | Ranking = "standard",
    threads: int | None = 1,
    *,
    out: NDArray[Any] | None = None,
    simd: str | None = None,
) -> NDArray[np.uint32]:
    """The strength of each row of up to seven cards, as `HandValue.strength` gives it.

    `threads=None` uses every core. `simd` picks one of `SIMD` in place of the fastest. After an
    error, the contents of `out` are undefined.
    """
    hands, count = as_hands(cards, 2, *range(Ranking(ranking).size, 8)), thread_count(threads)
    return filled(
        out,
        hands,
        (len(hands),),
        np.uint32,
        lambda strengths: _core.evaluate_into(hands, strengths, ranking, count, simd),
    )


def categories_of(strengths: ArrayLike) -> NDArray[np.uint8]:
    """Each strength's category, as an index into `CATEGORIES`."""
    indices = _integers(strengths, "strengths") // np.uint32(1 << 20)
    # Above the category, a short ranking has its place in the order: one of eight.
    if ((indices < 0) | (indices >> 4 > 8) | (indices & 15 >= len(CATEGORIES))).any():
        raise InputError("these are not strengths that evaluate_many gives")
    return (indices & 15).astype(np.uint8)


def to_array(hands: Iterable[Cards]) -> NDArray[np.uint8]:
    """Hands of one size, such as ``["As Kd", "7h 7c"]`` or a frame's rows, as rows of codes."""
    if hasattr(hands, "__array__") and (table := np.asanyarray(hands)).ndim == 2:
        # Iterating over a data frame gives its columns, or their labels.
        hands = map(_cards_in_row, table.tolist())
    elif isinstance(hands, str) or not isinstance(hands, Iterable):
        raise InputTypeError('expected a list of hands, such as ["As Kd", "7h 7c"]')
    rows: list[bytes] = []
    for hand in hands:
        try:
            rows.append(bytes(parse_cards(hand, count=len(rows[0]) if rows else None)))
        except HousePokerError as error:
            raise type(error)(f"row {len(rows)}: {error}") from None
    codes = np.frombuffer(bytearray().join(rows), np.uint8)
    return codes.reshape(len(rows), len(rows[0]) if rows else 0)


def _cards_in_row(cells: list[Any]) -> Iterator[Any]:
    """A cell holds a card, or several as text or in a list."""
    for cell in cells:
        yield from parse_cards(cell) if isinstance(cell, Iterable) else [cell]


def as_hands(cards: ArrayLike, *widths: int) -> NDArray[np.integer[Any]]:
    """`cards` as a two-dimensional integer array that the core can read, copied only if need be."""
    hands = _integers(cards, "cards")
    if hands.shape in ((0,), (0, 0)):
        return hands.reshape(0, widths[0])
    if hands.ndim != 2 or hands.shape[1] not in widths:
        shapes = " or ".join(f"(n, {width})" for width in widths)
        raise CardError(f"expected an array of shape {shapes}, a hand to a row, not {hands.shape}")
    if hands.dtype.isnative and hands.flags.aligned:
        return hands
    return hands.astype(hands.dtype.newbyteorder("="))


def _integers(values: ArrayLike, what: str) -> NDArray[np.integer[Any]]:
    if type(values) is not np.ndarray and np.ma.is_masked(values):
        raise CardError(f"some of the {what} are masked; drop those rows first")
    try:
        array = np.asarray(values)
    except ValueError:
        raise CardError(f"every row of {what} must have the same length") from None
    if not array.size and not isinstance(values, np.ndarray):
        # NumPy takes an empty list for floats.
        return array.astype(np.uint8)
    if array.dtype == object and all(isinstance(item, Integral) for item in array.flat):
        # This is how pandas hands over its nullable integers.
        array = np.array(array.tolist(), None if array.size else np.uint8).reshape(array.shape)
    if array.dtype.kind not in "iu":
        if hasattr(values, "isna") and (gaps := np.argwhere(np.asarray(values.isna()))).size:
            raise CardError(f"row {gaps[0, 0]}: a value is missing; drop such rows first")
        hint = "; to_array() reads hands of text or Cards" if array.dtype.kind in "USO" else ""
        raise InputTypeError(f"{what} must be an array of integers, not of {array.dtype}{hint}")
    return array


def filled(
    out: NDArray[Any] | None,
    hands: NDArray[Any],
    shape: tuple[int, ...],
    dtype: type[np.unsignedinteger[Any]],
    fill: Callable[[NDArray[Any]], None],
) -> NDArray[Any]:
    """The array that `fill` has written: `out` if there is one, by way of a copy if need be."""
    if out is None:
        out = np.empty(shape, dtype)
    elif not isinstance(out, np.ndarray) or out.dtype.kind not in "iu":
        raise InputTypeError(f"out must be an array of integers, best of {dtype.__name__}")
    elif out.shape != shape:
        raise InputError(f"out must have shape {shape}, not {out.shape}")
    elif out.itemsize < np.dtype(dtype).itemsize:
        raise InputError(f"out's type, {out.dtype}, is too small: use {dtype.__name__}")
    elif not out.flags.writeable:
        raise InputError("out is read-only")
    elif out.dtype != dtype or not out.flags.carray or np.may_share_memory(out, hands):
        out[...] = filled(None, hands, shape, dtype, fill)
        return out
    fill(out)
    return out


# The core's first array sets up its link to NumPy, behind a lock that a fork could leave shut.
evaluate_many(np.empty((0, 5), np.uint8))
