"""Side bets as a rule file spells them, judged by trying every choice of cards.

A bet is a dictionary such as ``{"lines": {"trips": {"holds": "three_of_a_kind", "pays": "7:2"}}}``.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import combinations
from math import floor
from typing import Any, NamedTuple, Unpack

from .cards import DECK, JOKER, RANK
from .evaluation import CATEGORIES, Ranking
from .short_hands import SIZES, Made, best_hand, is_run, stand_ins

_Cards = tuple[str, ...]
_Table = Mapping[str, Any]

_CONDITIONS = {
    *("hand", "holds", "rank", "ranks", "suited_ranks"),
    *("suited", "suited_run", "same_colour", "joker"),
}


class Deal(NamedTuple):
    """Cards in the order dealt; `front` is the dealer's, and `loser` includes the board."""

    player: _Cards
    dealer: _Cards = ()
    board: _Cards = ()
    upcards: _Cards = ()
    front: _Cards = ()
    loser: _Cards = ()


def lines_that_fit(
    bet: _Table,
    deal: Deal,
    ranking: str = "five-card",
    pai_gow: bool = False,
    **options: Unpack[Ranking],
) -> list[str]:
    """Return the names of the lines that fit. `ranking` and what follows are the game's."""

    def fits(part: _Table, cards: object, inherited: str) -> bool:
        chosen = _cards(deal, part.get("cards", cards))
        judge = _Judge(part.get("ranking", inherited), pai_gow, options)
        return bool(chosen) and judge.meets(part, chosen)

    found = []
    for name, line in bet["lines"].items():
        order = line.get("ranking", bet.get("ranking", ranking))
        parts = [(line, bet.get("cards", "player"))]
        parts += [(line[hand], hand) for hand in ("player", "dealer") if hand in line]
        if all(fits(part, cards, order) for part, cards in parts):
            found.append(name)
    return found


def settle_side_bet(
    bet: _Table,
    lines: Collection[str],
    stake: int,
    others: Collection[Collection[str]] = (),
    folded: bool = False,
) -> int:
    """Return the net in cents, with envy for the lines of the `others`. A meter is left out."""
    if folded and bet.get("fold_forfeits"):
        return -stake
    nets = []
    for line in (bet["lines"][name] for name in lines):
        if "prize" in line:
            nets.append(_cents(line["prize"]) - stake)
        elif "pays" in line:
            odds = Fraction(str(line["pays"]).replace("push", "0").replace(":", "/"))
            nets.append(floor(odds * stake))
    net = max(nets, default=-stake)
    if stake >= _cents(bet.get("envy_threshold", 0)):
        for theirs in others:
            net += max((_cents(bet["lines"][name].get("envy", 0)) for name in theirs), default=0)
    return net


def _cents(amount: object) -> int:
    return int(Fraction(str(amount)) * 100)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _cards(deal: Deal, sources: object) -> _Cards:
    named = deal._asdict() | {
        "upcard": deal.upcards,
        "flop": deal.board[:3],
        "dealer:front": deal.front,
        "dealer:back": tuple(card for card in deal.dealer if card not in deal.front),
    }
    cards: _Cards = ()
    for source in _listed(sources):
        owner, _, count = source.partition(":")
        cards += named[source] if source in named else named[owner][: int(count)]
    return cards


def _rank(name: str) -> int:
    return RANK[name.replace("10", "T") + "s"]


def _in_range(rank: int, ranges: object) -> bool:
    ends = (part.split("-") for part in " ".join(_listed(ranges)).split())
    return any(_rank(part[0]) <= rank <= _rank(part[-1]) for part in ends)


def _includes(cards: _Cards, names: str, *, suited: bool) -> bool:
    wanted = Counter(map(_rank, names.split()))
    return any(
        wanted <= Counter(RANK[card] for card in cards if card == JOKER or card[1] in suits)
        for suits in ("cdhs" if suited else ["cdhs"])
    )


def _has_suited_run(cards: _Cards, length: int) -> bool:
    return any(
        len({card[1] for card in run}) == 1 and is_run([RANK[card] for card in run])
        for some in combinations(cards, length)
        for run in stand_ins(some, DECK)
    )


class _Judge(NamedTuple):
    ranking: str
    pai_gow: bool
    options: Ranking

    def meets(self, part: _Table, cards: _Cards) -> bool:
        if part.get("joker") is True and JOKER not in cards:
            return False
        if part.get("joker") is False and JOKER in cards:
            # The joker is always part of a high card, and may lift any other hand.
            if part.keys() & _CONDITIONS == {"joker"} or not self._best_is(part, cards):
                return False
            if "hand" in part and self._best(cards).category == "high_card":
                return False
            cards = tuple(card for card in cards if card != JOKER)
        return self._best_is(part, cards) and self._holds(part, cards) and self._has(part, cards)

    def _best_is(self, part: _Table, cards: _Cards) -> bool:
        if "hand" not in part and ("holds" in part or "rank" not in part):
            return True
        if not cards:
            return False
        best = self._best(cards)
        named = best.category in _listed(part.get("hand", CATEGORIES))
        return named and _in_range(best.ranks[0], part.get("rank", "2-A"))

    def _holds(self, part: _Table, cards: _Cards) -> bool:
        if "holds" not in part:
            return True
        wanted, ranks = _listed(part["holds"]), part.get("rank", "2-A")
        pairs = [rank for rank, count in Counter(map(RANK.__getitem__, cards)).items() if count > 1]
        if "three_pairs" in wanted and len(pairs) >= 3 and _in_range(max(pairs), ranks):
            return True
        for some in combinations(cards, min(len(cards), SIZES[self.ranking])) if cards else ():
            made, rest = self._best(some), tuple(card for card in cards if card not in some)
            held = made.category in wanted and _in_range(made.ranks[0], ranks)
            if held and ("beside" not in part or self.meets(part["beside"], rest)):
                return True
        return False

    def _has(self, part: _Table, cards: _Cards) -> bool:
        for key, suited in (("ranks", False), ("suited_ranks", True)):
            if not any(_includes(cards, one, suited=suited) for one in _listed(part.get(key, ""))):
                return False
        suits = [card[1] for card in cards if card != JOKER]
        red = suits.count("d") + suits.count("h")
        return (
            max(map(suits.count, "cdhs")) + (JOKER in cards) >= part.get("suited", 0)
            and max(red, len(suits) - red) >= part.get("same_colour", 0)
            and ("suited_run" not in part or _has_suited_run(cards, part["suited_run"]))
        )

    def _best(self, cards: _Cards) -> Made:
        return best_hand(cards, self.ranking, pai_gow=self.pai_gow, **self.options)
