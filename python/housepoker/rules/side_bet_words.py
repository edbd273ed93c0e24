"""Side bets in plain words."""

from collections.abc import Iterator

from housepoker.rules.conditions import Conditions, Pattern, write_named_ranks
from housepoker.rules.meter import MeterRules
from housepoker.rules.prices import odds
from housepoker.rules.schema import Rules
from housepoker.rules.sections import (
    PayTableView,
    Section,
    amount,
    line_name,
    listed,
    section,
    span,
)
from housepoker.rules.side_bets import Bet, Line
from housepoker.rules.values import NUMBERS, RANK_NAMES, RANK_PLURALS, rank_runs, write_rate

_CARDS = {
    "player": "the player's cards",
    "dealer": "the dealer's cards",
    "upcard": "the dealer's upcard",
    "board": "the board",
    "flop": "the flop",
    "loser": "the losing hand",
    "dealer:front": "the dealer's front hand",
    "dealer:back": "the dealer's back hand",
}
_RANKED = {
    "high_card": "{rank} high",
    "pair": "a pair of {ranks}",
    "two_pair": "two pair, {ranks} up",
    "three_of_a_kind": "three {ranks}",
    "four_of_a_kind": "four {ranks}",
    **dict.fromkeys(("straight", "flush", "straight_flush"), "{hand}, {rank} high"),
}
_WITH_ARTICLE = ("pair", "straight", "flush", "full_house", "straight_flush", "royal_flush")


def title_of(name: str, entry: Bet | Line) -> str:
    return entry.title or line_name(name)


def prize_of(line: Line) -> str:
    """What the holder of a line gets: *7 to 2*, *500*, *10% of the meter*."""
    if line.share:
        return "the whole meter" if line.share == 1 else f"{write_rate(line.share)} of the meter"
    if line.prize_cents:
        return amount(line.prize_cents)
    return "loses" if line.pays is None else odds(line.pays)


def cards_of(sources: tuple[str, ...]) -> str:
    return listed(map(_cards, sources), "and")


def _cards(source: str) -> str:
    if source in _CARDS:
        return _CARDS[source]
    owner, count = source.split(":")
    return f"the {owner}'s first {'card' if count == '1' else f'{NUMBERS[int(count)]} cards'}"


def conditions_of(bet: Bet, line: Line) -> str:
    """When a line fits. The cards go without saying where they are the bet's."""
    parts = []
    for key, cards, conditions in bet.clauses(line):
        words = _conditions(conditions)
        named = key or cards != bet.cards or line.player or line.dealer
        parts.append(f"in {cards_of(cards)}, {words}" if named else words)
    text = "; and ".join(parts)
    return text[0].upper() + text[1:]


def _conditions(conditions: Conditions) -> str:
    words = _pattern(conditions)
    if conditions.beside:
        words += f", and in the other cards {_pattern(conditions.beside)}"
    return f"{words}, by the {conditions.ranking} ranking" if conditions.ranking else words


def _pattern(pattern: Pattern) -> str:
    facts, rank = [], pattern.rank
    if pattern.hand:
        facts.append(f"the best hand is {_hands(pattern.hand, rank)}")
    if pattern.holds:
        facts.append(f"some cards make {_hands(pattern.holds, rank)}")
    if rank and not facts:
        facts.append(f"the best hand's leading rank is {_ranks(rank)}")
    for alternatives, suit in ((pattern.ranks, ""), (pattern.suited_ranks, " of one suit")):
        if alternatives:
            names = (write_named_ranks(ranks).replace(" ", "-") for ranks in alternatives)
            facts.append(f"there is {listed(names)}{suit}")
    for count, kind in (
        (pattern.suited, "of one suit"),
        (pattern.suited_run, "in a run of one suit"),
        (pattern.same_colour, "of one colour"),
    ):
        if count:
            facts.append(f"at least {count} cards are {kind}")
    if pattern.joker is False and facts:
        return f"{listed(facts, 'and')}, without the joker"
    if pattern.joker is not None:
        facts.append("one card is the joker" if pattern.joker else "no card is the joker")
    return listed(facts, "and")


def _hands(categories: tuple[str, ...], mask: int | None) -> str:
    names = listed(f"{'a ' * (c in _WITH_ARTICLE)}{c.replace('_', ' ')}" for c in categories)
    if not mask:
        return names
    phrase = _RANKED.get(categories[0]) if len(categories) == 1 else None
    phrase = phrase or "{hand} (leading rank {rank})"
    return phrase.format(hand=names, rank=_ranks(mask), ranks=_ranks(mask, RANK_PLURALS))


def _ranks(mask: int, names: tuple[str, ...] = RANK_NAMES) -> str:
    return listed(
        " to ".join(names[rank] for rank in dict.fromkeys(run)) for run in rank_runs(mask)
    )


def side_bet_sections(rules: Rules) -> Iterator[Section]:
    for name, bet in rules.all_side_bets.items():
        yield _section(title_of(name, bet), bet, explained=name in rules.side_bets)


def _section(title: str, bet: Bet, *, explained: bool) -> Section:
    """The lines of a family's own bets are named after their hands, and need no explaining."""
    labels = {name: line.description or title_of(name, line) for name, line in bet.lines.items()}
    rows = tuple(
        (labels[name], prize_of(line), *[conditions_of(bet, line)] * explained)
        for name, line in bet.lines.items()
        if line.has_prize
    )
    envy = tuple(
        (labels[name], amount(line.envy_cents), *[conditions_of(bet, line)] * (not line.has_prize))
        for name, line in bet.lines.items()
        if line.envy_cents
    )
    return section(
        f"Side bet: {title}" if explained else f"The {title} bet",
        *_sentences(bet),
        *(_meter_sentences(bet, bet.meter) if bet.meter else ()),
        PayTableView(title, ("Hand", "Pays", *["When"] * explained), rows),
        PayTableView("Envy", ("Hand", "Pays"), tuple(row[:2] for row in envy)),
        *(f"{row[0]} earns only envy. {row[2]}." for row in envy if explained and row[2:]),
    )


def _sentences(bet: Bet) -> Iterator[str]:
    lines = bet.lines.values()
    read = {cards for line in lines for _, cards, _ in bet.clauses(line)}
    sources = {source.split(":")[0] for cards in read for source in cards}
    subject = cards_of(bet.cards) if bet.cards in read else "the cards that its lines name"
    ranking = f", by the {bet.ranking} ranking" if bet.ranking else ""
    yield f"An optional bet of {span(bet.limits)} on {subject}{ranking}."
    if "player" in sources:
        regardless = "" if bet.fold_forfeits else ", whatever the player then does"
        yield f"The player's cards count as they were dealt{regardless}."
    if "loser" in sources:
        yield "The losing hand is the lower at the showdown; a tie or a push has none."
    if len(lines) > 1:
        yield "Of the lines that fit, the one that pays most counts."
    if bet.fold_forfeits:
        yield "A fold gives the bet up."
    if any(line.prize_cents or line.share for line in lines):
        yield "A prize that is not given as odds takes the place of the stake."
    if any(line.envy_cents for line in lines):
        least = bet.envy_threshold_cents
        who = f"With a bet of {amount(least)} or more, a seat" if least else "A seat with this bet"
        yield (
            f"{who} also gets an envy prize for each other seat that holds a hand in the envy "
            "table."
        )


def _meter_sentences(bet: Bet, meter: MeterRules) -> Iterator[str]:
    def money(cents: int) -> str:
        return f"{amount(cents)} {meter.currency or ''}".strip()

    lines, seed = bet.lines.values(), money(meter.seed_cents)
    kept = f", and {write_rate(meter.reserve)} to its reserve" if meter.reserve else ""
    yield (
        f"{write_rate(meter.contribution)} of each bet goes to a meter that every table of the "
        f"game shares{kept}."
    )
    if meter.cap_cents:
        yield f"The meter stops at {money(meter.cap_cents)}; the rest then goes to the reserve."
    if meter.must_hit_by_cents:
        yield (
            f"The meter must hit by {money(meter.must_hit_by_cents)}: any bet may win it at "
            "random, whatever its cards and even after a fold; the higher it stands, the likelier."
        )
    if meter.reserve or meter.cap_cents:
        yield f"Once won, the meter restarts from the reserve, which the house makes up to {seed}."
    else:
        yield f"Once won, the meter restarts at {seed}."
    if any(line.share for line in lines) and any(not line.share for line in lines):
        yield "A share of the meter counts before any other line."
    if any(line.prize_cents for line in lines):
        yield f"The {'meter' if meter.prizes_from_meter else 'house'} pays the fixed prizes."
    if meter.top_up:
        yield f"The house tops the meter up whenever it falls below {seed}."
