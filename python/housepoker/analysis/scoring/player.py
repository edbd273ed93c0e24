"""A user's functions in the player's seat: they are lent copies, and their answers are checked."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from housepoker.analysis.scoring.question import Indices, Question, Sight
from housepoker.analysis.scoring.referee import Referee
from housepoker.errors import InputTypeError

Strategy: TypeAlias = Callable[..., object]


@dataclass(frozen=True, slots=True)
class Player:
    """One of the user's functions, and the parts of the sight that it is called with."""

    referee: Referee[Any]
    function: Strategy
    sees: tuple[str, ...]
    batch: int

    def __post_init__(self) -> None:
        wanted = self.parameters
        if not callable(self.function):
            hint = "; simulate() takes strategies by name" if isinstance(self.function, str) else ""
            kind = type(self.function).__name__
            raise InputTypeError(f"expected a function of {wanted}, not {kind}{hint}")
        try:
            signature = inspect.signature(self.function)
        except (TypeError, ValueError):
            return  # Compiled functions may have none.
        try:
            signature.bind(*self.sees)
        except TypeError as error:
            game = self.referee.scenario.rules.name
            raise InputTypeError(f"in {game}, {self.name} must take {wanted}: {error}") from None

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))

    @property
    def parameters(self) -> str:
        return f"({', '.join(f'{name}s' for name in self.sees)})"

    def decide(self, sight: Sight, rounds: Indices) -> Indices:
        """A legal action for each row."""
        actions = np.empty(len(rounds), np.intp)
        for start in range(0, len(rounds), self.batch):
            rows = slice(start, start + self.batch)
            part = {name: codes[rows] for name, codes in sight.items()}
            actions[rows] = self._ask(part, rounds[rows])
        return actions

    def _ask(self, sight: Sight, rounds: Indices) -> Indices:
        def where(row: int) -> str:
            return f"round {rounds[row]:,} ({referee.describe(sight, row)})"

        referee, lent = self.referee, {name: sight[name].copy() for name in self.sees}
        try:
            answer = self.function(*lent.values())
        except Exception as error:
            call = f"{self.name}{self.parameters}"
            error.add_note(f"in the call of {call} on the batch from {where(0)}")
            raise
        actions = referee.read_actions(answer, Question(sight, lent, where))
        legal = referee.legal(sight)[np.arange(len(actions)), actions]
        if not legal.all():
            row = int(legal.argmin())
            raise referee.refusal(sight["hand"][row], int(actions[row]), where(row))
        return actions
