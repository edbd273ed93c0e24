"""Reading what a user's function returns, in each of the forms that it may take."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from housepoker._core import FRONTS, Setting
from housepoker.analysis.scoring.referee import Codes, Flags, Indices, Sight, describe
from housepoker.analysis.scoring.stud import EXCHANGE, FOLD, RAISE
from housepoker.errors import InputError, InputTypeError

_FRONT_BY_PLACES = np.zeros((7, 7), np.intp)
for _number, (_first, _second) in enumerate(FRONTS):
    _FRONT_BY_PLACES[_first, _second] = _FRONT_BY_PLACES[_second, _first] = _number

_STUD_FORMS = "one decision for each hand: true to raise, an action code, or 'fold' or 'raise'"
_PAI_GOW_FORMS = (
    "for each hand the front's number (n,), its two places (n, 2), seven booleans that mark it "
    "(n, 7), the seven cards with the front first (n, 7), or a Setting"
)


@dataclass(frozen=True, slots=True)
class Question:
    """One call of the user's function."""

    sight: Sight
    rounds: Indices
    """Each row's round, counted from one."""

    def where(self, row: int) -> str:
        return f"round {self.rounds[row]:,} ({describe(self.sight, row)})"

    def refuse(self, wrong: Flags, why: Callable[[int], str]) -> None:
        """Name the first round that is `wrong`, if any is."""
        if wrong.any():
            row = int(wrong.argmax())
            raise InputError(f"{self.where(row)}: {why(row)}")

    def refuse_all(self, error: type[InputError], got: str, forms: str) -> NoReturn:
        raise error(
            f"the strategy returned {got} for a batch of {len(self.rounds):,} that starts at "
            f"{self.where(0)}; it must return {forms}"
        )

    def refuse_reordering(self, lent: Codes, by_place: Flags) -> None:
        """A place in a hand that the function has sorted could mean either of two cards."""
        hands = self.sight["hand"]
        if lent.shape == hands.shape and not np.array_equal(lent, hands):
            moved = (lent != hands).any(axis=1) & (np.sort(lent) == np.sort(hands)).all(axis=1)
            why = "the strategy reordered the hand in place, so its places are ambiguous"
            self.refuse(moved & by_place, lambda _: f"{why}; sort a copy")


def read_moves(answer: object, question: Question, lent: Codes, actions: int) -> Indices:
    """Stud action codes, each below `actions`. `lent` is the function's copy of the hands."""
    array = _as_array(answer, question, "biuU", _STUD_FORMS)
    if array.shape != question.rounds.shape:
        question.refuse_all(InputError, f"shape {array.shape}", _STUD_FORMS)
    if array.dtype.kind == "U":
        unknown = (array != "fold") & (array != "raise")
        question.refuse(unknown, lambda row: f"{str(array[row])[:20]!r} is not 'fold' or 'raise'")
        return np.where(array == "raise", RAISE, FOLD)
    choices = "0 folds and 1 raises"
    if actions > EXCHANGE:
        choices = "0 folds, 1 raises, and 2 to 6 exchange a card"
    codes = array.astype(np.uint8) if array.dtype.kind == "b" else array
    wrong = (codes < 0) | (codes >= actions)
    question.refuse(wrong, lambda row: f"{codes[row]} is not an action: {choices}")
    question.refuse_reordering(lent, codes >= EXCHANGE)
    return codes.astype(np.intp)


def read_fronts(answer: object, question: Question, lent: Codes) -> Indices:
    """The number of each hand's front. `lent` is the function's copy of the hands."""
    if isinstance(answer, list | tuple) and answer and all(type(a) is Setting for a in answer):
        answer = [[card.code for card in each.front + each.back] for each in answer]
    array, count = _as_array(answer, question, "biu", _PAI_GOW_FORMS), len(question.rounds)
    marks = array.dtype.kind == "b"
    if array.shape == (count, 7) and not marks:
        return _from_cards(array, question)
    question.refuse_reordering(lent, np.ones(count, np.bool_))
    if array.shape == (count, 7):
        marked = array.sum(axis=1)
        question.refuse(marked != 2, lambda row: f"a front is 2 cards, not {marked[row]}")
        return _from_places(array.nonzero()[1].reshape(count, 2), question)
    if marks or array.shape not in ((count,), (count, 2)):
        question.refuse_all(InputError, f"{array.dtype} of shape {array.shape}", _PAI_GOW_FORMS)
    if array.ndim == 2:
        return _from_places(array, question)
    wrong = (array < 0) | (array >= len(FRONTS))
    question.refuse(wrong, lambda row: f"{array[row]} is not a front's number, from 0 to 20")
    return array.astype(np.intp)


def _from_places(places: NDArray[Any], question: Question) -> Indices:
    first, second = places.T
    wrong = ((places < 0) | (places > 6)).any(axis=1) | (first == second)
    hint = "are not two different places from 0 to 6 (to name cards, return all seven)"
    question.refuse(wrong, lambda row: f"{first[row]} and {second[row]} {hint}")
    fronts: Indices = _FRONT_BY_PLACES[first, second]
    return fronts


def _from_cards(cards: NDArray[Any], question: Question) -> Indices:
    hands = question.sight["hand"]
    wrong = (np.sort(cards) != np.sort(hands)).any(axis=1)
    question.refuse(
        wrong,
        lambda row: f"the codes {cards[row].tolist()} are not the hand's, {hands[row].tolist()}",
    )
    first, second = ((hands == cards[:, [column]]).argmax(axis=1) for column in (0, 1))
    fronts: Indices = _FRONT_BY_PLACES[first, second]
    return fronts


def _as_array(answer: object, question: Question, kinds: str, forms: str) -> NDArray[Any]:
    if isinstance(answer, np.ma.MaskedArray) and np.ma.is_masked(answer):
        question.refuse_all(InputError, "an array with masked entries", forms)
    try:
        array = np.asarray(answer)
        if array.dtype == object and array.ndim:
            array = np.asarray(array.tolist())
    except ValueError:
        question.refuse_all(InputError, "rows of unequal length", forms)
    if array.dtype.kind not in kinds:
        got = f"{array.dtype} values" if array.ndim else type(answer).__name__
        question.refuse_all(InputTypeError, "None" if answer is None else got, forms)
    return array
