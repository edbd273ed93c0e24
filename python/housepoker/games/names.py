"""Hands and comparisons in a dealer's words."""

from collections.abc import Callable

from housepoker._core import HandValue
from housepoker.rules import sections
from housepoker.rules.values import RANK_NAMES, RANKS

_RUNS = ("straight", "straight_flush")
_TAKE_AN_ARTICLE = ("pair", "straight", "flush", "full house", "royal flush", "seven-card")


def rank_name(rank: str) -> str:
    return RANK_NAMES[RANKS.index(rank)]


def spoken(name: str) -> str:
    """A hand's name as it stands in a sentence: *a flush*, but *two pair*."""
    return f"a {name}" if name.startswith(_TAKE_AN_ARTICLE) else name


def spoken_line(line: str) -> str:
    """A pay table's line as it stands in a sentence."""
    return spoken(sections.line_name(line).lower())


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
    rank = rank_name(joker.rank or "A")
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
    verdict = f"{winner} wins with {spoken(name(higher))}, against {spoken(name(lower))}"
    ranks = deciding_ranks(higher, lower)
    if ranks is None:
        return verdict
    return f"{verdict}; the {rank_name(ranks[0])} decides, over the {rank_name(ranks[1])}"


def line_name(line: str) -> str:
    """A key in words, short enough for a label."""
    return line.replace("_", " ")


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
