"""One call of a user's function, and the errors for an answer that does not fit it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from housepoker.errors import InputError, InputTypeError

Codes: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Sight: TypeAlias = dict[str, Codes]
"""All that the player may see, by name, a row to a round. ``hand`` comes first."""


@dataclass(frozen=True, slots=True)
class Question:
    sight: Sight
    lent: Sight
    """The copies that the function is given."""
    where: Callable[[int], str]
    """A row's round and cards, for an error."""

    def __len__(self) -> int:
        return len(self.sight["hand"])

    def as_array(self, answer: object, kinds: str, forms: str) -> NDArray[Any]:
        """The answer, if its NumPy kind is one of `kinds`. `forms` says what it may be."""
        if isinstance(answer, np.ma.MaskedArray) and np.ma.is_masked(answer):
            self.refuse_all("an array with masked entries", forms)
        try:
            array = np.asarray(answer)
            if array.dtype == object and array.ndim:
                array = np.asarray(array.tolist())
        except ValueError:
            self.refuse_all("rows of unequal length", forms)
        if array.dtype.kind not in kinds:
            got = f"{array.dtype} values" if array.ndim else type(answer).__name__
            self.refuse_all("None" if answer is None else got, forms, InputTypeError)
        return array

    def refuse(self, wrong: Flags, why: Callable[[int], str]) -> None:
        """Name the first round that is `wrong`, if any is."""
        if wrong.any():
            row = int(wrong.argmax())
            raise InputError(f"{self.where(row)}: {why(row)}")

    def refuse_all(self, got: str, forms: str, error: type[InputError] = InputError) -> NoReturn:
        raise error(
            f"the strategy returned {got} for a batch of {len(self):,} that starts at "
            f"{self.where(0)}; it must return {forms}"
        )

    def refuse_reordering(self, by_place: Flags | bool = True) -> None:
        """A place in a hand that the function has sorted could mean either of two cards."""
        hands, lent = self.sight["hand"], self.lent["hand"]
        if lent.shape == hands.shape and not np.array_equal(lent, hands):
            moved = (lent != hands).any(axis=1) & (np.sort(lent) == np.sort(hands)).all(axis=1)
            why = "the strategy reordered the hand in place, so its places are ambiguous"
            self.refuse(moved & by_place, lambda _: f"{why}; sort a copy")
