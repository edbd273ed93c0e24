"""A house way on one page, for dealers."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from housepoker import _core
from housepoker.analysis.files import File, writable, write_whole
from housepoker.analysis.simulation.dealing import deal_rows
from housepoker.analysis.strategy.card import PlainRule, RuleCard
from housepoker.cards import PAI_GOW_DECK
from housepoker.errors import HousePokerError, InputError
from housepoker.families.pai_gow.ways.description import TERMS, front_phrase, holding_words
from housepoker.families.pai_gow.ways.loading import compile_house_way, load_house_way
from housepoker.families.pai_gow.ways.schema import HouseWayFile
from housepoker.rules.files import Reference
from housepoker.rules.sections import PayTableView
from housepoker.rules.values import RANK_FACES, RANKS

_GRID = (
    "Two pairs, the higher down the side, with no joker and no complete hand: "
    "the least front with which both stay behind"
)
_DEALS, _TRIED = 20_000, 300


def house_way_card(
    way: Reference | HouseWayFile, output: File, ranking: str | _core.Ranking = "pai-gow"
) -> None:
    """Write a web page that prints on one sheet: each rule with a hand, and the two-pair grid."""
    path, file = writable(output, "the card"), load_house_way(way)
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"a card is a web page: end the name of {path} with .html")
    compiled = compile_house_way(file, ranking)
    sentences = (file.description, "Use the first rule that fits.", *TERMS)
    footer = "Each example shows the back, and then the front."
    rules = plain_rules(file, compiled, named=True)
    card = RuleCard("House way", file.title, sentences, rules, two_pair_grid(compiled), footer)
    write_whole(path, card.page())


def plain_rules(
    file: HouseWayFile, way: _core.HouseWay, count: int | None = None, *, named: bool = False
) -> list[PlainRule]:
    """The first `count` of the way's rules, in words and with an example each."""
    found = []
    for rule, setting in zip(file.rules[:count], _examples(file, way), strict=False):
        when, play = holding_words(rule), front_phrase(rule, file)
        name = rule.name if named and rule.name.casefold() != when.casefold() else ""
        example = (setting.back, setting.front) if setting else ()
        found.append(
            PlainRule(when, f"{'Set' if rule.play_as else 'In front:'} {play}", name, example)
        )
    return found


def _examples(file: HouseWayFile, way: _core.HouseWay) -> Iterator[_core.Setting | None]:
    """For each rule, a hand that would be set otherwise without it, if some deals show one."""
    decided = defaultdict[str | None, list[_core.Setting]](list)
    for setting in map(way.set, deal_rows(len(PAI_GOW_DECK), 7, _DEALS, seed=0).tolist()):
        decided[setting.rule].append(setting)
    for place, (rule, typical) in enumerate(zip(file.rules, way.examples(), strict=True)):
        example = typical
        # Without the rule, a way may be invalid or fail to set a hand, and then any example shows.
        with suppress(HousePokerError):
            without = replace(file, rules=file.rules[:place] + file.rules[place + 1 :])
            rest = _core.HouseWay(way.name, without.for_core(), way.ranking)
            hands = filter(None, (typical, *decided[rule.name][:_TRIED]))
            changed = (s for s in hands if rest.set(s.front + s.back).front_value != s.front_value)
            example = next(changed, typical)
        yield example


def two_pair_grid(way: _core.HouseWay) -> PayTableView:
    """The higher pair down the side, and the lower along the top."""
    rows = tuple(
        (RANK_FACES[high], *(_two_pairs(way, high, low) if low < high else "" for low in range(12)))
        for high in range(1, 13)
    )
    return PayTableView(_GRID, ("", *RANK_FACES[:12]), rows)


def _two_pairs(way: _core.HouseWay, high: int, low: int) -> str:
    kept: dict[tuple[int, int], set[bool]] = {}
    pairs = [RANKS[rank] + suit for rank, suits in ((high, "cd"), (low, "hs")) for suit in suits]
    for singles in combinations([r for r in reversed(range(13)) if r not in (high, low)], 3):
        cards = [*pairs, *(RANKS[rank] + suit for rank, suit in zip(singles, "cdh", strict=True))]
        if _core.evaluate(cards, way.ranking).category == "two_pair":
            keeps = way.set(cards).back_value.category == "two_pair"
            kept.setdefault(singles[:2], set()).add(keeps)
    keeping = sorted(front for front, ways in kept.items() if True in ways)
    if not keeping:
        return "split"
    if any(False in ways for front, ways in kept.items() if front >= keeping[0]):
        return "varies"
    if keeping[0] == min(kept):
        return "keep"
    top, second = keeping[0]
    any_second = keeping[0] == min(front for front in kept if front[0] == top)
    return RANK_FACES[top] + ("" if any_second else f"-{RANK_FACES[second]}")
