"""A game's rules in plain words, for help screens and reports."""

from housepoker.rules.files import Reference
from housepoker.rules.loading import load_rules
from housepoker.rules.model import Document
from housepoker.rules.registry import load_part
from housepoker.rules.schema import Rules
from housepoker.rules.sections import Section, listed, section, span
from housepoker.rules.side_bet_words import side_bet_sections


def describe(rules: Reference | Document) -> tuple[Section, ...]:
    """The rules of a game, or a house way, as titled sections of sentences and tables."""
    document = rules if isinstance(rules, Document) else load_rules(rules)
    sections = tuple(load_part(document.family, "describe")(document))
    bets = side_bet_sections(document) if isinstance(document, Rules) else ()
    # A family that wants them elsewhere than last has placed them itself.
    return (*sections, *(bet for bet in bets if bet not in sections))


def table_section(rules: Rules, deck: str, stake: str, *more: str | None) -> Section:
    """The seats, the deck and the limits. `stake` is what the game calls its main bet."""
    first, *others = map(span, rules.limits)
    elsewhere = f"; other tables take {listed(others)}" if others else ""
    return section(
        "The table",
        "One player plays." if rules.seats == 1 else f"Up to {rules.seats} players share a deal.",
        f"The deck has {deck}, and is shuffled for every round. Suits never rank.",
        f"The {stake} is {first}{elsewhere}.",
        *more,
    )
