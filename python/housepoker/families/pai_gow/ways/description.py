"""A house way in plain words."""

from housepoker.families.pai_gow.ways.schema import SINGLES, HouseWayFile, HouseWayRule, front_words
from housepoker.rules.sections import PayTableView, Section, listed, section
from housepoker.rules.values import RANK_FACES, rank_runs

TERMS = (
    "A complete hand is a straight, flush or straight flush. Singles are the ranks held once, "
    "and the set is the largest group of three or more.",
    "The joker counts as an ace, except that it may also make a complete hand.",
)
_HANDS = {
    "full_house": "a full house",
    "four_and_pair": "four of a kind with a pair",
    "four_and_three": "four of a kind with three of a kind",
}
_FRONTS = {
    name: f"the {name.replace('_', ' ')}".replace("singles", "highest singles") for name in SINGLES
} | {
    "two_highest_singles": "the two highest singles",
    "middle_pair": "the middle pair",
    "highest_pair": "the highest pair",
    "lowest_pair": "the lowest pair",
    "two_of_the_set": "two of the set",
    "two_of_the_lower_set": "two of the other set",
    "one_of_the_set_and_highest_single": "one of the set and the highest single",
    "best_leaving_complete_hand": "the best that leaves a complete hand",
}


def describe_way(way: HouseWayFile) -> Section:
    rows = tuple(
        (str(number), holding_words(rule), front_phrase(rule, way))
        for number, rule in enumerate(way.rules, 1)
    )
    return section(
        way.title if "house way" in way.title.lower() else f"House way: {way.title}",
        way.description,
        "The first row that fits decides the front; of the settings with that front, the one with "
        "the best back is played.",
        *TERMS,
        PayTableView("", ("Rule", "The seven cards hold", "Front"), rows),
    )


def _ranks(mask: int, conjunction: str = "or") -> str:
    runs = (
        RANK_FACES[low] + (f" to {RANK_FACES[high]}" if high > low else "")
        for low, high in rank_runs(mask)
    )
    return listed(runs, conjunction)


def holding_words(rule: HouseWayRule) -> str:
    hands = [_HANDS.get(hand) or hand.replace("_", " ") for hand in rule.hands]
    parts = [listed(hands) if hands else "any hand"]
    for held, thing in (
        (rule.complete, "complete hand"),
        (rule.straight, "straight"),
        (rule.flush, "flush"),
        (rule.straight_flush, "straight flush"),
        (rule.joker, "joker"),
    ):
        if held is not None:
            parts.append(f"with {'a' if held else 'no'} {thing}")
    for mask, label, conjunction in (
        (rule.set, "set of", "or"),
        (rule.high_pair, "highest pair", "or"),
        (rule.low_pair, "lowest pair", "or"),
        (rule.any_single, "a single", "or"),
        (rule.all_singles, "singles", "and"),
        (rule.highest_single, "highest single", "or"),
        (rule.straight_top, "a straight whose top card is", "or"),
    ):
        if mask:
            parts.append(f"{label} {_ranks(mask, conjunction)}")
    return "; ".join(parts)


def front_phrase(rule: HouseWayRule, way: HouseWayFile) -> str:
    for number, later in enumerate(way.rules, 1):
        if rule.play_as and later.name.casefold() == rule.play_as.casefold():
            return f"by the rules from number {number} on, “{later.name}”"
    fronts = [_FRONTS[front] for front in rule.fronts]
    front = fronts[0] if len(fronts) == 1 else f"{listed(fronts)}, whichever is best"
    least = rule.front_at_least and front_words(rule.front_at_least, least=True)
    most = rule.front_at_most and front_words(rule.front_at_most, least=False)
    if least and most:
        provided = [f"is {least}" if least == most else f"is from {least} to {most}"]
    else:
        provided = [f"is at least {least}" if least else f"is at most {most}"] * bool(least or most)
    if rule.keeps_complete is not None:
        provided.append(f"leaves {'a' if rule.keeps_complete else 'no'} complete hand")
    return f"{front}, if that {listed(provided, 'and')}" if provided else front
