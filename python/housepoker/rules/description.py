"""A game's rules in plain words, for help screens and reports."""

from housepoker.rules.files import Reference
from housepoker.rules.loading import load_rules
from housepoker.rules.model import Document
from housepoker.rules.registry import load_part
from housepoker.rules.schema import Jackpot, Rules
from housepoker.rules.sections import Section, amount, listed, prize_table, section, span
from housepoker.rules.side_bet_words import side_bet_sections
from housepoker.rules.values import write_rate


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


def jackpot_section(jackpot: Jackpot) -> Section:
    shares = {
        line: "the whole meter" if share == 1 else f"{write_rate(share)} of the meter"
        for line, share in jackpot.meter_shares.items()
    }
    fixed = {line: f"{times:,} × the bet" for line, times in jackpot.fixed_prizes.items()}
    seed = f"{amount(jackpot.seed_cents)} {jackpot.currency or ''}".strip()
    return section(
        "The progressive bet",
        f"An optional bet of {amount(jackpot.bet_cents)}, placed with the ante and never returned.",
        "It is judged on the player's five cards alone: the dealer need not qualify, and the "
        "player need not win.",
        "A fold gives it up." if jackpot.fold_forfeits else "It wins even after a fold.",
        f"{write_rate(jackpot.contribution)} of each bet goes to a meter that every table of the "
        f"game shares. Once won, the meter restarts at {seed}.",
        "Every prize comes out of the meter."
        if jackpot.prizes_from_meter
        else "The house pays the fixed prizes; only shares of the meter come out of it.",
        "The house tops the meter up whenever it falls below that seed."
        if jackpot.top_up
        else None,
        prize_table("Progressive", shares | fixed),
    )
