"""The moves of a street, beside the fold."""

from dataclasses import dataclass

from housepoker.games.actions import Decision


@dataclass(frozen=True, slots=True)
class Check(Decision):
    """Stay in, and change no stake."""

    type = "check"
    typed_as = ("check", "ride")
    box: int | None = None


@dataclass(frozen=True, slots=True)
class Play(Decision):
    """Bet so many antes."""

    type = "play"
    typed_as = ("play", "raise", "call")
    antes: int
    box: int | None = None


@dataclass(frozen=True, slots=True)
class TakeBack(Decision):
    """Take back the wager that this street frees."""

    type = "take_back"
    typed_as = ("pull", "back")
    box: int | None = None
