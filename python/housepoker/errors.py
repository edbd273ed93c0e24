"""The errors that a user can cause. Those about a bad value are also `ValueError`s."""

from collections.abc import Iterable, Mapping

_FILLERS = ("a", "of", "one", "poker", "the")
_NUMBERS = {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "7": "seven"}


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


def suggest(name: str, known: Iterable[str], other_names: Mapping[str, str] | None = None) -> str:
    """The end of a message about an unknown name: the one that was meant, and the choices.

    `other_names` leads from what people also call a choice to that choice.
    """
    choices = list(known)
    spellings = {choice: choice for choice in choices} | dict(other_names or {})
    fits = [(_likeness(name[:100], spelling), choice) for spelling, choice in spellings.items()]
    best = max((likeness for likeness, _ in fits), default=0)
    meant = {choice for likeness, choice in fits if likeness == best}
    start = f"did you mean {meant.pop()!r}? The" if best and len(meant) == 1 else "the"
    return f"{start} choices are: {', '.join(choices)}"


def _likeness(typed: str, known: str) -> float:
    """Above zero for a misspelling, and least for a part of the name.

    Every typed word must be accounted for. Names that differ in one word look alike, yet a
    three-card game is no five-card game, and three pairs are not three of a kind.
    """
    from difflib import SequenceMatcher

    def ratio(word: str, other: str) -> float:
        shortened = len(word) > 2 and other.startswith(word)
        return max(SequenceMatcher(None, word, other).ratio(), 0.8 * shortened)

    if "".join(_words(typed)) == "".join(_words(known)):
        return 1
    words, rest = ([w for w in _words(name) if w not in _FILLERS] for name in (typed, known))
    if len(words) != len(rest) and (joined := ratio("".join(words), "".join(rest))) >= 0.9:
        return joined
    scores = []
    for word in words:
        if not rest:
            return 0
        score, nearest = max((ratio(word, other), other) for other in rest)
        scores.append(score)
        rest.remove(nearest)
    worst = min(scores, default=0)
    if rest:
        return worst / 2 if worst >= 0.8 else 0
    return worst if worst >= 0.7 else 0


def _words(name: str) -> list[str]:
    words = "".join(c if c.isalnum() else " " for c in name.lower()).split()
    return [_NUMBERS.get(word, word) for word in words]
