"""Judging and paying one hand, for a live round and for an analysis alike."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import product

from housepoker.families.streets.parts import LOSE
from housepoker.families.streets.rules import ANTE_BONUS, StreetsRules
from housepoker.families.streets.tree import FOLD, RESULTS, levels_of, tree_of
from housepoker.games.names import deciding_cards, sentence, spoken, why_higher
from housepoker.games.results import Verdict, WagerResult, lost, outcome_of
from housepoker.hands import HandValue
from housepoker.money import display_amount
from housepoker.rules.levels import Level, level_of, read_level
from housepoker.rules.prices import Price, odds, pays, winnings
from housepoker.rules.sections import listed
from housepoker.rules.values import RANK_NAMES, RANK_PLURALS

_TIES = {"push": "tie", "player": "win", "dealer": "loss"}
_SHOWN = {"win": "win", "tie": "push", "loss": "loss"}
_GROUPS = ("pair", "two_pair", "three_of_a_kind", "full_house", "four_of_a_kind")

_levels = lru_cache(maxsize=64)(levels_of)


def reaches(rules: StreetsRules, hand: Level, least: Level | None) -> bool:
    return least is None or hand.height(rules.order) >= least.height(rules.order)


def outcome(rules: StreetsRules, band: int, result: str) -> str:
    """The name for one of the `RESULTS`, with a hand in this band of the tree's levels."""
    level = _levels(rules)[band]
    unqualified, _, compared = result.rpartition("_")
    if not rules.dealer_cards:
        pushes = rules.pushes_with and reaches(rules, level, rules.pushes_with)
        compared = "win" if reaches(rules, level, rules.wins_with) else "tie" if pushes else "loss"
    elif compared == "tie":
        compared = _TIES[rules.ties]
    if unqualified and not _compares_unqualified(rules):
        compared = ""
    return "_".join(filter(None, (unqualified, compared, level.name)))


def _compares_unqualified(rules: StreetsRules) -> bool:
    return any(wager.unqualified == "compare" for wager in rules.wagers.values())


@lru_cache(maxsize=64)
def _meanings(rules: StreetsRules) -> dict[str, tuple[int, bool, str]]:
    """From an outcome to its band, whether the dealer qualified, and who won, if that matters."""
    found = {}
    for (band, level), result in product(enumerate(_levels(rules)), RESULTS):
        name = outcome(rules, band, result)
        words = name.removesuffix(level.name).split("_")
        found[name] = band, "unqualified" not in words, next(filter(_SHOWN.get, words), "")
    return found


def outcome_label(rules: StreetsRules, name: str) -> str:
    if name == FOLD:
        return "Fold"
    band, qualified, compared = _meanings(rules)[name]
    result = {"win": "win", "tie": "push", "loss": "lose", "": ""}[compared]
    parts = ("dealer does not qualify" * (not qualified), result)
    hands = _between(*(*_levels(rules), Level(""))[band : band + 2])
    return f"{', '.join(filter(None, parts))}: {hands}".capitalize()


def _between(level: Level, following: Level) -> str:
    """The hands from one level up to the next of its category: *pair, sixes to tens*."""
    kind, upper = Level(level.category).words, following.category == level.category
    if not (level.ranks or upper):
        return kind
    if len(level.ranks) > 1 or (upper and len(following.ranks) > 1):
        return f"{level.words}, below {following.words}" if upper else f"{level.words} and up"

    def say(rank: int) -> str:
        return RANK_PLURALS[rank] if level.category in _GROUPS else f"{RANK_NAMES[rank]} high"

    if not level.ranks:
        return f"{kind}, below {say(following.ranks[0])}"
    low, high = level.ranks[0], following.ranks[0] - 1 if upper else len(RANK_NAMES) - 1
    return f"{kind}, {say(low)}" + f" to {say(high)}" * (high > low)


def judge(
    rules: StreetsRules, player: HandValue, dealer: HandValue | None, who: str = "the player"
) -> Verdict:
    """Of a hand that did not fold, which the reason calls `who`."""
    mine, order, told = level_of(player), rules.order, None
    band = bisect_right(_levels(rules), mine.height(order), key=lambda at: at.height(order)) - 1
    if dealer is None:
        name = outcome(rules, band, "win")
        compared = _meanings(rules)[name][2]
        reason = _against_the_table(rules, player, compared, who)
    else:
        raw = "win" if player > dealer else "loss" if player < dealer else "tie"
        qualified = reaches(rules, level_of(dealer), rules.qualifier)
        name = outcome(rules, band, raw if qualified else f"unqualified_{raw}")
        compared = _meanings(rules)[name][2]
        reason = _against_the_dealer(rules, player, dealer, who) if compared else ""
        if not qualified:
            least = spoken(rules.qualifier.words) if rules.qualifier else ""
            short = f"The dealer does not qualify, with less than {least}"
            told = f"{short}{_if_unqualified(rules, name)}. {reason}".strip()
            reason = f"{short}. {reason}".strip()
    # With nothing compared, the hand is as good as its wagers: they say whether it lost.
    shown = _SHOWN[compared] if compared else _unopposed(rules)
    deciding = deciding_cards(player, dealer) if dealer and compared else ()
    return Verdict(name, reason, (("hand", shown, told or reason),), deciding)


def _if_unqualified(rules: StreetsRules, name: str) -> str:
    """What follows for the wagers, for the cloth, where they have no sentences of their own."""
    settled = [
        f"{rules.title_of(wager)} {verb(price)}"
        for wager, price, line, _ in prices(rules, name)
        if (terms := rules.wagers.get(wager)) and terms.unqualified != "compare"
        if line not in terms.bonus
    ]
    return f", so {listed(settled, 'and')}" if settled else ""


def _unopposed(rules: StreetsRules) -> str:
    given = [wager.unqualified for wager in rules.wagers.values()]
    return outcome_of(sum(1 if isinstance(each, str) or each > 0 else int(each) for each in given))


def _against_the_table(rules: StreetsRules, player: HandValue, compared: str, who: str) -> str:
    held = spoken(player.description)
    if compared == "win":
        return sentence(f"{who} wins with {held}")
    least = spoken(rules.wins_with.words) if rules.wins_with else ""
    verb = "pushes" if compared == "tie" else "loses"
    return sentence(f"{who} {verb} with {held}: a win needs {least} or better")


def _against_the_dealer(rules: StreetsRules, player: HandValue, dealer: HandValue, who: str) -> str:
    if player > dealer:
        return sentence(why_higher(who, player, dealer, str))
    if player < dealer:
        return sentence(why_higher("the dealer", dealer, player, str))
    goes = "" if rules.ties == "push" else f", and a tie goes to the {rules.ties}"
    return f"Both have {spoken(player.description)}, equal in every card{goes}."


def line_of(rules: StreetsRules, table: Mapping[str, Price], hand: Level) -> str | None:
    """The highest line that the hand reaches within its own category."""
    kinds = {hand.category, hand.category.replace("royal", "straight")}
    lines = (level for level in map(read_level, table) if level.category in kinds)
    fitting = [level for level in lines if reaches(rules, hand, level)]
    return max(fitting, key=lambda level: level.height(rules.order)).name if fitting else None


def pay(
    rules: StreetsRules, verdict: Verdict, stakes_cents: Mapping[str, int]
) -> list[WagerResult]:
    staked = {name: stakes_cents[name] for name in rules.wager_order if stakes_cents.get(name)}
    if verdict.outcome == FOLD:
        return [lost(name, cents, verdict.reason) for name, cents in staked.items()]
    results = []
    for name, price, line, why in prices(rules, verdict.outcome):
        if name == ANTE_BONUS or name in staked:
            net = winnings(staked["ante" if name == ANTE_BONUS else name], price)
            reason = f"{verdict.reason} {why}".strip() if name == "ante" else why
            results.append(
                WagerResult(name, outcome_of(net), staked.get(name, 0), net, reason, line)
            )
    return results if rules.max_payout_cents is None else _capped(results, rules.max_payout_cents)


@lru_cache(maxsize=4096)
def prices(rules: StreetsRules, name: str) -> list[tuple[str, Price, str | None, str]]:
    """Each wager's price in this outcome, with the line that gives it and a sentence."""
    band, qualified, compared = _meanings(rules)[name]
    hand, found = _levels(rules)[band], []
    for wager in rules.wager_order:
        terms, table = rules.wagers[wager], rules.paytable_of(wager)
        compares = qualified or terms.unqualified == "compare"
        does, why = compared if compares else terms.unqualified, ""
        if line := line_of(rules, terms.bonus, hand):
            price, why = terms.bonus[line], ", whatever the result"
        elif does == "win":
            line = line_of(rules, table, hand)
            price = table[line] if line else terms.win
        elif isinstance(does, str):
            price = terms.tie if does == "tie" else terms.loss
        else:
            price, why = does, ", as the dealer does not qualify"
        found.append((wager, price, line, _said(rules.title_of(wager), price, line, why)))
    if (line := line_of(rules, rules.ante_bonus, hand)) and (price := rules.ante_bonus[line]):
        found.append((ANTE_BONUS, price, line, _said("The ante bonus", price, line, "")))
    return found


def rows(rules: StreetsRules, table: Mapping[str, Price]) -> list[tuple[str, str, str]]:
    """A pay table as it is printed, best first: each line's name, its hands and its price."""
    lines = {read_level(line): price for line, price in table.items()}
    names = {}
    if table and table is rules.paytable and (least := rules.wins_with):
        # With no dealer, the table is the whole story: what does not win is left out, or pushes.
        if (line := line_of(rules, table, least)) is not None:
            lines[least], names[least] = table[line], line
        lines = {level: price for level, price in lines.items() if reaches(rules, level, least)}
        if rules.pushes_with:
            lines[rules.pushes_with] = rules.wagers["ante"].tie
    order = sorted(lines, key=lambda level: level.height(rules.order), reverse=True)
    return [
        (
            names.get(level, level.name),
            _between(level, above).capitalize(),
            _price_words(lines[level]),
        )
        for above, level in zip((Level(""), *order), order, strict=False)
    ]


def _price_words(price: Price) -> str:
    return "loses" if price == LOSE else odds(price)


def verb(price: Price) -> str:
    return "loses" if price == LOSE else pays(price)


def _said(title: str, price: Price, line: str | None, why: str) -> str:
    held = f" for {spoken(read_level(line).words)}" if line else ""
    return f"{title} {verb(price)}{held}{why}."


def _capped(results: list[WagerResult], cap_cents: int) -> list[WagerResult]:
    """The excess comes off the largest wins."""
    excess = sum(result.net_cents for result in results) - cap_cents
    for result in sorted(results, key=lambda result: -result.net_cents):
        if (cut := min(excess, result.net_cents)) > 0:
            net, excess = result.net_cents - cut, excess - cut
            reason = f"{result.reason} The hand's win is capped at {display_amount(cap_cents)}."
            capped = replace(result, outcome=outcome_of(net), net_cents=net, reason=reason)
            results[results.index(result)] = capped
    return results


@lru_cache(maxsize=16)
def nets(rules: StreetsRules, ante_cents: int) -> list[list[list[int]]]:
    """The net in cents, by the tree's ending, by band and by result."""
    tree = tree_of(rules)
    names = [[outcome(rules, band, each) for each in RESULTS] for band in range(len(tree.levels))]
    found = []
    for stakes, folded in tree.endings:
        cents = {wager: antes * ante_cents for wager, antes in stakes}
        priced = {
            name: sum(result.net_cents for result in pay(rules, Verdict(name), cents))
            for name in ([FOLD] if folded else _meanings(rules))
        }
        found.append([[priced[FOLD if folded else name] for name in row] for row in names])
    return found
