"""A hand that is to be played, and the moves that it has."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from housepoker.errors import InputError, suggest
from housepoker.games.actions import Decision
from housepoker.rules.sections import listed


class Turn(NamedTuple):
    """All that the legal moves may depend on. It holds no card that the player cannot see."""

    box: int
    cards: tuple[str, ...]
    ante_cents: int
    earlier: tuple[str, ...]
    """This hand's decisions so far."""
    street: int
    board: tuple[str, ...]
    picked: tuple[str, ...] | None = None
    """The cards that one action names, when only that action is being looked for."""
    drawn: int = 0
    """How many cards the hand has exchanged."""

    def picks(self, count: int) -> Iterable[tuple[str, ...]]:
        """The ways to pick so many cards of the hand."""
        if self.picked is None:
            return combinations(self.cards, count)
        return (self.picked,) if len(self.picked) == count else ()


class LegalMove(NamedTuple):
    """Two moves of one turn differ in `decision` or in `cards`."""

    action: Decision
    decision: str
    """What events and histories call it. A hand that says ``fold`` is out of the round."""
    cards: tuple[str, ...] = ()
    wager: str | None = None
    cents: int = 0
    """What it adds to the stake of `wager`, or takes back if negative."""
    reserve_cents: int = 0
    """What the player must have left after that, for a raise."""
    draws: int = 0
    """It swaps `cards` for so many from the deck."""
    final: bool = True
    """Whether it ends the hand's turn on this street."""
    label: str | None = None
    foul: bool = False
    """Whether the table takes it only to penalise it."""


def named_move(moves: Sequence[LegalMove], text: str) -> LegalMove:
    """The move that a player means by ``fold``, ``call``, ``bet 3x``, ``raise 3`` or ``3x``."""
    said, size = _spelling(text[:40])
    found = []
    for move in moves:
        names = (move.decision, move.label or "", move.action.type, *move.action.typed_as)
        named = not said or said in [_spelling(name)[0] for name in names]
        if (said or size) and named and size in ("", _spelling(move.decision)[1]):
            found.append(move)
    if len(found) > 1:
        raise InputError(f"say which {text[:40].strip()}: {listed(o.decision for o in found)}")
    if not found:
        choices = [move.decision for move in moves]
        raise InputError(f"there is no {text[:40].strip()} here: {suggest(text[:40], choices)}")
    return found[0]


def _spelling(text: str) -> tuple[str, str]:
    """A move's words, and its size."""
    words, size = re.findall(r"(?s)^(.*?)([0-9]*)\s*[x×]?\s*$", text.lower())[0]
    return "".join(filter(str.isalnum, words)), size
