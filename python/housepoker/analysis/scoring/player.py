"""A user's functions in the player's seat: they are lent copies, and their answers are checked."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from housepoker.analysis.scoring.answers import Question, read_fronts, read_moves
from housepoker.analysis.scoring.referee import Indices, Referee, Sight
from housepoker.analysis.scoring.stud import EXCHANGE, StudReferee
from housepoker.errors import InputTypeError

Strategy: TypeAlias = Callable[..., object]


@dataclass(frozen=True, slots=True)
class Player:
    """One of the user's functions, and the parts of the sight that it is called with."""

    referee: Referee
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
            game = self.referee.play.rules.name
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
            actions[rows] = self._ask(Question(part, rounds[rows]))
        return actions

    def _ask(self, question: Question) -> Indices:
        referee, sight = self.referee, question.sight
        lent = [sight[name].copy() for name in self.sees]
        try:
            answer = self.function(*lent)
        except Exception as error:
            call = f"{self.name}{self.parameters}"
            error.add_note(f"in the call of {call} on the batch from {question.where(0)}")
            raise
        if isinstance(referee, StudReferee):
            actions = read_moves(answer, question, lent[0], referee.actions)
            if "discard" not in sight:
                why = "to exchange, give score_strategy after_exchange=, for the next decision"
                question.refuse(actions >= EXCHANGE, lambda _: why)
        else:
            actions = read_fronts(answer, question, lent[0])
        legal = referee.legal(sight)[np.arange(len(actions)), actions]
        if not legal.all():
            row = int(legal.argmin())
            raise referee.refusal(sight["hand"][row], int(actions[row]), question.where(row))
        return actions
