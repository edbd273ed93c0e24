"""Hands and comparisons in a dealer's words."""

from collections.abc import Callable

from housepoker._core import HandValue

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(zip("23456789TJQKA", _RANK_WORDS.split(), strict=True))
_RUNS = ("straight", "straight_flush")


def is_ace_king(value: HandValue) -> bool:
    """Whether this is a high-card hand that holds an ace and a king."""
    return value.category == "high_card" and value.ranks[:2] == ("A", "K")


def stud_hand_name(value: HandValue) -> str:
    """A stud table calls a high-card hand *ace-king* if it holds both, and *no game* if not."""
    if value.category != "high_card":
        return value.description
    return "ace-king" if is_ace_king(value) else "no game"


def pai_gow_hand_name(value: HandValue) -> str:
    """The hand's description, with what the joker stood for."""
    joker = value.joker
    if joker is None:
        return value.description
    suited = value.category in ("flush", "straight_flush", "royal_flush")
    rank = RANK_NAMES[joker.rank or "A"]
    meaning = f"the {joker.name}" if suited else f"{'an' if rank[0] in 'ae' else 'a'} {rank}"
    return f"{value.description} (the joker as {meaning})"


def deciding_ranks(higher: HandValue, lower: HandValue) -> tuple[str, str] | None:
    """The first ranks that differ, unless the categories or two runs decide by themselves."""
    if higher.category != lower.category or higher.category in _RUNS:
        return None
    pairs = zip(higher.ranks, lower.ranks, strict=False)
    return next(((high, low) for high, low in pairs if high != low), None)


def why_higher(
    winner: str, higher: HandValue, lower: HandValue, name: Callable[[HandValue], str]
) -> str:
    """Why one hand beats another, with the deciding card."""
    verdict = f"{winner} wins with {name(higher)}, against {name(lower)}"
    ranks = deciding_ranks(higher, lower)
    if ranks is None:
        return verdict
    return f"{verdict}; the {RANK_NAMES[ranks[0]]} decides, over the {RANK_NAMES[ranks[1]]}"


def line_name(line: str) -> str:
    """A pay table's key in words."""
    return line.replace("_", " ")


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
