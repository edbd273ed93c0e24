"""Games of streets as a rule file spells them, paid and played by dealing every card.

A game is the dictionary of its file. Moves are ``fold``, ``check``, ``take_back`` and ``bet 3x``.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import floor
from typing import Any

from .cards import DECK, Cards
from .short_hands import ORDERS, Made, best_hand

_Table = Mapping[str, Any]
_Cards = tuple[str, ...]

_NAMES = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_RANKS = {name: rank for rank, name in enumerate(_NAMES, 2)}
_GROUPS = {"pair": "pair", "three": "three_of_a_kind", "four": "four_of_a_kind"}
_AFTER = {"up": "two_pair", "full": "full_house"}

_best = cache(best_hand)


def settle_streets(
    game: _Table, player: Cards, dealer: Cards, board: Cards, moves: Sequence[str], ante: int
) -> int:
    """Return the net in cents of all the main wagers."""
    stakes = _stakes(game, moves, ante)
    if moves[-1] == "fold":
        return -sum(stakes.values())
    shared, ranking = _read(board), game.get("ranking", "five-card")
    theirs = _best(_read(dealer) + shared, ranking) if dealer else None
    return _net(game, _best(_read(player) + shared, ranking), theirs, stakes)


def street_moves(game: _Table, player: Cards, board: Cards, moves: Sequence[str]) -> list[str]:
    """Return what may follow these moves. `board` is the part that is face up."""
    streets = _streets(game)
    if len(moves) == len(streets):
        return []
    for move, earlier in zip(moves, streets, strict=False):
        if move == "fold" or (move.startswith("bet") and earlier.get("ends_betting")):
            return []
    street = streets[len(moves)]
    sizes = _listed(street.get("bet") or [])
    for line, more in street.get("bet_with", {}).items():
        shown = _best(_read(player) + _read(board), game.get("ranking", "five-card"))
        sizes += _listed(more) if _reaches(game, shown, line) else []
    free = [move for move in ("fold", "check", "take_back") if street.get(move)]
    return free + [f"bet {size}x" for size in sizes]


def street_values(
    game: _Table, player: Cards, up: Cards, board: Cards, moves: Sequence[str], ante: int
) -> dict[str, Fraction]:
    """Return each legal move's expected net in cents, with the best play after it."""
    mine, shown, shared = _read(player), _read(up), _read(board)
    unseen = [card for card in DECK if card not in mine + shown + shared]

    def after(made: list[str]) -> Fraction:
        if made[-1] == "fold":
            return Fraction(-sum(_stakes(game, made, ante).values()))
        if street_moves(game, mine, shared, made):
            more = _streets(game)[len(made)].get("board", 0) - len(shared)
            return _mean(
                max(street_values(game, mine, shown, shared + cards, made, ante).values())
                for cards in combinations(unseen, more)
            )
        hidden = game.get("dealer_cards", 0) - len(shown)
        return _mean(
            settle_streets(game, mine, shown + hole, shared + cards, made, ante)
            for cards in combinations(unseen, game.get("board_cards", 0) - len(shared))
            for hole in combinations([card for card in unseen if card not in cards], hidden)
        )

    return {move: after([*moves, move]) for move in street_moves(game, mine, shared, moves)}


def _mean(values: Any) -> Fraction:
    listed = list(values)
    return Fraction(sum(listed), len(listed))


def _read(cards: Cards) -> _Cards:
    return tuple(cards.split() if isinstance(cards, str) else cards)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _streets(game: _Table) -> list[_Table]:
    return sorted(game["streets"].values(), key=lambda street: street.get("board", 0))


def _stakes(game: _Table, moves: Sequence[str], ante: int) -> dict[str, int]:
    antes = {name: wager.get("antes", 0) for name, wager in game["wagers"].items()} | {"ante": 1}
    for move, street in zip(moves, _streets(game), strict=False):
        if move == "take_back":
            antes[street["take_back"]] = 0
        elif move.startswith("bet"):
            antes[street.get("wager", "play")] += int(move[4:-1])
    return {name: count * ante for name, count in antes.items()}


def _net(game: _Table, mine: Made, theirs: Made | None, stakes: Mapping[str, int]) -> int:
    if theirs is None:
        pushes = game.get("pushes_with") and _reaches(game, mine, game["pushes_with"])
        result = "win" if _reaches(game, mine, game["wins_with"]) else "tie" if pushes else "loss"
    elif mine == theirs:
        result = {"push": "tie", "player": "win", "dealer": "loss"}[game.get("ties", "push")]
    else:
        result = "win" if mine > theirs else "loss"
    unqualified = theirs and game.get("qualifier") and not _reaches(game, theirs, game["qualifier"])

    net = 0
    for name, wager in game["wagers"].items():
        does = wager.get("unqualified", "compare") if unqualified else "compare"
        does = result if does == "compare" else does
        table = game["paytable"] if wager.get("paytable") is True else wager.get("paytable")
        if does == "win":
            does = _price(game, table, mine, wager.get("win", 1))
        elif does in ("tie", "loss"):
            does = wager.get(does, "push" if does == "tie" else "lose")
        net += floor(stakes[name] * _odds(_price(game, wager.get("bonus"), mine, does)))
    net += floor(stakes["ante"] * _odds(_price(game, game.get("ante_bonus"), mine, 0)))
    cap = game.get("max_payout")
    return min(net, int(Fraction(str(cap)) * 100)) if cap else net


def _odds(price: object) -> Fraction:
    return Fraction(str(price).replace("push", "0").replace("lose", "-1").replace(":", "/"))


def _price(game: _Table, table: _Table | None, hand: Made, otherwise: Any) -> Any:
    """A line pays its own category from its ranks up, and a royal flush is a straight flush."""
    for category in (hand.category, hand.category.replace("royal", "straight")):
        own = [line for line in table or () if _least(line)[0] == category]
        if table and (reached := [line for line in own if _reaches(game, hand, line)]):
            return table[max(reached, key=_least)]
    return otherwise


def _reaches(game: _Table, hand: Made, text: str) -> bool:
    category, ranks = _least(text)
    level = ORDERS[game.get("ranking", "five-card")].index(category)
    return (hand.level, hand.ranks) >= (level, ranks)


@cache
def _least(text: str) -> tuple[str, tuple[int, ...]]:
    """The category and the leading ranks that words such as *pair of fours* name."""
    words = text.replace("-", " ").replace("_", " ").split()
    if "_".join(words) in ORDERS["five-card"]:
        return "_".join(words), ()
    if "high" in words:
        at = words.index("high")
        return "_".join(words[at + 1 :]) or "high_card", tuple(_RANKS[w] for w in words[:at])
    category, plural = (
        (_AFTER[words[1]], words[0]) if words[1] in _AFTER else (_GROUPS[words[0]], words[-1])
    )
    return category, (_RANKS[plural.replace("sixes", "sixs")[:-1]],)
