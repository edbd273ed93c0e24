"""The errors that a user can cause. Those about a bad value are also `ValueError`s."""

from collections.abc import Iterable


class HousePokerError(Exception):
    """The base of every error that a user can cause."""


class InputError(HousePokerError, ValueError):
    """An argument has a value that cannot be used."""


class InputTypeError(InputError, TypeError):
    """An argument is the wrong kind of thing."""


class CardError(InputError):
    """A card is unknown, repeated or out of place, or there are too few or too many."""


class FoulError(InputError):
    """A Pai Gow setting whose front outranks its back."""


class MoneyError(InputError):
    """An amount of money is malformed, finer than a cent, or out of range."""


class RulesError(InputError):
    """A game or house way is unknown, or its file is wrong."""


class MissingExtraError(HousePokerError, ImportError):
    """A feature needs packages that the base install leaves out."""


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, and the choices."""
    from difflib import get_close_matches

    choices, name = list(known), name[:100].lower()
    # A misspelling first; then a whole word, so that one_pair leads to pair and not to two_pair.
    nearest = (
        get_close_matches(name, choices, n=1, cutoff=0.8)
        or [choice for choice in choices if choice in name.split("_")]
        or get_close_matches(name, choices, n=1, cutoff=0.5)
    )
    start = f"did you mean {nearest[0]!r}? The" if nearest else "the"
    return f"{start} choices are: {', '.join(choices)}"
